#include "qa/motion/sampling.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "qa/model/error.h"
#include "qa/motion/constraints.h"

namespace fitgate {
namespace {

float blend_keys(float from, float to, float fraction) {
    return from + fraction * (to - from);
}
Vec3 blend_keys(const Vec3& from, const Vec3& to, float fraction) {
    return from + fraction * (to - from);
}
// Eigen's slerp takes the short way, so it does not matter that exporters flip signs freely.
Quat blend_keys(const Quat& from, const Quat& to, float fraction) {
    return from.slerp(fraction, to);
}

float coefficients(float value) {
    return value;
}
const Vec3& coefficients(const Vec3& value) {
    return value;
}
const Vec4& coefficients(const Quat& value) {
    return value.coeffs();
}

template <class Value>
Value sample_channel(const Channel<Value>& channel, float time_s) {
    const bool is_cubic = channel.interpolation == Interpolation::cubic;
    const auto value_at = [&](std::size_t key) { return channel.values[is_cubic ? 3 * key + 1 : key]; };
    const std::vector<float>& times_s = channel.times_s;

    // A frame that lands on a step key, give or take rounding, belongs after the step.
    const float rounding_s = channel.interpolation == Interpolation::step ? 1e-5F : 0.0F;
    const std::size_t next = std::upper_bound(times_s.begin(), times_s.end(), time_s + rounding_s) - times_s.begin();
    if (next == 0) return value_at(0);
    const std::size_t key = next - 1;
    if (next == times_s.size() || channel.interpolation == Interpolation::step) return value_at(key);

    const float span_s = times_s[next] - times_s[key];
    const float t = (time_s - times_s[key]) / span_s;
    if (!is_cubic) return blend_keys(value_at(key), value_at(next), t);

    const float rest = 1 - t;
    return Value(rest * rest * (1 + 2 * t) * coefficients(channel.values[3 * key + 1]) +
                 rest * rest * t * span_s * coefficients(channel.values[3 * key + 2]) +
                 t * t * (3 - 2 * t) * coefficients(channel.values[3 * next + 1]) -
                 t * t * rest * span_s * coefficients(channel.values[3 * next]));
}

}  // namespace

float sample(const Channel<float>& channel, float time_s) {
    return sample_channel(channel, time_s);
}

Vec3 sample(const Channel<Vec3>& channel, float time_s) {
    return sample_channel(channel, time_s);
}

Quat sample(const Channel<Quat>& channel, float time_s) {
    return sample_channel(channel, time_s).normalized();
}

Pose sample_pose(const Skeleton& skeleton, const Clip& clip, float time_s) {
    Pose pose = rest_pose(skeleton);
    for (const Track& track : clip.tracks) {
        Transform& local = pose[track.bone];
        if (!track.translation.empty()) local.translation = sample(track.translation, time_s);
        if (!track.rotation.empty()) local.rotation = sample(track.rotation, time_s);
        if (!track.scale.empty()) local.scale = sample(track.scale, time_s);
        if (!track.scale.empty())
            local.compensation = track.compensation.empty() ? Vec3::Ones() : sample(track.compensation, time_s);
    }
    apply_constraints(skeleton, pose);
    return pose;
}

bool moves(const MorphTrack& track, const MorphTarget& morph) {
    return track.channel.empty() ? track.morph == morph.name : track.channel == morph.channel;
}

MorphWeights sample_morphs(const Clip& clip, float time_s) {
    MorphWeights weights;
    for (const MorphTrack& track : clip.morph_tracks)
        weights[track.channel.empty() ? track.morph : track.channel] = sample(track.weight, time_s);
    return weights;
}

std::vector<float> frame_times(const Clip& clip, float fps) {
    std::vector<float> keys_s = key_times(clip);
    if (keys_s.empty()) return {0};
    const double length_s = static_cast<double>(keys_s.back()) - keys_s.front();
    // A length a hair over a whole number of frames is that number.
    constexpr double rounding_frames = 0.01;
    const double steps =
        fps == fps_of_keys ? static_cast<double>(keys_s.size() - 1) : std::ceil(length_s * fps - rounding_frames);
    if (!(steps < most_frames_per_clip)) {
        throw InputError(fmt::format(
            "clip \"{}\" would take {:.0f} frames ({:.0f} s); the limit is {}.\nCheck its time unit, or lower --fps.",
            clip.name, steps + 1, length_s, most_frames_per_clip));
    }
    if (fps == fps_of_keys) return keys_s;

    std::vector<float> times_s;
    times_s.reserve(static_cast<std::size_t>(steps + 1));
    for (int frame = 0; frame < steps; ++frame) {
        times_s.push_back(static_cast<float>(keys_s.front() + frame / static_cast<double>(fps)));
    }
    times_s.push_back(keys_s.back());
    return times_s;
}

}  // namespace fitgate
