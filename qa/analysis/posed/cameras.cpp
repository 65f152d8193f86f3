#include "qa/analysis/posed/cameras.h"

#include <algorithm>

namespace fitgate {

bool has_room_for_camera(const Fitting& fitting, const Ray& ray) {
    constexpr float sin_35_deg = 0.574F;
    constexpr float about_level = 0.05F;
    const float to_floor = (ray.origin_m.y() - fitting.floor_m) / fitting.tolerances.nearest_camera_m;
    return -ray.direction.y() <= std::clamp(to_floor, about_level, sin_35_deg);
}

std::vector<bool> cameras_see(Frame& frame, std::span<const Ray> points, int first_index) {
    return can_be_seen(frame.blockers(), points, first_index,
                       [&](const Ray& ray) { return has_room_for_camera(frame.fitting(), ray); });
}

}  // namespace fitgate
