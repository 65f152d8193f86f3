#include "qa/exam/move_names.h"

#include <fmt/format.h>

#include "qa/motion/range_of_motion.h"

namespace fitgate {

void name_moves(const Playback& playback, CaseResult& result) {
    if (!playback.is_range_of_motion) return;
    const auto on_frame = [&](int frame) { return range_of_motion_at(playback.times_s.at(frame)); };
    for (Finding& finding : result.findings) {
        const MoveMoment worst = range_of_motion_at(worst_time_s(playback, finding));
        const MoveMoment first = on_frame(finding.first_frame);
        if (!first.move.empty()) {
            const MoveMoment before = on_frame(finding.first_frame - 1);
            const bool has_clean_frame = before.move == first.move && before.angle_deg < first.angle_deg;
            finding.message +=
                fmt::format(" It starts with {} {} {:.0f}°.", first.move, has_clean_frame ? "past" : "to",
                            has_clean_frame ? before.angle_deg : first.angle_deg);
        }
        if (!worst.move.empty() && worst.move != first.move)
            finding.message += fmt::format(" It is worst with {} to {:.0f}°.", worst.move, worst.angle_deg);
    }
}

}  // namespace fitgate
