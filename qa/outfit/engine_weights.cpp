#include "qa/outfit/engine_weights.h"

#include <fmt/format.h>

#include "qa/model/influences.h"

namespace fitgate {
namespace {

void keep_mesh_influences(Mesh& mesh, std::size_t count) {
    Mesh kept;
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        const std::span<const Influence> all = mesh.influences_of(vertex);
        if (all.size() > count) {
            append_influences(kept, all.first(count));
        } else {
            kept.influences.insert(kept.influences.end(), all.begin(), all.end());
            kept.influence_starts.push_back(static_cast<std::uint32_t>(kept.influences.size()));
        }
    }
    mesh.influences = std::move(kept.influences);
    mesh.influence_starts = std::move(kept.influence_starts);
    mesh.dual_quaternion_shares.clear();
}

}  // namespace

void keep_influences(Character& character, int count) {
    for (Part& part : character.parts) keep_mesh_influences(part.mesh, count);
}

EngineDifference::EngineDifference(const Character& character) {
    for (const Part& part : character.parts) {
        const bool is_linear = part.mesh.dual_quaternion_shares.empty();
        std::vector<std::uint32_t> vertices;
        for (std::uint32_t vertex = 0; vertex < part.mesh.positions.size(); ++vertex) {
            const std::span<const Influence> influences = part.mesh.influences_of(vertex);
            if (influences.size() <= (is_linear ? most_influences : 1)) continue;
            vertices.push_back(vertex);
            most_weights_ = std::max(most_weights_, influences.size());
            float dropped = 0;
            for (std::size_t i = most_influences; i < influences.size(); ++i) dropped += influences[i].weight;
            most_dropped_ = std::max(most_dropped_, dropped);
        }
        if (vertices.empty()) continue;
        has_dual_quaternions_ = has_dual_quaternions_ || !is_linear;
        keep_mesh_influences(meshes_.emplace_back(Twins{&part, part.mesh, std::move(vertices)}).engines,
                             most_influences);
    }
}

void EngineDifference::look_at(const Posture& posture, const std::string& clip) {
    for (const Twins& twins : meshes_) {
        std::vector<Vec3> as_saved(twins.vertices.size());
        std::vector<Vec3> in_engine(twins.vertices.size());
        skin_vertices(twins.part->mesh, posture, twins.vertices, as_saved);
        skin_vertices(twins.engines, posture, twins.vertices, in_engine);
        float furthest_m = 0;
        for (std::size_t i = 0; i < as_saved.size(); ++i)
            furthest_m = std::max(furthest_m, (as_saved[i] - in_engine[i]).norm());
        if (furthest_m <= furthest_m_) continue;
        furthest_m_ = furthest_m;
        furthest_where_ = fmt::format("{} by {:.1f} mm in {}", twins.part->name, furthest_m * mm_per_m, clip);
    }
}

std::string EngineDifference::note(bool has_clips) const {
    constexpr float noticeable_m = 0.001F;
    // On a limb of 10 cm that turns by a radian, this much weight is that millimetre.
    constexpr float noticeable_weight = 0.01F;
    const bool is_seen = furthest_m_ > noticeable_m;
    if (!is_seen && (has_clips || (most_dropped_ <= noticeable_weight && !has_dual_quaternions_))) return {};
    return fmt::format(
        "Skinning is as saved, with up to {} weights on a vertex{}. An engine that blends four linearly would {}; "
        "--influences 4 poses it so.",
        most_weights_, has_dual_quaternions_ ? " and dual quaternions" : "",
        is_seen ? "move " + furthest_where_ : "differ in motion");
}

}  // namespace fitgate
