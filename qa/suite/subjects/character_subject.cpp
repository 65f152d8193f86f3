#include "qa/suite/subjects/character_subject.h"

#include <algorithm>
#include <deque>

#include <fmt/format.h>

#include "qa/analysis/reuse/rest_cache.h"
#include "qa/exam/fault_evidence.h"
#include "qa/exam/garment_extents.h"
#include "qa/io/hash.h"
#include "qa/io/spring_file.h"
#include "qa/judge/losses.h"
#include "qa/model/names.h"
#include "qa/outfit/engine_weights.h"
#include "qa/outfit/selection.h"
#include "qa/suite/content_keys.h"

namespace fitgate {
namespace {

std::string setting_text(const Limits::Setting& setting) {
    return fmt::format("{}.{}={} {}\n", setting.gate, setting.name, setting.value, setting.part_glob);
}

/// A gate may read another's limits, so all count; but not an override for a garment that is not worn.
std::string limits_that_apply(const Limits& limits, const Character& character) {
    std::string text;
    for (const Limits::Setting& setting : limits.settings) {
        const auto matches = [&](const Part& part) { return glob_matches(setting.part_glob, part.name); };
        if (setting.part_glob.empty() || std::any_of(character.parts.begin(), character.parts.end(), matches))
            text += setting_text(setting);
    }
    return text;
}

/// The clips and gates that are wanted of one character.
using WantedCases = std::set<std::pair<std::string, std::string>>;

/// Characters that go through their clips together, so that what they have in common is worked out once.
class Siblings {
public:
    bool has_room_for(const Character& character, const WantedCases& cases_wanted) const {
        constexpr std::size_t most_in_memory = 8;
        return !exams_.empty() && exams_.size() < most_in_memory && cases_wanted == cases_wanted_ &&
               is_same_skeleton(character.skeleton, exams_[0].fitting().character.skeleton);
    }

    const Exam& add(Dressed dressed, ExamPlan plan, std::vector<Playback> playlist, WantedCases cases_wanted) {
        cases_wanted_ = std::move(cases_wanted);
        playlist_ = std::move(playlist);
        std::erase_if(plan.gates, [&](const FrameGate* gate) {
            return std::ranges::none_of(cases_wanted_,
                                        [&](const auto& item) { return item.second == gate->info.name; });
        });
        std::erase_if(playlist_, [&](const Playback& playback) {
            return std::ranges::none_of(cases_wanted_,
                                        [&](const auto& item) { return item.first == playback.clip.name; });
        });
        return exams_.emplace_back(std::move(dressed), std::move(plan), exams_.empty() ? nullptr : &exams_.front());
    }

