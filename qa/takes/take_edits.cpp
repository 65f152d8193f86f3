#include "qa/takes/take_edits.h"

#include <charconv>
#include <limits>

#include <fmt/format.h>

#include "qa/model/error.h"
#include "qa/motion/humanoid/footing.h"
#include "qa/takes/clips/repair_cost.h"
#include "qa/takes/clips/seam.h"

namespace fitgate {
namespace {

constexpr int to_the_end = std::numeric_limits<int>::max();

FrameRange read_frame_range(const std::string& text) {
    const std::size_t colon = text.find(':');
    FrameRange range{0, to_the_end};
    const auto read = [](const std::string& digits, int& frame) {
        const char* end = digits.data() + digits.size();
        const auto [stop, error] = std::from_chars(digits.data(), end, frame);
        return digits.empty() || (error == std::errc() && stop == end && frame >= 0);
    };
    if (colon != std::string::npos && read(text.substr(0, colon), range.first) &&
        read(text.substr(colon + 1), range.last))
        return range;
    throw InputError("--range: cannot use \"" + text + "\".\nWrite FIRST:LAST, in frames from 0, such as 10:70.");
}

Clip trimmed(const AdmittedTake& take, FrameRange& range) {
    BakedClip baked = bake_clip(take.character.skeleton, take.clip);
    if (range.last == to_the_end) range.last = baked.frames() - 1;
    if (range.last >= baked.frames() || range.last - range.first + 1 < fewest_frames_per_loop) {
        throw InputError(fmt::format(
            "{}: \"{}\" has frames 0 to {}, so {}:{} cannot be taken from it.\nKeep --range within them, and at least "
            "{} long.",
            take.character.name, take.clip.name, baked.frames() - 1, range.first, range.last, fewest_frames_per_loop));
    }
    baked.poses.resize(range.last + 1);
    baked.poses.erase(baked.poses.begin(), baked.poses.begin() + range.first);
    Clip clip = to_keyed_clip(take.character.skeleton, baked);
    clip.frames_per_s = 1 / baked.step_s;
    return clip;
}

}  // namespace

MovedTake move_take(const AdmittedTake& take, const Skeleton& target, const std::string& clip_name,
                    const TakeEdits& edits) {
    std::optional<FrameRange> range;
    if (!edits.range.empty()) range = read_frame_range(edits.range);
    const auto retargeted = [&](CalibrationFrame calibration) {
        return retarget_take(take.character, range ? trimmed(take, *range) : take.clip, take.mapping, target,
                             calibration);
    };
    MovedTake moved{retargeted(edits.calibration)};
    const std::optional<FrameRange> cycle = edits.finds_cycle ? find_cycle(target, moved.result) : std::nullopt;
    if (cycle) {
        const int start = (range ? range->first : 0) + (moved.dropped_first_frame ? 1 : 0);
        range = {start + cycle->first, start + cycle->last};
        moved = {retargeted(CalibrationFrame::keep)};
    }
    moved.result.name = clip_name;
    moved.unedited = moved.result;
    moved.account = moved.passed_through ? "The curves passed through unchanged."
                                         : fmt::format("Retargeted at a scale of {:.3g}.", moved.source.scale);
    if (range)
        moved.account += fmt::format(" {} frames {} to {} of the take.", cycle ? "The best cycle is" : "It is",
                                     range->first, range->last);
    if (edits.finds_cycle && !cycle) moved.account += "  No cycle was found within it, so all of it is judged as one.";
    if (edits.locks_feet && !moved.passed_through) {
        moved.result = lock_feet(moved.source, target, std::move(moved.result));
        moved.account += " Its feet were locked to the source's.";
    }
    if (cycle) {
        const ClosedLoop loop{with_seam_blended(target, moved.result), moved.result};
        moved.account += " " + repair_cost_text(target, loop);
        moved.result = loop.clip;
    }
    return moved;
}

}  // namespace fitgate
