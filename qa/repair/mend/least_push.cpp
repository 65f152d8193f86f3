// Preconditioned nonlinear conjugate gradients on a convex energy: moves, links, and a one-sided Huber penalty for
// each demand.

#include "qa/repair/mend/least_push.h"

#include <algorithm>
#include <utility>

namespace fitgate::repair {
namespace {

/// A push fades over about this distance.
constexpr double fade_mm = 30;
constexpr double inertia = 1 / (fade_mm * fade_mm);
constexpr double greatest_shortfall_mm = 3;

double force_of(const Demand& demand, double shortfall_mm) {
    return demand.stiffness * std::clamp(shortfall_mm, 0.0, greatest_shortfall_mm);
}

/// Demands that are nearly in force stiffen their points. They do so along one axis only, and only some at a time.
Eigen::VectorXd likely_holds(std::span<const Demand> demands, std::span<const double> shortfalls_mm,
                             Eigen::Index point_count) {
    constexpr double nearly_mm = 0.5;
    constexpr double felt_share = 0.05;
    Eigen::VectorXd holds = Eigen::VectorXd::Constant(point_count, inertia);
    for (std::size_t i = 0; i < demands.size(); ++i) {
        if (shortfalls_mm[i] < -nearly_mm) continue;
        for (std::size_t corner = 0; corner < demands[i].points.size(); ++corner)
            holds[demands[i].points[corner]] += felt_share * demands[i].stiffness * demands[i].slopes[corner].norm();
    }
    return holds;
}

/// Where `slope(step)`, which rises with the step and is negative at 0, crosses zero.
template <class Slope>
double step_to_minimum(Slope slope) {
    constexpr int halvings = 8;
    double low = 0;
    double high = 0.125;
    while (slope(high) < 0 && high < 1e6) low = std::exchange(high, 2 * high);
    for (int i = 0; i < halvings; ++i) (slope((low + high) / 2) < 0 ? low : high) = (low + high) / 2;
    return (low + high) / 2;
}

}  // namespace

double Demand::widening_mm(const PointValues& moves_mm) const {
    double sum = 0;
    for (std::size_t corner = 0; corner < points.size(); ++corner) {
        for (int axis = 0; axis < 3; ++axis) sum += slopes[corner][axis] * moves_mm(points[corner], axis);
    }
    return sum;
}

void find_least_push(std::span<const Link> links, std::span<const Demand> demands, PointValues& moves_mm) {
    constexpr int most_steps = 40;
    constexpr double settled_mm = 0.002;
    std::vector<double> shortfalls_mm;
    shortfalls_mm.reserve(demands.size());
    for (const Demand& demand : demands) shortfalls_mm.push_back(demand.wanted_mm - demand.widening_mm(moves_mm));
    const SmoothField field(links, likely_holds(demands, shortfalls_mm, moves_mm.rows()));
    const auto dot = [](const PointValues& a, const PointValues& b) { return a.cwiseProduct(b).sum(); };

    PointValues elastic = field.link_forces(moves_mm) + inertia * moves_mm;
    PointValues direction = PointValues::Zero(moves_mm.rows(), 3);
    PointValues last_forces = direction;
    double last_progress = 1;
    std::vector<double> rates(demands.size());
    for (int count = 0; count < most_steps; ++count) {
        PointValues forces = -elastic;
        for (std::size_t i = 0; i < demands.size(); ++i) {
            const double force = force_of(demands[i], shortfalls_mm[i]);
            for (std::size_t corner = 0; force > 0 && corner < demands[i].points.size(); ++corner)
                forces.row(demands[i].points[corner]) += force * demands[i].slopes[corner].cast<double>().transpose();
        }
        const PointValues downhill = field.solve(forces);
        const double progress = dot(downhill, forces);
        if (!(progress > 0)) return;
        direction = downhill + std::max((progress - dot(downhill, last_forces)) / last_progress, 0.0) * direction;
        if (dot(direction, forces) <= 0) direction = downhill;
        last_forces = std::move(forces);
        last_progress = progress;

        const PointValues elastic_rate = field.link_forces(direction) + inertia * direction;
        for (std::size_t i = 0; i < demands.size(); ++i) rates[i] = demands[i].widening_mm(direction);
        const double slope_at_start = dot(direction, elastic);
        const double curvature = dot(direction, elastic_rate);
        const double step = step_to_minimum([&](double tried) {
            double slope = slope_at_start + tried * curvature;
            for (std::size_t i = 0; i < demands.size(); ++i)
                slope -= rates[i] * force_of(demands[i], shortfalls_mm[i] - tried * rates[i]);
            return slope;
        });
        moves_mm += step * direction;
        elastic += step * elastic_rate;
        for (std::size_t i = 0; i < demands.size(); ++i) shortfalls_mm[i] -= step * rates[i];
        if (step * direction.cwiseAbs().maxCoeff() < settled_mm) return;
    }
}

}  // namespace fitgate::repair
