#include "qa/exam/fault_evidence.h"

#include <set>

#include "qa/report/marked_scene.h"

namespace fitgate {
namespace {

bool is_between_its_parts(const Character& character, const Fault& fault, const Finding& finding) {
    const auto is_named = [&](PartIndex part, const std::string& name) {
        return part == no_part ? name.empty() : character.parts[part].name == name;
    };
    return fault.code == finding.code && is_named(fault.inner, finding.inner) && is_named(fault.outer, finding.outer);
}

/// The greatest fault of the finding's code and parts, on its bone or one next to it: a patch by a joint may be
/// given to either.
const Fault* fault_of(const Character& character, const Reading& reading, const Finding& finding) {
    const Skeleton& skeleton = character.skeleton;
    const BoneIndex bone = find_bone(skeleton, finding.bone);
    const Fault* greatest = nullptr;
    const auto rank = [&](const Fault& fault) { return std::pair(fault.bone == bone, fault.measures[0].value); };
    for (const Fault& fault : reading.faults) {
        const bool is_near = fault.bone == bone || bone == no_bone || fault.bone == no_bone ||
                             skeleton[bone].parent == fault.bone || skeleton[fault.bone].parent == bone;
        if (!is_near || !is_between_its_parts(character, fault, finding)) continue;
        if (greatest == nullptr || rank(fault) > rank(*greatest)) greatest = &fault;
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
        const Fault* fault = fault_of(exam.fitting().character, reading, finding);
        if (fault != nullptr) series.figure = fault->measures[0].name;
        series.times_s.push_back(time_s - playback.times_s[0]);
        series.values.push_back(fault == nullptr ? 0 : static_cast<float>(fault->measures[0].value));
    }
    return series;
}

}  // namespace

Evidence fault_in_motion(const Exam& whole, const Playback& playback, std::string_view gate, const Finding& finding) {
    const Exam& exam = whole.level_of(finding);
    const Character& character = exam.fitting().character;
    const Reading reading = exam.read_at(playback, gate, worst_time_s(playback, finding), Marks::with);
    const Fault* fault = fault_of(character, reading, finding);
    const Posture posture = posture_at(character.skeleton, playback, worst_time_s(playback, finding));
    return {{},
            marked_glb(character, playback.clip, posture, finding,
                       fault == nullptr ? std::vector<Corners>() : fault->marks),
            playback.is_rest() ? Series() : series_of(exam, playback, gate, finding)};
}

}  // namespace fitgate
