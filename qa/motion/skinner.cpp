#include "qa/motion/skinner.h"

#include <algorithm>

#include "qa/geometry/triangle.h"

namespace fitgate {

Skinner::Skinner(const Mesh& mesh, std::span<const std::uint32_t> vertices)
    : mesh_(&mesh), vertices_(vertices.begin(), vertices.end()) {
    for (std::uint32_t place = 0; place < vertices.size(); ++place)
        packed_.push_back({mesh.positions[vertices[place]], place});
    const auto influences_of = [&](const Packed& vertex) { return mesh.influences_of(vertices[vertex.place]); };
    std::stable_sort(packed_.begin(), packed_.end(), [&](const Packed& a, const Packed& b) {
        return influences_of(a).size() < influences_of(b).size();
    });
    constexpr std::uint32_t unused = ~0U;
    std::vector<std::uint32_t> place_of_joint(mesh.joints.size(), unused);
    for (const Packed& vertex : packed_) {
        if (runs_.empty() || runs_.back().influence_count != influences_of(vertex).size())
            runs_.push_back({influences_of(vertex).size(), 0});
        ++runs_.back().vertex_count;
        for (const auto [joint, weight] : influences_of(vertex)) {
            if (place_of_joint[joint] == unused) {
                place_of_joint[joint] = static_cast<std::uint32_t>(used_joints_.size());
                used_joints_.push_back(joint);
            }
            influences_.push_back({place_of_joint[joint], weight});
        }
    }
}

FITGATE_HOT_LOOP void Skinner::skin(const Posture& posture, std::span<Vec3> posed) const {
    const auto is_in_play = [&](const MorphTarget& morph) { return weight_of(morph, posture.morphs) != 0; };
    if (!mesh_->dual_quaternion_shares.empty() || std::any_of(mesh_->morphs.begin(), mesh_->morphs.end(), is_in_play))
        return skin_vertices(*mesh_, posture, vertices_, posed);

    std::vector<Eigen::Array44f> palette;
    palette.reserve(used_joints_.size());
    for (const std::uint32_t joint : used_joints_)
        palette.emplace_back((posture.world[mesh_->joints[joint].bone] * mesh_->joints[joint].inverse_bind).matrix());

    const Eigen::Array44f* const matrices = palette.data();
    const Packed* vertex = packed_.data();
    const Influence* influence = influences_.data();
    for (const auto [influence_count, vertex_count] : runs_) {
        for (const Packed* const end = vertex + vertex_count; vertex != end; ++vertex) {
            const Lanes x = Lanes::Constant(vertex->position.x());
            const Lanes y = Lanes::Constant(vertex->position.y());
            const Lanes z = Lanes::Constant(vertex->position.z());
            Lanes sum = Lanes::Zero();
            for (const Influence* const last = influence + influence_count; influence != last; ++influence) {
                const Eigen::Array44f& to_world = matrices[influence->joint];
                sum += influence->weight *
                       (to_world.col(0) * x + to_world.col(1) * y + to_world.col(2) * z + to_world.col(3));
            }
            store_lanes(sum, posed[vertex->place]);
        }
    }
}

}  // namespace fitgate
