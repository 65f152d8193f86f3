#include "qa/run/suite/subjects/character_subject.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/io/hash.h"
#include "qa/io/image_file.h"
#include "qa/model/names.h"
#include "qa/run/fault_evidence.h"
#include "qa/run/suite/content_keys.h"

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

void declare_layers(Character& character, std::span<const std::string> layers) {
    for (Part& part : character.parts) {
        const auto layer = std::find_if(layers.begin(), layers.end(), [&](const std::string& glob) {
            return glob_matches(glob, part.name) || glob_matches(glob, part.mesh_name) ||
                   glob_matches(glob, Path(part.file).stem().string());
        });
        if (part.role != Role::skin && layer != layers.end())
            part.declared.layer = static_cast<int>(layer - layers.begin()) + 1;
    }
}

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
    return members_.at(member_named(subject_name)).variant;
}

Outfit CharacterSubject::dress(std::size_t member) const {
    Outfit outfit = make(member);
    outfit.character.name = members_.at(member).name;
    declare_layers(outfit.character, plan_->layers);
    return outfit;
}

std::vector<Playback> CharacterSubject::playlist_of(Outfit& outfit) const {
    std::vector<Playback> playlist{rest_playback()};
    for (const SuiteClip& clip : plan_->clips)
        playlist.push_back(std::move(make_playlist(outfit.character, {&clip.file, 1}, clip.play, outfit.notes).back()));
    return playlist;
}

std::string CharacterSubject::settings_key() const {
    std::string text = join(plan_->layers, "\n") + "\n";
    for (const Limits::Setting& setting : plan_->exam.limits.settings) text += setting_text(setting);
    for (const Member& member : members_) text += member.name + "\n";
    return text;
}

std::string CharacterSubject::content_key() const {
    std::string text;
    for (std::size_t member = 0; member < members_.size(); ++member) {
        const Outfit outfit = dress(member);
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
    for (std::size_t member = 0; member < members_.size(); ++member) {
        std::set<std::string, std::less<>> ids;
        std::set<std::string, std::less<>> clips;
        std::set<std::string, std::less<>> gates;
        for (const CaseName& name : wanted) {
            if (name.subject != members_[member].name) continue;
            ids.insert(name.id());
            clips.insert(name.clip);
            gates.insert(name.gate);
        }
        if (member > 0 && ids.empty()) continue;
        Outfit outfit = dress(member);
        std::vector<Playback> playlist = playlist_of(outfit);
        if (member == 0) examination.record = describe_subject(outfit.character, outfit.notes);
        if (ids.empty()) continue;

        ExamPlan plan = plan_->exam;
        plan.published = published(member);
        std::erase_if(plan.gates, [&](const FrameGate* gate) { return !gates.contains(gate->info.name); });
        std::erase_if(playlist, [&](const Playback& playback) { return !clips.contains(playback.clip.name); });
        for (CaseResult& result : Exam(outfit.character, plan).run(playlist)) {
            if (ids.contains(result.id())) examination.cases.push_back(std::move(result));
        }
    }
    return examination;
}

Evidence CharacterSubject::show(const CaseResult& result, const Finding& finding) const {
    Outfit outfit = dress(member_named(result.subject));
    ExamPlan plan = plan_->exam;
    plan.published = published(member_named(result.subject));
    std::erase_if(plan.gates, [&](const FrameGate* gate) { return gate->info.name != result.gate; });
    const Exam exam(outfit.character, plan);
    for (const Playback& playback : playlist_of(outfit)) {
        if (playback.clip.name != result.clip) continue;
        Evidence evidence = fault_in_motion(exam, playback, result.gate, finding);
        evidence.png = encode_png(exam.draw(playback, result.gate, finding));
        return evidence;
    }
    return {};
}

}  // namespace fitgate
