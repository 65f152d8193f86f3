#include "qa/run/fault_evidence.h"

#include <set>

#include "qa/report/marked_scene.h"

namespace fitgate {
namespace {

bool is_between_its_parts(const Character& character, const Sighting& sighting, const Finding& finding) {
    const auto is_named = [&](PartIndex part, const std::string& name) {
        return part == no_part ? name.empty() : character.parts[part].name == name;
    };
    return sighting.code == finding.code && is_named(sighting.inner, finding.inner) &&
           is_named(sighting.outer, finding.outer);
}

/// The greatest sighting of the finding's code and parts, on its bone or one next to it: a patch by a joint may be
/// given to either.
const Sighting* sighting_of(const Character& character, const Reading& reading, const Finding& finding) {
    const Skeleton& skeleton = character.skeleton;
    const BoneIndex bone = find_bone(skeleton, finding.bone);
    const Sighting* greatest = nullptr;
    const auto rank = [&](const Sighting& sighting) {
        return std::pair(sighting.bone == bone, sighting.measures[0].value);
    };
    for (const Sighting& sighting : reading.sightings) {
        const bool is_near = sighting.bone == bone || bone == no_bone || sighting.bone == no_bone ||
                             skeleton[bone].parent == sighting.bone || skeleton[sighting.bone].parent == bone;
        if (!is_near || !is_between_its_parts(character, sighting, finding)) continue;
        if (greatest == nullptr || rank(sighting) > rank(*greatest)) greatest = &sighting;
    }
    return greatest;
}

Series series_of(const Exam& exam, const Playback& playback, std::string_view gate, const Finding& finding) {
    constexpr std::size_t most_points = 200;
    const std::size_t step = playback.times_s.size() / most_points + 1;
    Series series;
    std::set<float> times_s{worst_time_s(playback, finding)};
    for (std::size_t frame = finding.frame % step; frame < playback.times_s.size(); frame += step)
        times_s.insert(playback.times_s[frame]);
    for (const float time_s : times_s) {
        const Reading reading = exam.read_at(playback, gate, time_s, Marks::without);
        const Sighting* sighting = sighting_of(exam.fitting().character, reading, finding);
        if (sighting != nullptr) series.figure = sighting->measures[0].name;
        series.times_s.push_back(time_s - playback.times_s[0]);
        series.values.push_back(sighting == nullptr ? 0 : static_cast<float>(sighting->measures[0].value));
    }
    return series;
}

}  // namespace

Evidence fault_in_motion(const Exam& whole, const Playback& playback, std::string_view gate, const Finding& finding) {
    const Exam& exam = whole.level_of(finding);
    const Character& character = exam.fitting().character;
    const Reading reading = exam.read_at(playback, gate, worst_time_s(playback, finding), Marks::with);
    const Sighting* sighting = sighting_of(character, reading, finding);
    const Posture posture = sample_posture(character.skeleton, playback.clip, worst_time_s(playback, finding));
    return {{},
            marked_glb(character, playback.clip, posture, finding,
                       sighting == nullptr ? std::vector<Corners>() : sighting->marks),
            playback.is_rest() ? Series() : series_of(exam, playback, gate, finding)};
}

}  // namespace fitgate
