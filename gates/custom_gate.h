#pragma once

#include <functional>
#include <optional>

#include "gates/gate.h"
#include "qa/model/character.h"
#include "qa/model/finding.h"

namespace fitgate {

/// One part in one frame, in world space. Vertices that lie together are welded, and triangles are wound outwards.
struct PartInPose {
    const Part& part;
    std::span<const Triangle> triangles;
    std::span<const Vec3> points_m;
    std::span<const Vec3> rest_points_m;
};

struct CharacterInPose {
    const Character& character;
    std::vector<PartInPose> parts;  ///< One for each of the character's, culled skin included.
    bool is_at_rest = true;
    /// The value in force of one of the gate's limits, for a part.
    std::function<double(std::string_view name, const Part& part)> limit;
};

/// One fault in one frame. fitgate follows it through the clip by its triangles, and finds its bone and its picture.
struct CustomFault {
    std::string_view code;  ///< One of the gate's.
    Severity severity = Severity::fail;
    std::size_t part = 0;
    std::vector<std::uint32_t> triangles;  ///< Of that `PartInPose`; at least one.
    double value = 0;                      ///< Of the gate's figure. Greater is worse.
    std::optional<std::size_t> outer_part;
};

/// A gate written outside fitgate. All the text that it points to must outlive the run.
struct CustomGate {
    GateInfo info;
    std::string_view figure;  ///< What it measures, with the unit, such as `stretch_mm`.
    /// Pure; it is called from many threads at once.
    std::function<std::vector<CustomFault>(const CharacterInPose& posed)> measure;
    /// Writes the message, without its place and frames, and the remedy. `inner` is the fault's part.
    std::function<void(Finding& finding)> describe;
    /// If set and it returns any text, the gate does not apply to the character, for that reason.
    std::function<std::string(const Character& character)> reason_to_skip;
};

}  // namespace fitgate
