// The codes are those of Cohen and Sutherland's clipping. No result depends on the vector's width.

#include "qa/geometry/prisms.h"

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

struct Plane {
    HWY_INLINE Plane(const Triple& outward, const Triple& through, float margin_m)
        : normal(outward), offset(dot(outward, through)) {
        if (margin_m > 0) offset = offset + simd::Set(Floats(), margin_m) * simd::Sqrt(dot(outward, outward));
    }

    HWY_INLINE PrismCode bits_beyond(const Triple& point) const {
        std::array<std::uint8_t, 8> bits{};
        simd::StoreMaskBits(Floats(), dot(normal, point) > offset, bits.data());
        return bits[0];
    }

    Triple normal;
    Vector offset;
};

void find_codes(const Prisms& prisms, std::span<const Vec3> points_m, std::span<const std::uint32_t> listed,
                PrismCode* codes) {
    alignas(32) std::array<std::array<std::array<float, prisms_at_once>, 3>, 3> corners;
    for (int prism = 0; prism < prisms_at_once; ++prism) {
        for (int corner = 0; corner < 3; ++corner) {
            const float* point = prisms.points_m[prisms.triangles[prism][corner]].data();
            for (int axis = 0; axis < 3; ++axis) corners[corner][axis][prism] = point[axis];
        }
    }
    const Floats floats;
    for (std::size_t first = 0; first < prisms_at_once; first += simd::Lanes(floats)) {
        const auto corner = [&](int index) HWY_ATTR {
            return Triple{simd::Load(floats, &corners[index][0][first]), simd::Load(floats, &corners[index][1][first]),
                          simd::Load(floats, &corners[index][2][first])};
        };
        const Triple a = corner(0);
        const Triple b = corner(1);
        const Triple c = corner(2);
        const Triple normal = cross(minus(b, a), minus(c, a));
        const Plane first_side(cross(minus(b, a), normal), a, prisms.margin_m);
        const Plane second_side(cross(minus(c, b), normal), b, prisms.margin_m);
        const Plane third_side(cross(minus(a, c), normal), c, prisms.margin_m);
        const Plane face(normal, a, 0);
        for (std::size_t i = 0; i < listed.size(); ++i) {
            const float* at = points_m[listed[i]].data();
            const Triple point{simd::Set(floats, at[0]), simd::Set(floats, at[1]), simd::Set(floats, at[2])};
            const PrismCode code = first_side.bits_beyond(point) | second_side.bits_beyond(point) << 8U |
                                   third_side.bits_beyond(point) << 16U | face.bits_beyond(point) << 24U;
            codes[i] = first == 0 ? code : codes[i] | code << first;
        }
    }
}

}  // namespace
}  // namespace fitgate::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fitgate {

HWY_EXPORT(find_codes);

void find_prism_codes(const Prisms& prisms, std::span<const Vec3> points_m, std::span<const std::uint32_t> listed,
                      PrismCode* codes) {
    HWY_DYNAMIC_DISPATCH(find_codes)(prisms, points_m, listed, codes);
}

}  // namespace fitgate
#endif
