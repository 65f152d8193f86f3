#include "qa/takes/convert.h"

#include <algorithm>

#include <fmt/format.h>

#include "gates/character_gates.h"
#include "qa/judge/verdict.h"
#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/motion/humanoid/bone_words.h"
#include "qa/report/reporter.h"
#include "qa/takes/clip_files.h"
#include "qa/takes/gates/motion.h"
#include "qa/takes/report/take_page.h"
#include "qa/takes/report/take_pictures.h"
#include "qa/takes/report/take_report.h"

namespace fitgate {
namespace {

/// Moves a GLB and its provenance, if it is there.
void set_pack_aside(const Path& from, const Path& to) {
    std::error_code error;
    if (!std::filesystem::exists(from, error)) return;
    std::filesystem::create_directories(to.parent_path(), error);
    if (!error) std::filesystem::rename(from, to, error);
    if (error) {
        throw EnvironmentError(
            fmt::format("{}: cannot move it to {} ({}).\nRemove it by hand: its take no longer passes.", from.string(),
                        to.string(), error.message()));
    }
    std::filesystem::rename(provenance_path(from), provenance_path(to), error);
}

class PackConverter {
public:
    PackConverter(const PackRequest& request, const ConvertPlan& plan)
        : request_(request),
          plan_(plan),
          target_(plan.rigs.target.rig()),
          reports_(plan.exchange / "reports"),
          pack_{.id = request.id, .date = plan.date, .target_note = plan.target_note} {
        pack_.details_folder = safe_file_name(request.id) + "-" + plan.date;
        // The report of the take that shipped under this id is not this run's to replace.
        std::error_code error;
        if (plan.registry.holds(request.id) && std::filesystem::exists(reports_ / pack_.details_folder, error)) {
            pack_.details_folder += "-again";
        }
    }

    ConvertedPack run(const Reproduction& reproduce) {
        admit();
        const bool has_rejected_take = worst_status(pack_.run.cases) >= Status::fail;
        for (const std::size_t take : takes_going_on()) {
            try {
                move_to_target(take);
            } catch (const InputError& error) {
                if (!request_.sets_bad_takes_aside) throw;
                pack_.run.cases.push_back(
                    {request_.id, pack_.takes[take].clip, std::string(motion_gate.name), Status::error, error.what()});
            }
        }
        for (const std::size_t take : takes_going_on()) measure_loops(take);
        if (plan_.worn && !takes_going_on().empty()) wear(*plan_.worn);
        for (const std::size_t take : takes_going_on()) pack_.takes[take].ships = true;
        pack_.verdict = has_rejected_take                               ? PackVerdict::rejected
                        : worst_status(pack_.run.cases) >= Status::fail ? PackVerdict::red
                                                                        : PackVerdict::green;
        if (std::ranges::any_of(takes_, &TakeInHand::is_moved)) stage_packs();

        // The cases of what was worn come last.
        std::vector<Examination> examinations{
            {{request_.id}, pack_.run.cases, limits_in_force({&motion_gate, &loop_seam_gate}, plan_.limits)}};
        if (worn_) {
            examinations[0].cases.resize(pack_.run.cases.size() - worn_->cases.size());
            examinations.push_back(*worn_);
        }
        pack_.run = report_alone(examinations, "", reproduce);
        const Path report = reports_ / (pack_.details_folder + ".md");
        files_.add(report, take_report(pack_));
        files_.add(reports_ / (pack_.details_folder + ".html"), take_page(pack_));
        report_alone(examinations, reports_ / pack_.details_folder, reproduce);
        const Uninterrupted shipping;
        for (const auto& [from, to] : set_aside_) set_pack_aside(from, to);
        files_.commit();
        return {std::move(pack_), report, std::move(examinations)};
    }

private:
    struct TakeInHand {
        AdmittedTake take;
        bool is_moved = false;
        BakedClip baked = {};
        Clip straight = {};
        Clip ping_pong = {};
        bool is_ping_pong_smooth = false;
    };

    /// A case of the rest pose concerns every take.
    bool concerns(const CaseResult& result, std::size_t take) const {
        return result.clip == pack_.takes[take].clip ||
               std::ranges::count(pack_.takes, result.clip, &TakeRecord::clip) == 0;
    }

