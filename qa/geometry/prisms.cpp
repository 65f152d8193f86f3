// The codes are those of Cohen and Sutherland's clipping. No result depends on the vector's width.

#include "qa/geometry/prisms.h"

#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "qa/geometry/prisms.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fitgate::HWY_NAMESPACE {
namespace {

namespace simd = hwy::HWY_NAMESPACE;

using Floats = simd::CappedTag<float, prisms_at_once>;
using Vector = simd::Vec<Floats>;

/// One point or direction for each prism.
struct Triple {
    Vector x, y, z;
};

HWY_INLINE Triple minus(const Triple& a, const Triple& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

HWY_INLINE Triple cross(const Triple& a, const Triple& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

HWY_INLINE Vector dot(const Triple& a, const Triple& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

HWY_INLINE Triple spread(const Vec3& point) {
    const float* at = point.data();
    return {simd::Set(Floats(), at[0]), simd::Set(Floats(), at[1]), simd::Set(Floats(), at[2])};
}

template <class Tag, class Mask>
HWY_INLINE std::uint32_t bits_of(Tag tag, Mask mask) {
    std::array<std::uint8_t, 8> bytes{};
    simd::StoreMaskBits(tag, mask, bytes.data());
    if (simd::Lanes(tag) <= 8) return bytes[0];
    std::uint32_t bits = 0;
    std::memcpy(&bits, bytes.data(), simd::Lanes(tag) / 8);
    return bits;
}

/// The corners of the eight triangles, one to a lane.
class PrismCorners {
public:
    HWY_INLINE explicit PrismCorners(const Prisms& prisms) {
        HWY_UNROLL(8)
        for (int prism = 0; prism < prisms_at_once; ++prism) {
            for (int corner = 0; corner < 3; ++corner) {
                const float* point = prisms.points_m[prisms.triangles[prism][corner]].data();
                for (int axis = 0; axis < 3; ++axis) values_[corner][axis][prism] = point[axis];
            }
        }
    }

    /// Calls `take(index in the list, part of the code, bits, first prism of those bits)`.
    template <class Take>
    HWY_INLINE void place(std::span<const Vec3> points_m, std::span<const std::uint32_t> listed, float margin_m,
                          Take take) const {
        for (std::size_t first = 0; first < prisms_at_once; first += simd::Lanes(Floats())) {
            const Triple a = corner(0, first);
            const Triple b = corner(1, first);
            const Triple c = corner(2, first);
            const Triple normal = cross(minus(b, a), minus(c, a));
            const Triple first_out = cross(minus(b, a), normal);
            const Triple second_out = cross(minus(c, b), normal);
            const Triple third_out = cross(minus(a, c), normal);
            const auto level_of = [&](const Triple& out, const Triple& through) HWY_ATTR {
                const Vector level = dot(out, through);
                return margin_m > 0 ? level + simd::Set(Floats(), margin_m) * simd::Sqrt(dot(out, out)) : level;
            };
            const Vector first_level = level_of(first_out, a);
            const Vector second_level = level_of(second_out, b);
            const Vector third_level = level_of(third_out, c);
            const Vector face_level = dot(normal, a);
            for (std::size_t i = 0; i < listed.size(); ++i) {
                const Triple point = spread(points_m[listed[i]]);
                take(i, 0, bits_of(Floats(), dot(first_out, point) > first_level), first);
                take(i, 1, bits_of(Floats(), dot(second_out, point) > second_level), first);
                take(i, 2, bits_of(Floats(), dot(third_out, point) > third_level), first);
                take(i, 3, bits_of(Floats(), dot(normal, point) > face_level), first);
            }
        }
    }

    /// The triangles with a corner on or in front of a face's plane, and those with one on or behind it.
    HWY_INLINE std::pair<unsigned, unsigned> sides_of(const Triple& a, const Triple& b, const Triple& c) const {
        const Triple normal = cross(minus(b, a), minus(c, a));
        const Vector level = dot(normal, a);
        std::pair<unsigned, unsigned> sides{0, 0};
        for (std::size_t first = 0; first < prisms_at_once; first += simd::Lanes(Floats())) {
            const Vector one = dot(normal, corner(0, first));
            const Vector two = dot(normal, corner(1, first));
            const Vector three = dot(normal, corner(2, first));
            sides.first |= bits_of(Floats(), simd::Max(one, simd::Max(two, three)) >= level) << first;
            sides.second |= bits_of(Floats(), simd::Min(one, simd::Min(two, three)) <= level) << first;
        }
        return sides;
    }

private:
    HWY_INLINE Triple corner(int index, std::size_t first) const {
        return {simd::Load(Floats(), &values_[index][0][first]), simd::Load(Floats(), &values_[index][1][first]),
                simd::Load(Floats(), &values_[index][2][first])};
    }

    alignas(32) std::array<std::array<std::array<float, prisms_at_once>, 3>, 3> values_;
};

void find_codes(const Prisms& prisms, std::span<const Vec3> points_m, std::span<const std::uint32_t> listed,
                PrismCode* codes) {
    PrismCorners(prisms).place(points_m, listed, prisms.margin_m,
                               [codes](std::size_t i, unsigned part, PrismCode bits, std::size_t first) {
                                   codes[i] = (part + first == 0 ? 0 : codes[i]) | bits << (8 * part + first);
                               });
}

using Bytes = simd::CappedTag<std::uint8_t, FaceBlock::rows>;
using ByteVector = simd::Vec<Bytes>;
using CodeTables = std::array<std::array<std::uint8_t, FaceBlock::most_points>, 4>;

struct Codes {
    ByteVector first_side, second_side, third_side, front;
};

/// The codes of one point of each row. A byte shuffle looks up sixteen points at a time.
HWY_INLINE Codes look_up(const CodeTables& tables, [[maybe_unused]] std::size_t point_count,
                         const std::uint8_t* points) {
    const Bytes bytes;
#if HWY_TARGET == HWY_SCALAR
    return {simd::Set(bytes, tables[0][*points]), simd::Set(bytes, tables[1][*points]),
            simd::Set(bytes, tables[2][*points]), simd::Set(bytes, tables[3][*points])};
#else
    Codes codes{simd::Zero(bytes), simd::Zero(bytes), simd::Zero(bytes), simd::Zero(bytes)};
    const ByteVector all = simd::LoadU(bytes, points);
    const ByteVector low = simd::And(all, simd::Set(bytes, 0x0F));
    ByteVector high = simd::Xor(all, low);
    for (std::size_t first = 0; first < point_count; first += 16, high = high - simd::Set(bytes, 16)) {
        const ByteVector from = simd::IfThenElse(high == simd::Zero(bytes), low, simd::Set(bytes, 0x80));
        const auto add = [&](ByteVector& code, int part) HWY_ATTR {
            code = simd::Or(code, simd::TableLookupBytesOr0(simd::LoadDup128(bytes, &tables[part][first]), from));
        };
        add(codes.first_side, 0);
        add(codes.second_side, 1);
        add(codes.third_side, 2);
        add(codes.front, 3);
    }
    return codes;
#endif
}

HWY_INLINE PrismBits any_of(ByteVector bits) {
    alignas(32) std::array<std::uint64_t, FaceBlock::rows / 8> words{};
    simd::Store(bits, Bytes(), reinterpret_cast<std::uint8_t*>(words.data()));
    std::uint64_t any = words[0] | words[1] | words[2] | words[3];
    for (unsigned half = 32; half >= 8; half /= 2) any |= any >> half;
    return static_cast<PrismBits>(any);
}

HWY_FLATTEN PrismSurvey survey(const Prisms& prisms, std::span<const Vec3> points_m,
                               std::span<const std::uint32_t> listed, std::span<const FaceBlock> blocks,
                               FaceBlock::Column* overlaps, std::vector<Blade>& blades) {
    const PrismCorners corners(prisms);
    alignas(32) CodeTables tables;
    corners.place(points_m, listed, 0, [&](std::size_t i, unsigned part, unsigned bits, std::size_t first) {
        tables[part][i] = static_cast<std::uint8_t>(first == 0 ? bits : tables[part][i] | bits << first);
    });

    const Bytes bytes;
    ByteVector has_face = simd::Zero(bytes);
    ByteVector has_edge = simd::Zero(bytes);
    unsigned is_low = 0;
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        const FaceBlock& block = blocks[index];
        alignas(32) FaceBlock::Column dipping;
        alignas(32) FaceBlock::Column straddling;
        std::uint32_t dipping_rows = 0;
        for (std::size_t row = 0; row < FaceBlock::rows; row += simd::Lanes(bytes)) {
            const Codes a = look_up(tables, listed.size(), &block.points[0][row]);
            const Codes b = look_up(tables, listed.size(), &block.points[1][row]);
            const Codes c = look_up(tables, listed.size(), &block.points[2][row]);
            const auto in_all = [&](ByteVector Codes::*part)
                                    HWY_ATTR { return simd::And(a.*part, simd::And(b.*part, c.*part)); };
            const ByteVector beside =
                simd::Or(in_all(&Codes::first_side), simd::Or(in_all(&Codes::second_side), in_all(&Codes::third_side)));
            const ByteVector overlap = simd::AndNot(beside, simd::LoadU(bytes, &block.face_prisms[row]));
            const ByteVector dips = simd::AndNot(in_all(&Codes::front), overlap);
            has_face = simd::Or(has_face, overlap);
            has_edge = simd::Or(has_edge, simd::AndNot(beside, simd::LoadU(bytes, &block.edge_prisms[row])));
            simd::StoreU(overlap, bytes, &overlaps[index][row]);
            simd::Store(dips, bytes, &dipping[row]);
            simd::Store(simd::And(dips, simd::Or(a.front, simd::Or(b.front, c.front))), bytes, &straddling[row]);
            dipping_rows |= bits_of(bytes, dips != simd::Zero(bytes)) << row;
        }
        for (; dipping_rows != 0; dipping_rows &= dipping_rows - 1) {
            const int row = std::countr_zero(dipping_rows);
            if (((dipping[row] & ~is_low) | straddling[row]) == 0) continue;
            const auto point = [&](int corner) HWY_ATTR { return spread(points_m[listed[block.points[corner][row]]]); };
            const auto [before, behind] = corners.sides_of(point(0), point(1), point(2));
            is_low |= dipping[row] & before;
            if (const unsigned cut = straddling[row] & before & behind; cut != 0)
                blades.push_back(
                    {static_cast<std::uint32_t>(index * FaceBlock::rows + row), static_cast<PrismBits>(cut)});
        }
    }
    return {any_of(has_face), any_of(has_edge), static_cast<PrismBits>(is_low)};
}

}  // namespace
}  // namespace fitgate::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fitgate {

HWY_EXPORT(find_codes);
HWY_EXPORT(survey);

void find_prism_codes(const Prisms& prisms, std::span<const Vec3> points_m, std::span<const std::uint32_t> listed,
                      PrismCode* codes) {
    HWY_DYNAMIC_DISPATCH(find_codes)(prisms, points_m, listed, codes);
}

PrismSurvey survey_prisms(const Prisms& prisms, std::span<const Vec3> points_m, std::span<const std::uint32_t> listed,
                          std::span<const FaceBlock> blocks, FaceBlock::Column* overlaps, std::vector<Blade>& blades) {
    return HWY_DYNAMIC_DISPATCH(survey)(prisms, points_m, listed, blocks, overlaps, blades);
}

}  // namespace fitgate
#endif
