#include "qa/repair/mend/pose_set.h"

#include <cmath>

#include "qa/geometry/parallel.h"

namespace fitgate::repair {
namespace {

constexpr std::size_t poses_per_batch = 6;

}  // namespace

PoseSet PoseSet::thinned(std::size_t most, std::size_t turn) const {
    if (frame_count <= most) return *this;
    const double phase = std::fmod(0.618 * static_cast<double>(turn), 1.0);
    const auto pick = [whole = *this, most, phase](std::size_t frame) {
        return whole.posture(static_cast<std::size_t>((frame + phase) * whole.frame_count / most));
    };
    return {most, pick};
}

std::size_t PoseSet::batch_count() const {
    return frame_count / poses_per_batch + 1;
}

void PoseSet::play(const Fitting& fitting, const Visit& visit) const {
    for_each_index(batch_count(), [&](std::size_t batch) {
        AnalysedFrame frame(fitting);
        const std::size_t end = std::min((batch + 1) * poses_per_batch, frame_count + 1);
        for (std::size_t pose = batch * poses_per_batch; pose < end; ++pose) {
            const Posture now = pose == 0 ? rest_posture(fitting.character.skeleton) : posture(pose - 1);
            if (pose > 0) frame.pose(now);
            visit(batch, pose, frame, now);
        }
    });
}

void Exposure::add(const Patch& patch, PartIndex inner, PartIndex outer) {
    if (!patch.is_fault()) return;
    total_m2 += patch.area_m2;
    by_part_m2[inner] += patch.area_m2;
    by_part_m2[outer] += patch.area_m2;
}

void Exposure::add(const Exposure& other) {
    total_m2 += other.total_m2;
    for (std::size_t part = 0; part < by_part_m2.size(); ++part) by_part_m2[part] += other.by_part_m2[part];
}

}  // namespace fitgate::repair
