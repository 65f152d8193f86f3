#pragma once

#include <map>
#include <tuple>

#include "gates/frame_gate.h"

namespace fitgate {

/// The figure of a finding whose worst moment lies after its frame and before the next.
inline constexpr std::string_view past_frame_figure = "past_frame_ms";

/// Follows one gate's faults through the frames of one clip, and makes one finding of each fault.
/// Its memory does not grow with the number of frames.
class FaultTracker {
public:
    FaultTracker(const Fitting& fitting, const FrameGate& gate) : fitting_(fitting), gate_(gate) {}

    /// Frames must come in order. A look between two frames comes with the earlier, and its time past that.
    void add(int frame, float time_s, Reading reading, float past_frame_s = 0);

    /// Fills in the metrics and the findings, worst first. `result.clip` must be set.
    void finish(CaseResult& result);

private:
    struct TrackedFault {
        Fault worst;
        int frame = 0;
        float time_s = 0;
        int first_frame = 0;
        int last_frame = 0;
        float past_frame_s = 0;
        bool is_on_a_frame = true;
        int places = 1;
        double peak_area_mm2 = 0;
        double summed_area_mm2 = 0;
        std::vector<std::uint32_t> triangles = {};  ///< Filled in at the end, for a failure.

        void absorb(TrackedFault other);
    };

    /// The tracked_faults of one severity and code between two parts. Those that share a triangle are joined.
    struct Group {
        std::vector<std::uint32_t> fault_of_triangle;
        DisjointSets joined;
        std::vector<TrackedFault> tracked_faults;
    };
    using GroupKey = std::tuple<PartIndex, PartIndex, Severity, std::string_view>;

    std::vector<TrackedFault> distinct_faults();
    void add_footprint(const TrackedFault& tracked, Finding& finding) const;
    Finding to_finding(const TrackedFault& tracked, bool is_rest) const;

    const Fitting& fitting_;
    const FrameGate& gate_;
    std::map<GroupKey, Group> groups_;
    Figures metrics_;
    int frame_count_ = 0;
    int between_count_ = 0;
};

}  // namespace fitgate
