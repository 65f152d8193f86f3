#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include <fmt/format.h>

#include "qa/io/detail/fbx_curve.h"
#include "qa/io/detail/readers.h"

namespace fitgate {
namespace {

using FbxKey = FbxCurve::Key;

/// A key's `KeyAttrFlags` and its four `KeyAttrDataFloat`.
struct KeyAttribute {
    static constexpr std::uint32_t constant = 0x2;
    static constexpr std::uint32_t cubic = 0x8;
    static constexpr std::uint32_t leaps_to_next = 0x100;
    static constexpr std::uint32_t tension_continuity_bias = 0x200;
    static constexpr std::uint32_t user_slopes = 0x400;
    static constexpr std::uint32_t flat_beside_equal = 0x1000;
    static constexpr std::uint32_t time_independent = 0x2000;
    static constexpr std::uint32_t never_overshoots = 0x4000;
    static constexpr std::uint32_t weighted = 0x1000000;
    static constexpr std::uint32_t next_weighted = 0x2000000;

    bool has(std::uint32_t flag) const { return (flags & flag) != 0; }

    std::uint32_t flags = 0;
    std::array<float, 4> data{};
};

/// One for each key, from runs of equal ones.
std::vector<KeyAttribute> read_key_attributes(const FbxRecord& curve, const FbxFile& file, std::size_t key_count) {
    constexpr std::int64_t first_version_with_bits_as_text = 7200;
    std::vector<float> data;
    if (file.is_binary || file.version < first_version_with_bits_as_text) {
        data = curve["KeyAttrDataFloat"].numbers<float>();
    } else {
        for (const std::int64_t bits : curve["KeyAttrDataFloat"].numbers<std::int64_t>())
            data.push_back(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
    }
    const std::vector<std::int64_t> flags = curve["KeyAttrFlags"].numbers<std::int64_t>();
    const std::vector<std::int64_t> runs = curve["KeyAttrRefCount"].numbers<std::int64_t>();
    data.resize(4 * flags.size());
    std::vector<KeyAttribute> attributes;
    for (std::size_t run = 0; run < std::min(runs.size(), flags.size()); ++run) {
        KeyAttribute attribute{static_cast<std::uint32_t>(flags[run])};
        std::copy_n(&data[4 * run], 4, attribute.data.begin());
        attributes.insert(attributes.end(), std::min<std::size_t>(runs[run], key_count - attributes.size()), attribute);
    }
    attributes.resize(key_count);
    return attributes;
}

/// A file does not store the slope of an automatic key.
double automatic_slope(const std::vector<FbxKey>& keys, std::size_t index, const KeyAttribute& attribute) {
    const FbxKey& key = keys[index];
    const FbxKey& before = keys[index == 0 ? 0 : index - 1];
    const FbxKey& after = keys[std::min(index + 1, keys.size() - 1)];
    const double left_s = key.time_s - before.time_s;
    const double right_s = after.time_s - key.time_s;
    if (!(left_s + right_s > 0)) return 0;
    const double across = (after.value - before.value) / (left_s + right_s);
    if (left_s == 0 || right_s == 0) return attribute.has(KeyAttribute::never_overshoots) ? 0 : across;

    const double left = (key.value - before.value) / left_s;
    const double right = (after.value - key.value) / right_s;
    if (attribute.has(KeyAttribute::flat_beside_equal) && (left == 0 || right == 0)) return 0;
    double slope = across;
    if (!attribute.has(KeyAttribute::time_independent))
        slope = (across + std::lerp(left, right, left_s / (left_s + right_s))) / 2;
    if (!attribute.has(KeyAttribute::never_overshoots)) return slope;
    if (left * right <= 0) return 0;
    const double steepest = std::min(std::abs(left) / before.next_weight, std::abs(right) / key.weight);
    return std::copysign(std::min(std::abs(slope), steepest), slope);
}

void read_onward(FbxKey& key, const KeyAttribute& attribute) {
    if (attribute.has(KeyAttribute::constant)) {
        key.onward = attribute.has(KeyAttribute::leaps_to_next) ? FbxKey::Onward::leap : FbxKey::Onward::hold;
    } else if (attribute.has(KeyAttribute::cubic)) {
        key.onward = FbxKey::Onward::cubic;
    }
    key.slope = attribute.data[0];
    key.next_slope = attribute.data[1];
    // Two 16-bit counts of ten-thousandths.
    const auto weights = std::bit_cast<std::uint32_t>(attribute.data[2]);
    if (attribute.has(KeyAttribute::weighted)) key.weight = (weights & 0xFFFFU) * 1e-4;
    if (attribute.has(KeyAttribute::next_weighted)) key.next_weight = (weights >> 16U) * 1e-4;
}

double bezier(double start, double first, double second, double end, double t) {
    const double rest = 1 - t;
    return rest * rest * (rest * start + 3 * t * first) + t * t * (3 * rest * second + t * end);
}

bool goes_on(const FbxRecord& extrapolation) {
    // Text files write the letter as its number.
    return extrapolation["Type"] && extrapolation["Type"].value().integer != 'C';
}

}  // namespace

FbxClock::FbxClock(const FbxObjects& scene) {
    constexpr std::array<double, 19> by_time_mode{30, 120,        100,        60,         50,         48,   30,
                                                  30, 30 / 1.001, 30 / 1.001, 25,         24,         1000, 24 / 1.001,
                                                  0,  96,         72,         60 / 1.001, 120 / 1.001};
    const auto mode = static_cast<std::size_t>(scene.settings.integer("TimeMode", 0));
    frames_per_s = mode < by_time_mode.size() ? by_time_mode[mode] : 0;
    if (frames_per_s == 0) frames_per_s = scene.settings.number("CustomFrameRate", 0);
    if (!(frames_per_s >= 1 && frames_per_s <= 1000)) frames_per_s = 30;
    // Exporters bake at a rate of their own, whatever the scene's.
    constexpr double slowest_baking_fps = 20;
    baked_gap_s = 1.01 / std::min(frames_per_s, slowest_baking_fps);

    constexpr std::int64_t first_header_with_tick_choice = 1004;
    constexpr std::int64_t old_ticks = 127;
    const FbxRecord& header = scene.file.root["FBXHeaderExtension"];
    const FbxRecord& choice = header["OtherFlags"]["TCDefinition"];
    const bool has_new_ticks = header["FBXHeaderVersion"].value().integer >= first_header_with_tick_choice && choice &&
                               choice.value().integer != old_ticks;
    ticks_per_s = has_new_ticks ? 141'120'000 : 46'186'158'000;
}

FbxCurve::FbxCurve(const FbxObject& curve, const FbxFile& file, const FbxClock& clock)
    : goes_on_before_(goes_on(curve.record["Pre-Extrapolation"])),
      goes_on_after_(goes_on(curve.record["Post-Extrapolation"])) {
    const std::vector<std::int64_t> ticks = curve.record["KeyTime"].numbers<std::int64_t>();
    const std::vector<double> values = curve.record["KeyValueFloat"].numbers<double>();
    if (ticks.size() != values.size())
        throw DamagedFile(fmt::format("a curve has {} key times but {} values", ticks.size(), values.size()));
    if (!std::ranges::is_sorted(ticks)) throw DamagedFile("the key times of a curve run backwards");
    const std::vector<KeyAttribute> attributes = read_key_attributes(curve.record, file, ticks.size());
    keys_.resize(ticks.size());
    for (std::size_t i = 0; i < keys_.size(); ++i) {
        keys_[i] = {clock.seconds(ticks[i]), values[i]};
        read_onward(keys_[i], attributes[i]);
    }
    for (std::size_t i = 0; i < keys_.size(); ++i) {
        const KeyAttribute& attribute = attributes[i];
        if (keys_[i].onward != Key::Onward::cubic) continue;
        const bool is_tcb = attribute.has(KeyAttribute::tension_continuity_bias);
        if (attribute.has(KeyAttribute::user_slopes) && !is_tcb) continue;
        // In place of a slope, such a key may store a bias.
        const bool is_understood = !is_tcb && (attribute.has(KeyAttribute::time_independent) || attribute.data[0] == 0);
        keys_[i].slope = automatic_slope(keys_, i, attribute);
        keys_[i].is_understood = is_understood;
        if (i == 0) continue;
        keys_[i - 1].next_slope = keys_[i].slope;
        keys_[i - 1].is_understood &= is_understood;
    }
    for (std::size_t i = 0; i + 1 < keys_.size(); ++i) {
        if (keys_[i + 1].time_s - keys_[i].time_s <= clock.baked_gap_s) keys_[i].onward = Key::Onward::straight;
    }
}

double FbxCurve::at(double time_s) const {
    const auto next = std::ranges::upper_bound(keys_, time_s, {}, &Key::time_s);
    if (next == keys_.begin()) return next->value;
    const Key& key = *std::prev(next);
    if (next == keys_.end() || time_s == key.time_s || key.onward == Key::Onward::hold) return key.value;
    if (key.onward == Key::Onward::leap) return next->value;
    const double gap_s = next->time_s - key.time_s;
    const double share = (time_s - key.time_s) / gap_s;
    if (key.onward == Key::Onward::straight) return std::lerp(key.value, next->value, share);

    // Weights bend time too, so the place on the curve is found by halving.
    double t = 0.5;
    for (int halving = 2; halving < 32; ++halving)
        t += std::ldexp(bezier(0, key.weight, 1 - key.next_weight, 1, t) < share ? 1 : -1, -halving);
    return bezier(key.value, key.value + key.slope * key.weight * gap_s,
                  next->value - key.next_slope * key.next_weight * gap_s, next->value, t);
}

bool FbxCurve::is_flat_after(std::size_t key) const {
    const Key& from = keys_[key];
    return from.value == keys_[key + 1].value &&
           (from.onward != Key::Onward::cubic || (from.slope == 0 && from.next_slope == 0));
}

std::string_view FbxCurve::unplayable_within(double from_s, double to_s) const {
    constexpr double rounding_s = 1e-3;
    bool moves = false;
    for (std::size_t i = 0; i + 1 < keys_.size(); ++i) {
        if (is_flat_after(i)) continue;
        moves = true;
        if (keys_[i].onward == Key::Onward::cubic && !keys_[i].is_understood && keys_[i].time_s < to_s &&
            keys_[i + 1].time_s > from_s)
            return "has TCB or biased keys";
    }
    if (moves && ((goes_on_before_ && from_s < keys_.front().time_s - rounding_s) ||
                  (goes_on_after_ && to_s > keys_.back().time_s + rounding_s)))
        return "has a curve that repeats or runs on beyond its keys";
    return {};
}

}  // namespace fitgate
