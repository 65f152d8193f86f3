#pragma once

#include <array>

namespace fitgate::gen {

/// A named slice across the legs, trunk or head. `waist + 0.25F` is a quarter of the way to the next station up.
struct Station {
    float level;

    constexpr Station operator+(float stations) const { return {level + stations}; }
    constexpr Station operator-(float stations) const { return {level - stations}; }
};

inline constexpr Station sole{0}, toes{1}, instep{2}, ankle{3}, shin{4}, calf{5}, below_knee{6}, knee{7}, above_knee{8},
    thigh{9};
inline constexpr Station seat{10}, hip{11}, waist{12}, ribs{13}, chest{14}, collarbone{15}, shoulder{16}, neck_base{17},
    throat{18};
inline constexpr Station under_jaw{19}, jaw{20}, mouth{21}, cheek{22}, eye{23}, brow{24}, hat_band{25}, dome{26},
    crown{27}, head_top{28};

/// By level.
inline constexpr std::array station_names{
    "sole", "toes",  "instep", "ankle", "shin",  "calf",       "below_knee", "knee",      "above_knee", "thigh",
    "seat", "hip",   "waist",  "ribs",  "chest", "collarbone", "shoulder",   "neck_base", "throat",     "under_jaw",
    "jaw",  "mouth", "cheek",  "eye",   "brow",  "hat_band",   "dome",       "crown",     "head_top"};
static_assert(station_names.size() == head_top.level + 1);

/// A named slice across the arms.
struct ArmStation {
    float reach;

    constexpr ArmStation operator+(float stations) const { return {reach + stations}; }
    constexpr ArmStation operator-(float stations) const { return {reach - stations}; }
};

inline constexpr ArmStation armhole{0}, deltoid{1}, biceps{2}, above_elbow{3}, elbow{4}, forearm{5}, wrist{6},
    heel_of_hand{7}, palm{8}, knuckles{9};

/// By reach.
inline constexpr std::array arm_station_names{"armhole", "deltoid", "biceps",       "above_elbow", "elbow",
                                              "forearm", "wrist",   "heel_of_hand", "palm",        "knuckles"};
static_assert(arm_station_names.size() == knuckles.reach + 1);

/// Where a point lies on the body, in terms that are the same on every body.
struct Chart {
    float level = 0;     ///< See `Station`. Arms carry the levels of the armhole.
    float reach = 0;     ///< See `ArmStation`; 0 off the arms.
    float turn_deg = 0;  ///< 0 in front, 90 at either side, 180 behind.
    float across = 0;    ///< 0 in the middle, 1 at the left edge of the chest or head, -1 at the right.
};

/// The ladder of stand-offs from the skin.
enum class Rung { snug, next, mid, outer, over };
inline constexpr std::array<float, 5> rung_heights_m{0.006, 0.012, 0.020, 0.028, 0.036};

/// The step between the upper rungs, and the unit in which a garment swells.
inline constexpr float ply_m = 0.008F;

}  // namespace fitgate::gen
