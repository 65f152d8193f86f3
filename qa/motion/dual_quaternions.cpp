#include "qa/motion/dual_quaternions.h"

namespace fitgate {

void skin_with_dual_quaternions(const Mesh& mesh, std::span<const Eigen::Matrix4f> palette,
                                std::span<const std::uint32_t> vertices, std::span<Vec3> points) {
    struct Screw {
        Vec4 real = Vec4::Zero();
        Vec4 dual = Vec4::Zero();
        Vec3 scale = Vec3::Zero();
    };
    std::vector<Screw> screws;
    for (const Eigen::Matrix4f& matrix : palette) {
        const Transform parts = decompose(Affine(matrix));
        const Vec3 half = parts.translation / 2;
        screws.push_back(
            {parts.rotation.coeffs(), (Quat(0, half.x(), half.y(), half.z()) * parts.rotation).coeffs(), parts.scale});
    }
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        const std::span<const Influence> influences = mesh.influences_of(vertices[i]);
        Vec3 linear = Vec3::Zero();
        Screw sum;
        for (const auto [joint, weight] : influences) {
            linear += weight * (palette[joint] * points[i].homogeneous()).head<3>();
            const float short_way = screws[joint].real.dot(screws[influences[0].joint].real) < 0 ? -weight : weight;
            sum.real += short_way * screws[joint].real;
            sum.dual += short_way * screws[joint].dual;
            sum.scale += weight * screws[joint].scale;
        }
        const Quat turn(sum.real.normalized());
        const Vec3 screwed =
            turn * sum.scale.cwiseProduct(points[i]) + 2 / sum.real.norm() * (Quat(sum.dual) * turn.conjugate()).vec();
        const std::size_t source =
            vertices[i] < mesh.source_vertices.size() ? mesh.source_vertices[vertices[i]] : vertices[i];
        const float share = source < mesh.dual_quaternion_shares.size() ? mesh.dual_quaternion_shares[source] : 0;
        points[i] = linear + share * (screwed - linear);
    }
}

}  // namespace fitgate