    /// Those that no red gate has stopped.
    std::vector<std::size_t> takes_going_on() const {
        std::vector<std::size_t> takes;
        for (std::size_t take = 0; take < takes_.size(); ++take) {
            const auto stops_it = [&](const CaseResult& result) {
                return result.status >= Status::fail && (!request_.sets_bad_takes_aside || concerns(result, take));
            };
            if (std::ranges::none_of(pack_.run.cases, stops_it)) takes.push_back(take);
        }
        return takes;
    }

    /// Returns the file's path from the report.
    std::string attach(std::size_t take, std::string_view name, const std::string& text) {
        std::string path = fmt::format("{}/{}-{}", pack_.details_folder, take + 1, name);
        files_.add(reports_ / path, text);
        return path;
    }

    void admit() {
        for (std::size_t i = 0; i < request_.sources.size(); ++i) {
            const TakeSource& source = request_.sources[i];
            takes_.push_back({admit_take(source, plan_.rigs)});
            TakeRecord& record = pack_.takes.emplace_back(
                TakeRecord{source.file.filename().string(), request_.clip_names[i], takes_.back().take.rows});
            record.intake.push_back(check_output_name(request_.id, plan_.registry));
            pack_.run.cases.push_back(intake_case(record.intake, request_.id, record.clip));
        }
    }

    void move_to_target(std::size_t take) {
        TakeRecord& record = pack_.takes[take];
        MovedTake moved = move_take(takes_[take].take, target_, record.clip, plan_.edits);
        pack_.run.cases.push_back(judge_motion(moved, target_, request_.id, plan_.limits));
        record.film_strip = attach(take, "film-strip.svg", film_strip_svg(moved.source, target_, moved.result));
        record.retargeting = moved.account;
        if (plan_.in_place) {
            moved.result = in_place(target_, std::move(moved.result));
            record.retargeting += " Its travel was then taken out.";
        }
        record.motion = attach(take, "motion.js", motion_script(moved.source, target_, moved.result, plan_.ease_s));
        record.profile = profile_clip(target_, moved.result);
        takes_[take].straight = keyed_for(plan_.rigs.target, moved.result);
        takes_[take].baked = std::move(moved.result);
        takes_[take].is_moved = true;
    }

    void measure_loops(std::size_t take) {
        TakeRecord& record = pack_.takes[take];
        LoopKind loop = plan_.loop;
        if (loop == LoopKind::by_name) {
            loop = read_bone_name(record.clip).has({"loop"}) ? LoopKind::cycle : LoopKind::pingpong;
        }
        TakeInHand& in_hand = takes_[take];
        in_hand.ping_pong = keyed_for(plan_.rigs.target, ping_pong(in_hand.baked, plan_.ease_s));
        for (const bool is_cycle : {true, false}) {
            VariantRecord& variant = record.variants.emplace_back(VariantRecord{
                is_cycle ? "cycle" : "ping-pong", loop == (is_cycle ? LoopKind::cycle : LoopKind::pingpong),
                measure_loop_seam(plan_.rigs.target.own(), is_cycle ? in_hand.straight : in_hand.ping_pong,
                                  plan_.limits)});
            variant.seam.result.subject = is_cycle ? request_.id : request_.id + "_pp";
            // A take that intake let through has motion, so a seam that cannot be judged means that it was lost.
            if (variant.seam.result.status == Status::skipped) variant.seam.result.status = Status::error;
            judge(variant.seam.result);
            variant.plot = attach(take, variant.name + "-seam.svg", seam_plot_svg(variant.seam));
            CaseResult& result = pack_.run.cases.emplace_back(variant.seam.result);
            if (!is_cycle) in_hand.is_ping_pong_smooth = result.status < Status::fail;
            if (variant.must_loop || result.status == Status::error) continue;
            result.reason = fmt::format("not declared as a loop; it measures as {}",
                                        result.status >= Status::fail ? "not smooth" : "smooth");
            result.status = Status::skipped;
            for (Finding& finding : result.findings) finding.severity = Severity::info;
        }
    }