    /// Appends their cases, and starts afresh.
    void examine(std::vector<CaseResult>& cases) {
        if (exams_.empty()) return;
        std::vector<const Exam*> exams;
        exams.reserve(exams_.size());
        for (const Exam& exam : exams_) exams.push_back(&exam);
        for (CaseResult& result : Exam::run_together(exams, playlist_)) {
            if (cases_wanted_.contains({result.clip, result.gate})) cases.push_back(std::move(result));
        }
        exams_.clear();
    }

private:
    std::deque<Exam> exams_;
    std::vector<Playback> playlist_;
    WantedCases cases_wanted_;
};

}  // namespace

std::vector<CaseName> CharacterSubject::cases() const {
    std::vector<CaseName> names;
    names.reserve(members_.size() * (plan_->clips.size() + 1) * plan_->exam.gates.size());
    for (const Member& member : members_) {
        for (std::size_t clip = 0; clip <= plan_->clips.size(); ++clip) {
            const std::string clip_name = clip == 0 ? std::string(rest_clip_name) : plan_->clips[clip - 1].name();
            for (const FrameGate* gate : plan_->exam.gates) {
                if (applies_to(*gate, clip == 0))
                    names.push_back({member.name, clip_name, std::string(gate->info.name)});
            }
        }
    }
    return names;
}

std::size_t CharacterSubject::member_named(const std::string& name) const {
    return std::find_if(members_.begin(), members_.end(), [&](const Member& member) { return member.name == name; }) -
           members_.begin();
}

Variant CharacterSubject::variant(const std::string& subject_name) const {
    Variant place = members_.at(member_named(subject_name)).variant;
    if (has_recipe()) place.arguments = {"--filter=" + subject_name + "/*"};
    return place;
}

std::shared_ptr<OutfitRecipe> CharacterSubject::recipe_from(
    std::vector<std::string> files, std::function<Outfit(std::span<const Asset>)> assemble) const {
    return std::make_shared<OutfitRecipe>(OutfitRecipe{
        std::move(files),
        [this, made_of = std::move(assemble)](std::span<const Asset> assets) { return as_planned(made_of(assets), 0); },
        [this](Outfit& outfit) { return playlist_of(outfit); }, plan_->exam});
}

Outfit CharacterSubject::as_planned(Outfit outfit, std::size_t member) const {
    outfit.character.name = members_.at(member).name;
    declare_layers(outfit.character.parts, plan_->layers);
    if (plan_->influences > 0) keep_influences(outfit.character, plan_->influences);
    if (const std::optional<JsonValue>& springs = plan_->springs)
        declare_springs(*springs, outfit.character.skeleton, &outfit.notes);
    return outfit;
}

std::vector<Playback> CharacterSubject::playlist_of(Outfit& outfit) const {
    std::vector<Playback> playlist{rest_playback()};
    for (const SuiteClip& clip : plan_->clips)
        playlist.push_back(std::move(make_playlist(outfit.character, {&clip.file, 1}, clip.play, outfit.notes).back()));
    note_how_it_is_posed(outfit.character, playlist, outfit.notes);
    return playlist;
}

std::string CharacterSubject::settings_key() const {
    std::string text = fmt::format("{}\n{}\n", join(plan_->layers, "\n"), plan_->influences);
    if (const std::optional<JsonValue>& springs = plan_->springs) text += to_line(springs->json());
    for (const Limits::Setting& setting : plan_->exam.limits.settings) text += setting_text(setting);
    for (const Member& member : members_) text += member.name + "\n";
    return text;
}

std::string CharacterSubject::content_key() const {
    std::string text;
    for (std::size_t member = 0; member < members_.size(); ++member) {
        const Outfit outfit = outfit_of(member);
        text += content_key_of(outfit.character) + limits_that_apply(plan_->exam.limits, outfit.character) +
                join(outfit.notes, "\n");
        if (const auto earlier = published(member)) text += content_key_of(*earlier);
    }
    return content_hash(text);
}

std::string CharacterSubject::case_key(const CaseName& name) const {
    std::string key;
    for (const FrameGate* gate : plan_->exam.gates) {
        if (gate->info.name != name.gate) continue;
        key = fmt::format("{} {} ", gate->info.version, gate->is_raster ? plan_->exam.raster_frames : 0);
        for (const LimitInfo& limit : gate->info.limits)
            key.append(reinterpret_cast<const char*>(&limit.default_value), sizeof limit.default_value);
    }
    for (const SuiteClip& clip : plan_->clips) {
        if (clip.name() == name.clip) key += clip.key;
    }
    return key;
}

Examination CharacterSubject::run(std::span<const CaseName> wanted) const {
    Examination examination;
    Siblings siblings;
    for (std::size_t member = 0; member < members_.size(); ++member) {
        WantedCases cases_wanted;
        for (const CaseName& name : wanted) {
            if (name.subject == members_[member].name) cases_wanted.emplace(name.clip, name.gate);
        }
        if (member > 0 && cases_wanted.empty()) continue;
        Outfit outfit = outfit_of(member);
        std::vector<Playback> playlist = playlist_of(outfit);
        Dressed dressed = dress(std::move(outfit));
        if (member == 0) examination.record = describe_subject(dressed);
        const bool is_measured = member == 0 && has_extents();
        if (cases_wanted.empty()) {
            if (is_measured) measure_extents(Fitting(dressed.character()), examination.record.worn);
            continue;
        }

        if (!siblings.has_room_for(dressed.character(), cases_wanted)) siblings.examine(examination.cases);
        ExamPlan plan = plan_->exam;
        plan.published = published(member);
        const Exam& exam =
            siblings.add(std::move(dressed), std::move(plan), std::move(playlist), std::move(cases_wanted));
        if (member == 0) exam.add_notes(examination.record.notes);
        if (is_measured) measure_extents(exam.fitting(), examination.record.worn);
    }
    siblings.examine(examination.cases);
    return examination;
}

void CharacterSubject::show(std::span<const EvidenceRequest> requests, const EvidenceTaker& take) const {
    for (std::size_t member = 0; member < members_.size(); ++member) {
        std::vector<EvidenceRequest> own;
        std::vector<std::size_t> numbers;
        for (std::size_t i = 0; i < requests.size(); ++i) {
            if (requests[i].result->subject != members_[member].name) continue;
            own.push_back(requests[i]);
            numbers.push_back(i);
        }
        if (own.empty()) continue;
        Outfit outfit = outfit_of(member);
        ExamPlan plan = plan_->exam;
        plan.published = published(member);
        std::erase_if(plan.gates, [&](const FrameGate* gate) {
            return std::ranges::none_of(own, [&](const auto& one) { return one.result->gate == gate->info.name; });
        });
        const Exam exam(dress(outfit), plan);
        gather_evidence(exam, playlist_of(outfit), own,
                        [&](std::size_t i, Evidence evidence) { take(numbers[i], std::move(evidence)); });
    }
}

}  // namespace fitgate
