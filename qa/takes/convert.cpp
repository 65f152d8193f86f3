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
          target_(plan.rigs.target),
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
        if (is_red()) {
            pack_.verdict = PackVerdict::rejected;
        } else {
            for (std::size_t take = 0; take < takes_.size(); ++take) move_to_target(take);
            if (!is_red()) {
                for (std::size_t take = 0; take < takes_.size(); ++take) measure_loops(take);
            }
            if (!is_red() && plan_.worn) wear(*plan_.worn);
            pack_.verdict = is_red() ? PackVerdict::red : PackVerdict::green;
            write_packs();
        }
        // The cases of what was worn come last.
        std::vector<Examination> examinations{
            {{request_.id}, pack_.run.cases, limits_in_force({&motion_gate, &loop_seam_gate}, plan_.limits)}};
        if (worn_) {
            examinations[0].cases.resize(pack_.run.cases.size() - worn_->cases.size());
            examinations.push_back(*worn_);
        }
        pack_.run = report_alone(examinations, reports_ / pack_.details_folder, reproduce);
        const Path report = reports_ / (pack_.details_folder + ".md");
        write_atomically(report, take_report(pack_));
        return {std::move(pack_), report, std::move(examinations)};
    }

private:
    bool is_red() const { return worst_status(pack_.run.cases) >= Status::fail; }

    /// Returns the picture's path from the report.
    std::string write_picture(std::size_t take, std::string_view what, const std::string& svg) const {
        std::string path = fmt::format("{}/{}-{}.svg", pack_.details_folder, take + 1, what);
        write_atomically(reports_ / path, svg);
        return path;
    }

    void admit() {
        for (std::size_t i = 0; i < request_.sources.size(); ++i) {
            const TakeSource& source = request_.sources[i];
            takes_.push_back(admit_take(source, plan_.rigs));
            TakeRecord& record = pack_.takes.emplace_back(
                TakeRecord{source.file.filename().string(), request_.clip_names[i], takes_.back().rows});
            record.intake.push_back(check_output_name(request_.id, plan_.registry));
            pack_.run.cases.push_back(intake_case(record.intake, request_.id, record.clip));
        }
    }

    void move_to_target(std::size_t take) {
        TakeRecord& record = pack_.takes[take];
        RetargetedTake moved = retarget_admitted(takes_[take], target_, record.clip, plan_.calibration);
        CaseResult& result =
            pack_.run.cases.emplace_back(measure_motion(moved.source, target_, moved.result, plan_.limits));
        result.subject = request_.id;
        if (moved.dropped_first_frame) result.findings.push_back(dropped_calibration_frame());
        judge(result);
        record.film_strip = write_picture(take, "film-strip", film_strip_svg(moved.source, target_, moved.result));
        record.retargeting = moved.passed_through ? "The curves passed through unchanged."
                                                  : fmt::format("Retargeted at a scale of {:.3g}.", moved.source.scale);
        if (plan_.in_place) {
            moved.result = in_place(target_, std::move(moved.result));
            record.retargeting += " Its travel was then taken out.";
        }
        record.profile = profile_clip(target_, moved.result);
        straight_.push_back(to_keyed_clip(target_, moved.result));
        baked_.push_back(std::move(moved.result));
    }

    void measure_loops(std::size_t take) {
        TakeRecord& record = pack_.takes[take];
        LoopKind loop = plan_.loop;
        if (loop == LoopKind::by_name) {
            loop = read_bone_name(record.clip).has({"loop"}) ? LoopKind::cycle : LoopKind::pingpong;
        }
        ping_pongs_.push_back(to_keyed_clip(target_, ping_pong(baked_[take], plan_.ease_s)));
        for (const bool is_cycle : {true, false}) {
            VariantRecord& variant = record.variants.emplace_back(VariantRecord{
                is_cycle ? "cycle" : "ping-pong", loop == (is_cycle ? LoopKind::cycle : LoopKind::pingpong),
                measure_loop_seam(target_, is_cycle ? straight_[take] : ping_pongs_[take], plan_.limits)});
            variant.seam.result.subject = is_cycle ? request_.id : request_.id + "_pp";
            // A take that intake let through has motion, so a seam that cannot be judged means that it was lost.
            if (variant.seam.result.status == Status::skipped) variant.seam.result.status = Status::error;
            judge(variant.seam.result);
            variant.plot = write_picture(take, variant.name + "-seam", seam_plot_svg(variant.seam));
            CaseResult& result = pack_.run.cases.emplace_back(variant.seam.result);
            if (!is_cycle && result.status >= Status::fail) are_ping_pongs_smooth_ = false;
            if (variant.must_loop || result.status == Status::error) continue;
            result.reason = fmt::format("not declared as a loop; it measures as {}",
                                        result.status >= Status::fail ? "not smooth" : "smooth");
            result.status = Status::skipped;
            for (Finding& finding : result.findings) finding.severity = Severity::info;
        }
    }

    void wear(DressedSubject subject) {
        constexpr int most_images = 8;
        const std::array files{ClipFile{Asset{request_.id, {request_.id, target_, {}}, straight_}}};
        subject.playlist = make_playlist(subject.outfit.character, files, {}, subject.outfit.notes);
        worn_ = check_subject(subject, {{&poke_gate}, plan_.limits}, most_images, reports_ / pack_.details_folder);
        pack_.run.cases.insert(pack_.run.cases.end(), worn_->cases.begin(), worn_->cases.end());
    }

    void write_packs() {
        constexpr std::array loop_names{"auto", "cycle", "pingpong", "none"};
        Provenance provenance{
            .command = "convert",
            .settings = {{"loop", loop_names[static_cast<std::size_t>(plan_.loop)]},
                         {"in_place", plan_.in_place ? "true" : "false"},
                         {"keep_first_frame", plan_.calibration == CalibrationFrame::keep ? "true" : "false"},
                         {"ease_s", fmt::format("{}", plan_.ease_s)},
                         {"target_hash", hash_of_rig(target_)}}};
        for (const Limits::Setting& limit : plan_.limits.settings) {
            provenance.settings[limit.gate + "." + limit.name] = fmt::format("{}", limit.value);
        }
        for (std::size_t take = 0; take < takes_.size(); ++take) {
            provenance.origins.push_back(
                origin_of_take(takes_[take], request_.sources[take].file, pack_.takes[take].clip));
        }
        record_verdicts(pack_.run.cases, provenance);
        const auto write = [&](const std::string& folder, const std::string& name, std::span<const Clip> clips,
                               bool ships) {
            if (!ships) {
                set_pack_aside(plan_.exchange / folder / (name + ".glb"),
                               plan_.exchange / "rejected" / (name + ".earlier.glb"));
            }
            if (clips.empty()) return;
            pack_.outputs.push_back(fmt::format("{}/{}.glb", ships ? folder : "rejected", name));
            write_clip_pack(plan_.exchange / pack_.outputs.back(), target_, clips, provenance);
        };
        write("converted-glb", request_.id, straight_, !is_red());
        write("pingpong-glb", request_.id + "_pp", ping_pongs_, !is_red() && are_ping_pongs_smooth_);
    }

    const PackRequest& request_;
    const ConvertPlan& plan_;
    const Skeleton& target_;
    Path reports_;
    PackRecord pack_;
    std::optional<Examination> worn_;
    std::vector<AdmittedTake> takes_;
    std::vector<BakedClip> baked_;
    std::vector<Clip> straight_;
    std::vector<Clip> ping_pongs_;
    bool are_ping_pongs_smooth_ = true;
};

}  // namespace

ConvertedPack convert_pack(const PackRequest& request, const ConvertPlan& plan, const Reproduction& reproduce) {
    return PackConverter(request, plan).run(reproduce);
}

}  // namespace fitgate
