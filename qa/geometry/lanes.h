#pragma once

#include "qa/model/math.h"

/// Inlines all that a function calls. Left alone, GCC keeps even three-float expressions as calls.
/// Where the loader can choose, it also makes an AVX2 copy, which rounds exactly as the plain one does.
#if defined(__GNUC__) && !defined(__clang__) && defined(__x86_64__) && defined(__GLIBC__) && \
    !defined(__SANITIZE_THREAD__)
#define FITGATE_HOT_LOOP __attribute__((flatten, target_clones("avx2", "default")))
#elif defined(__GNUC__)
#define FITGATE_HOT_LOOP __attribute__((flatten))
#else
#define FITGATE_HOT_LOOP
#endif

namespace fitgate {

/// Four floats in one SIMD register. A point takes the first three.
using Lanes = Eigen::Array4f;

inline constexpr unsigned all_lanes = 0xFU;

// Eigen gathers scalars through memory, and loading a vector just after storing its parts stalls the CPU.
// These stay in registers.
#ifdef EIGEN_VECTORIZE_SSE2

EIGEN_ALWAYS_INLINE Lanes from_register(__m128 value) {
    Lanes lanes;
    _mm_store_ps(lanes.data(), value);
    return lanes;
}

EIGEN_ALWAYS_INLINE Lanes make_lanes(float a, float b, float c, float d) {
    return from_register(_mm_setr_ps(a, b, c, d));
}

/// Lanes `A` and `B` of `first`, then lanes `C` and `D` of `second`.
template <int A, int B, int C, int D>
EIGEN_ALWAYS_INLINE Lanes shuffle(const Lanes& first, const Lanes& second) {
    return from_register(
        _mm_shuffle_ps(_mm_load_ps(first.data()), _mm_load_ps(second.data()), _MM_SHUFFLE(D, C, B, A)));
}

/// Eigen's own square root is an approximation, which differs between makers of CPUs.
EIGEN_ALWAYS_INLINE Lanes exact_sqrt(const Lanes& values) {
    return from_register(_mm_sqrt_ps(_mm_load_ps(values.data())));
}

/// One bit per lane.
EIGEN_ALWAYS_INLINE unsigned lanes_at_most(const Lanes& values, const Lanes& limits) {
    return _mm_movemask_ps(_mm_cmple_ps(_mm_load_ps(values.data()), _mm_load_ps(limits.data())));
}

EIGEN_ALWAYS_INLINE unsigned sign_bits(const Lanes& values) {
    return _mm_movemask_ps(_mm_load_ps(values.data()));
}

/// Quicker than `to_lanes` for a point in an array, and slower for one that was just worked out.
EIGEN_ALWAYS_INLINE Lanes load_lanes(const Vec3& point) {
    const __m128i xy = _mm_loadl_epi64(reinterpret_cast<const __m128i*>(point.data()));
    return from_register(_mm_movelh_ps(_mm_castsi128_ps(xy), _mm_load_ss(point.data() + 2)));
}

EIGEN_ALWAYS_INLINE void store_lanes(const Lanes& lanes, Vec3& point) {
    const __m128 values = _mm_load_ps(lanes.data());
    _mm_storel_epi64(reinterpret_cast<__m128i*>(point.data()), _mm_castps_si128(values));
    _mm_store_ss(point.data() + 2, _mm_movehl_ps(values, values));
}

#else

inline unsigned sign_bits(const Lanes& values) {
    unsigned bits = 0;
    for (int lane = 0; lane < 4; ++lane) bits |= (std::signbit(values[lane]) ? 1U : 0U) << lane;
    return bits;
}

inline Lanes load_lanes(const Vec3& point) {
    return {point.x(), point.y(), point.z(), 0};
}

inline void store_lanes(const Lanes& lanes, Vec3& point) {
    point = lanes.head<3>();
}

inline Lanes make_lanes(float a, float b, float c, float d) {
    return {a, b, c, d};
}

template <int A, int B, int C, int D>
Lanes shuffle(const Lanes& first, const Lanes& second) {
    return {first[A], first[B], second[C], second[D]};
}

inline Lanes exact_sqrt(const Lanes& values) {
    return values.sqrt();
}

inline unsigned lanes_at_most(const Lanes& values, const Lanes& limits) {
    unsigned bits = 0;
    for (int lane = 0; lane < 4; ++lane) bits |= (values[lane] <= limits[lane] ? 1U : 0U) << lane;
    return bits;
}

#endif

EIGEN_ALWAYS_INLINE Lanes to_lanes(const Vec3& point) {
    return make_lanes(point.x(), point.y(), point.z(), 0);
}

/// One lane in all four.
template <int Lane>
EIGEN_ALWAYS_INLINE Lanes spread(const Lanes& lanes) {
    return shuffle<Lane, Lane, Lane, Lane>(lanes, lanes);
}

EIGEN_ALWAYS_INLINE Lanes cross_lanes(const Lanes& a, const Lanes& b) {
    const Lanes turned = a * shuffle<1, 2, 0, 3>(b, b) - shuffle<1, 2, 0, 3>(a, a) * b;
    return shuffle<1, 2, 0, 3>(turned, turned);
}

/// The sums of the first three lanes of `a`, `b` and `c`, then that of `c` again.
EIGEN_ALWAYS_INLINE Lanes sums_of(const Lanes& a, const Lanes& b, const Lanes& c) {
    const Lanes xy = shuffle<0, 1, 0, 1>(a, b);
    return shuffle<0, 2, 0, 0>(xy, c) + shuffle<1, 3, 1, 1>(xy, c) + shuffle<0, 2, 2, 2>(shuffle<2, 2, 2, 2>(a, b), c);
}

/// A triangle's corners, one register each.
using LaneCorners = std::array<Lanes, 3>;

EIGEN_ALWAYS_INLINE LaneCorners to_lanes(const Corners& corners) {
    return {to_lanes(corners[0]), to_lanes(corners[1]), to_lanes(corners[2])};
}

/// Whether the second triangle has corners on both sides of the first one's plane, or on it.
EIGEN_ALWAYS_INLINE bool straddles_plane(const LaneCorners& plane, const LaneCorners& other) {
    const Lanes normal = cross_lanes(plane[1] - plane[0], plane[2] - plane[0]);
    const Lanes heights =
        sums_of(normal * (other[0] - plane[0]), normal * (other[1] - plane[0]), normal * (other[2] - plane[0]));
    return lanes_at_most(heights, Lanes::Zero()) * lanes_at_most(Lanes::Zero(), heights) != 0;
}

}  // namespace fitgate
