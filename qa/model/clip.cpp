#include "qa/model/clip.h"

#include <algorithm>

namespace fitgate {

std::vector<float> key_times(const Clip& clip) {
    std::vector<float> times_s;
    const std::vector<float>* previous = &times_s;
    const auto add = [&](const std::vector<float>& more) {
        // Baked clips give every channel the same times.
        if (more.empty() || more == *previous) return;
        times_s.insert(times_s.end(), more.begin(), more.end());
        previous = &more;
    };
    for (const Track& track : clip.tracks) {
        add(track.translation.times_s);
        add(track.rotation.times_s);
        add(track.scale.times_s);
    }
    for (const MorphTrack& track : clip.morph_tracks) add(track.weight.times_s);
    for (const MorphTrack& track : clip.expression_tracks) add(track.weight.times_s);

    constexpr float same_time_s = 1e-4F;
    std::sort(times_s.begin(), times_s.end());
    times_s.erase(std::unique(times_s.begin(), times_s.end(), [](float a, float b) { return b - a < same_time_s; }),
                  times_s.end());
    return times_s;
}

}  // namespace fitgate
