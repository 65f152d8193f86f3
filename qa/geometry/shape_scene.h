#pragma once

#include "qa/geometry/blockers.h"
#include "qa/geometry/shape.h"

namespace fitgate {

struct RayHit {
    std::uint32_t triangle = no_triangle;
    float distance_m = 1e18F;
};

std::vector<std::uint32_t> triangles_of(std::span<const RayHit> hits);

/// Rays against shapes that have their trees already. A frame needs a few hundred rays, in a few folds, and Embree
/// would take longer to refit than these take to trace.
class ShapeScene final : public Blockers {
public:
    void clear();

    /// Its triangles are numbered from `first_number`. It must outlast its use here.
    void add(const Shape& shape, std::uint32_t first_number);

    std::vector<bool> escapes(std::span<const Ray> rays) const override;
    std::vector<std::uint32_t> first_hits(std::span<const Ray> rays) const override;

    /// Of two equally near triangles, the one with the lower number is hit.
    std::vector<RayHit> nearest_hits(std::span<const Ray> rays) const;

    /// A triangle of a shape, by the order in which the shapes were added.
    struct Witness {
        std::uint32_t shape = 0;
        std::uint32_t triangle = no_triangle;
    };

    // These two add this scene to the answers of another.
    /// A ray tries its witness first, if it has one, and is given a new one. The answers are the same with any.
    void block(std::span<const Ray> rays, std::vector<bool>& clear, std::span<Witness> witnesses = {}) const;
    void shorten(std::span<const Ray> rays, std::span<RayHit> hits) const;

private:
    struct Member {
        Shape shape;
        std::uint32_t first_number;
    };

    /// Calls `visit(member, triangle, distance)`, which returns the reach from then on.
    template <class Visit>
    void trace(const Ray& ray, float reach_m, const Member* likeliest, Visit visit) const;

    std::vector<Member> members_;
    std::vector<FourBoxes> bounds_;
};

}  // namespace fitgate
