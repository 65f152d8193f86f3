#pragma once

#include "qa/analysis/posed/frame.h"

namespace fitgate {

/// Whether a game camera can be at the far end of a ray: not under the floor, nor steeply below the figure.
bool has_room_for_camera(const Fitting& fitting, const Ray& ray);

/// For each point and normal, whether a ray of its fan reaches a camera. Those before `first_index` are not tried.
std::vector<bool> cameras_see(Frame& frame, std::span<const Ray> points, int first_index = 0);

}  // namespace fitgate
