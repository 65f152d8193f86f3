#pragma once

#include <functional>

#include "gates/gate.h"
#include "qa/analysis/analysed_frame.h"
#include "qa/model/finding.h"

namespace fitgate {

struct Measure {
    std::string_view name;  ///< A literal; carries its unit.
    double value;
};

/// One fault in one frame.
struct Fault {
    std::string_view code;
    Severity severity = Severity::fail;
    PartIndex inner = no_part;
    PartIndex outer = no_part;
    BoneIndex bone = no_bone;
    Vec3 position_m = Vec3::Zero();
    /// The first says how bad it is: the frame in which that is greatest is the fault's worst.
    std::vector<Measure> measures;
    /// Triangles of the inner part. Faults that share one are the same fault, in whatever frames.
    std::vector<std::uint32_t> triangles;
    /// A bone that the remedy should name, if it is not `bone`.
    BoneIndex blamed_bone = no_bone;
    /// What to paint in a picture, wound towards the viewer. A gate may leave it out unless asked.
    std::vector<Corners> marks;
};

struct Reading {
    std::vector<Fault> faults;
    std::vector<Measure> metrics;  ///< A case reports the greatest value of each over its frames.
};

enum class Marks { without, with };

/// A gate that has studied one character. `measure` is pure, and may run on many threads, each with its own frame.
struct PreparedGate {
    std::string skip_reason;  ///< If set, the gate does not apply to this character.
    Figures examined;         ///< What it will look at, so that a pass can be believed.
    std::function<Reading(AnalysedFrame&, Marks)> measure;
    std::string clips_skip_reason;  ///< If set, it applies only at rest.

    const std::string& reason_to_skip(bool is_rest) const {
        return skip_reason.empty() && !is_rest ? clips_skip_reason : skip_reason;
    }
};

struct GateInput {
    const Fitting& fitting;
    const Limits& limits;
    const Character* published = nullptr;          ///< An earlier version of the character, if there is one.
    std::function<const SkinClaim&()> skin_claim;  ///< Of the drawn skin; it lasts as long as the fitting.
};

enum class Poses { all, rest_only, clips_only };

/// A gate whose subject is a character through a run of frames.
struct FrameGate {
    GateInfo info;
    Poses poses;
    bool is_raster;  ///< Sweeps may run such a gate on a sample of the frames.
    std::function<PreparedGate(const GateInput& input)> prepare;
    /// Writes the finding's message, without its place and frames, and its remedy. `blamed_bone` may be empty.
    std::function<void(Finding& finding, const std::string& blamed_bone)> describe;
};

}  // namespace fitgate
