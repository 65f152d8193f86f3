#pragma once

#include <memory>
#include <span>

#include "qa/model/math.h"

namespace fitgate::repair {

/// Holds a point's value to that of another point, or of a place on a triangle.
struct Link {
    std::uint32_t point;
    Triangle others;
    Vec3 shares;      ///< They add up to 1, or are zero to hold the value at 0.
    float stiffness;  ///< Per mm²: one over the square of the distance that it spans.
};

/// One row per point.
using PointValues = Eigen::MatrixXd;

/// The factorised sum of the links' energy and of `holds`, a stiffness that draws each point's value to a target.
class SmoothField {
public:
    /// Every hold must be positive.
    SmoothField(std::span<const Link> links, const Eigen::VectorXd& holds);
    ~SmoothField();
    SmoothField(const SmoothField&) = delete;
    SmoothField& operator=(const SmoothField&) = delete;

    /// The field that balances these forces. Targets times holds give the smooth field nearest to the targets.
    PointValues solve(const PointValues& forces) const;

    /// Half the gradient of the links' energy alone.
    PointValues link_forces(const PointValues& field) const;

private:
    struct Matrices;
    std::unique_ptr<Matrices> matrices_;
};

}  // namespace fitgate::repair
