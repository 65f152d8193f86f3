#include "qa/repair/mend/change.h"

#include "qa/analysis/views/silhouette.h"
#include "qa/motion/skinning.h"
#include "qa/raster/camera.h"
#include "qa/repair/mend/whole_skin.h"

namespace fitgate::repair {

void Change::add(const Change& other) {
    vertices += other.vertices;
    total_move_m += other.total_move_m;
    largest_move_m = std::max(largest_move_m, other.largest_move_m);
    edges += other.edges;
    strained_edges += other.strained_edges;
    reweighted_vertices += other.reweighted_vertices;
}

Change measure_change(const Character& before, const Character& after, std::size_t part) {
    constexpr float same_weight_within = 0.01F;
    const Mesh& old_mesh = before.parts[part].mesh;
    const Mesh& new_mesh = after.parts[part].mesh;
    const std::vector<Vec3> was_m = skin_mesh(old_mesh, rest_posture(before.skeleton));
    const std::vector<Vec3> now_m = skin_mesh(new_mesh, rest_posture(after.skeleton));
    Change change{was_m.size()};
    for (std::uint32_t vertex = 0; vertex < was_m.size(); ++vertex) {
        const double move_m = (now_m[vertex] - was_m[vertex]).norm();
        change.total_move_m += move_m;
        change.largest_move_m = std::max(change.largest_move_m, move_m);
        const BoneWeights shift =
            bone_weights(after.skeleton, new_mesh, vertex) - bone_weights(before.skeleton, old_mesh, vertex);
        if (!shift.isZero(same_weight_within)) ++change.reweighted_vertices;
    }
    for (const Triangle& triangle : old_mesh.triangles) {
        for (int side = 0; side < 3; ++side) {
            const double old_m = (was_m[triangle[side]] - was_m[triangle[(side + 1) % 3]]).norm();
            const double new_m = (now_m[triangle[side]] - now_m[triangle[(side + 1) % 3]]).norm();
            if (old_m == 0) continue;
            ++change.edges;
            if (std::abs(new_m - old_m) >= strained_share * old_m) ++change.strained_edges;
        }
    }
    return change;
}

double silhouette_iou(const Character& before, const Character& after) {
    constexpr int size_px = 1024;
    const Soup first = drawn_at_rest(before);
    const Soup second = drawn_at_rest(after);
    double least = 1;
    for (const Vec3& toward :
         {view_direction(0), view_direction(45), view_direction(90), view_direction(135), view_direction(0, 60)})
        least = std::min(least, match_silhouettes(first, second, toward, size_px).iou);
    return least;
}

}  // namespace fitgate::repair
