#pragma once

#include <span>
#include <vector>

#include "qa/model/math.h"

namespace fitgate {

/// A prism is a triangle swept along its normal. Eight of them are looked at together, one to a bit.
inline constexpr int prisms_at_once = 8;
using PrismBits = std::uint8_t;

/// Where a point lies. Bytes 0 to 2 hold the prisms that have it beyond their first, second and third side, and byte 3
/// those that have it in front. The AND of several points' codes thus tells what holds for all of them.
using PrismCode = std::uint32_t;

constexpr PrismBits beyond_a_side(PrismCode code) {
    return static_cast<PrismBits>(code | code >> 8U | code >> 16U);
}

struct Prisms {
    std::span<const Vec3> points_m;
    const std::array<Triangle, prisms_at_once>& triangles;
    float margin_m = 0;  ///< How far the sides are moved out.
};

/// Writes one code for each listed point.
void find_prism_codes(const Prisms& prisms, std::span<const Vec3> points_m, std::span<const std::uint32_t> listed,
                      PrismCode* codes);

/// Faces and edges over listed points, in columns. An edge repeats its second point, and an unused row has no prisms.
struct FaceBlock {
    static constexpr std::size_t rows = 32;
    static constexpr std::size_t most_points = 256;
    using Column = std::array<std::uint8_t, rows>;

    std::array<Column, 3> points{};
    Column face_prisms{};  ///< Those that a face is held against.
    Column edge_prisms{};
};

/// A face, by its row counted through all blocks, and the prisms whose triangles it may cut.
struct Blade {
    std::uint32_t row;
    PrismBits prisms;
};

struct PrismSurvey {
    PrismBits has_face = 0;  ///< A face may pass through the prism.
    PrismBits has_edge = 0;
    /// Such a face dips behind the triangle's plane, and the triangle is not wholly behind the face in turn, as it is
    /// wherever cloth only curves around a limb.
    PrismBits is_low = 0;
};

/// Writes, for each block, the prisms that each face may pass through, and appends to `blades`.
PrismSurvey survey_prisms(const Prisms& prisms, std::span<const Vec3> points_m, std::span<const std::uint32_t> listed,
                          std::span<const FaceBlock> blocks, FaceBlock::Column* overlaps, std::vector<Blade>& blades);

}  // namespace fitgate
