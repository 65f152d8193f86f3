#include "qa/repair/mend/smooth_field.h"

#include <stdexcept>
#include <vector>

#include <Eigen/SparseCholesky>

namespace fitgate::repair {

struct SmoothField::Matrices {
    Eigen::SparseMatrix<double> links;
    Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>> factors;
};

SmoothField::SmoothField(std::span<const Link> links, const Eigen::VectorXd& holds)
    : matrices_(std::make_unique<Matrices>()) {
    const auto count = static_cast<int>(holds.size());
    std::vector<Eigen::Triplet<double>> entries;
    entries.reserve(count + 8 * links.size());
    for (int point = 0; point < count; ++point) entries.emplace_back(point, point, 0);
    for (const Link& link : links) {
        const std::array points{link.point, link.others[0], link.others[1], link.others[2]};
        const Eigen::Vector4d shares(-1, link.shares[0], link.shares[1], link.shares[2]);
        for (int row = 0; row < 4; ++row) {
            for (int column = 0; column < 4; ++column) {
                const double value = link.stiffness * shares[row] * shares[column];
                if (value != 0) entries.emplace_back(points[row], points[column], value);
            }
        }
    }
    matrices_->links.resize(count, count);
    matrices_->links.setFromTriplets(entries.begin(), entries.end());
    Eigen::SparseMatrix<double> whole = matrices_->links;
    for (int point = 0; point < count; ++point) whole.coeffRef(point, point) += holds[point];
    matrices_->factors.compute(whole);
    if (matrices_->factors.info() != Eigen::Success) throw std::runtime_error("a garment's equations have no solution");
}

SmoothField::~SmoothField() = default;

PointValues SmoothField::solve(const PointValues& forces) const {
    return matrices_->factors.solve(forces);
}

PointValues SmoothField::link_forces(const PointValues& field) const {
    return matrices_->links * field;
}

}  // namespace fitgate::repair