    void wear(DressedSubject subject) {
        constexpr int most_images = 8;
        std::array files{ClipFile{Asset{request_.id, {request_.id, plan_.rigs.target.own(), {}}}}};
        for (const std::size_t take : takes_going_on()) files[0].asset.clips.push_back(takes_[take].straight);
        subject.playlist = make_playlist(subject.outfit.character, files, {}, subject.outfit.notes);
        worn_ = check_subject(subject, {{&poke_gate}, plan_.limits}, most_images, reports_ / pack_.details_folder);
        pack_.run.cases.insert(pack_.run.cases.end(), worn_->cases.begin(), worn_->cases.end());
    }

    Provenance provenance_of(std::span<const std::size_t> takes) const {
        constexpr std::array loop_names{"auto", "cycle", "pingpong", "none"};
        Provenance provenance{.command = "convert", .settings = settings_of(plan_.edits, plan_.rigs.target)};
        provenance.settings.insert(
            {{"loop", plan_.edits.finds_cycle ? "find" : loop_names[static_cast<std::size_t>(plan_.loop)]},
             {"in_place", plan_.in_place ? "true" : "false"},
             {"keep_first_frame", plan_.edits.calibration == CalibrationFrame::keep ? "true" : "false"},
             {"ease_s", fmt::format("{}", plan_.ease_s)}});
        for (const Limits::Setting& limit : plan_.limits.settings) {
            provenance.settings[limit.gate + "." + limit.name] = fmt::format("{}", limit.value);
        }
        for (const std::size_t take : takes) {
            provenance.origins.push_back(
                origin_of_take(takes_[take].take, request_.sources[take].file, pack_.takes[take].clip));
            for (const CaseResult& result : pack_.run.cases) {
                if (concerns(result, take)) provenance.verdicts[result.id()] = result.status;
            }
        }
        return provenance;
    }

    void stage_variant(const std::string& folder, const std::string& name, Clip TakeInHand::*variant) {
        const bool is_straight = variant == &TakeInHand::straight;
        const bool all_are_smooth = std::ranges::all_of(takes_, &TakeInHand::is_ping_pong_smooth);
        std::map<bool, std::vector<std::size_t>, std::greater<>> by_shipping;
        for (std::size_t take = 0; take < takes_.size(); ++take) {
            const bool is_smooth = request_.sets_bad_takes_aside ? takes_[take].is_ping_pong_smooth : all_are_smooth;
            if (!(takes_[take].*variant).tracks.empty())
                by_shipping[pack_.takes[take].ships && (is_straight || is_smooth)].push_back(take);
        }
        // An earlier pack may hold a clip that this one lacks.
        if (!by_shipping.contains(true) || by_shipping[true].size() < takes_.size())
            set_aside_.emplace_back(plan_.exchange / folder / (name + ".glb"),
                                    plan_.exchange / "rejected" / (name + ".earlier.glb"));
        for (const auto& [ships, takes] : by_shipping) {
            std::vector<Clip> clips;
            for (const std::size_t take : takes) clips.push_back(takes_[take].*variant);
            pack_.outputs.push_back(fmt::format("{}/{}.glb", ships ? folder : "rejected", name));
            stage_clip_pack(plan_.exchange / pack_.outputs.back(), plan_.rigs.target.own(), clips, provenance_of(takes),
                            files_);
        }
    }

    void stage_packs() {
        stage_variant("converted-glb", request_.id, &TakeInHand::straight);
        stage_variant("pingpong-glb", request_.id + "_pp", &TakeInHand::ping_pong);
    }

    const PackRequest& request_;
    const ConvertPlan& plan_;
    const Skeleton& target_;
    Path reports_;
    PackRecord pack_;
    std::optional<Examination> worn_;
    std::vector<TakeInHand> takes_;
    StagedFiles files_;
    std::vector<std::pair<Path, Path>> set_aside_;
};

}  // namespace

ConvertedPack convert_pack(const PackRequest& request, const ConvertPlan& plan, const Reproduction& reproduce) {
    return PackConverter(request, plan).run(reproduce);
}

}  // namespace fitgate
