#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "qa/model/math.h"

namespace fitgate {

enum class Severity { info, warn, fail };

/// In the order in which they deserve a reader's attention, least first.
enum class Status { skipped, pass, warn, known, fail, error };

std::string_view to_string(Severity severity);
std::string_view to_string(Status status);

/// Named measurements; a name carries its unit.
using Figures = std::map<std::string, double, std::less<>>;

/// Where on a surface something lies: the cubes of a grid that it passes through in the rest pose.
struct Footprint {
    int cube_mm = 0;
    std::vector<std::array<int, 3>> cubes;  ///< Sorted.

    bool empty() const { return cubes.empty(); }
};

/// One fault, over all the frames in which it shows. Its identity is its code, its two parts and its bone.
struct Finding {
    std::string code;
    Severity severity = Severity::fail;
    std::string message;
    std::string remedy;
    std::string inner;
    std::string outer;
    std::string bone;
    int first_frame = 0;
    int last_frame = 0;
    // The rest describe the worst frame.
    int frame = 0;
    float time_s = 0;
    Vec3 position_m = Vec3::Zero();
    Figures figures;
    std::string image;             ///< Relative to the output folder.
    std::string blamed_bone = {};  ///< If skin weights are at fault, the bone on which they are most wrong.
    Footprint footprint = {};      ///< On the inner part, over all its frames. Only a failing patch has one.
};

/// One subject, one clip, one gate.
struct CaseResult {
    std::string subject;
    std::string clip;
    std::string gate;
    Status status = Status::pass;
    std::string reason;  ///< Why it was skipped or could not run.
    Figures metrics;
    std::vector<Finding> findings;

    std::string id() const { return subject + "/" + clip + "/" + gate; }
};

/// The clip name of the rest pose.
inline constexpr std::string_view rest_clip_name = "rest";

}  // namespace fitgate
