#include "qa/analysis/reuse/steady_cells.h"

#include <algorithm>

namespace fitgate {
namespace {

/// Exporters bake a still joint with noise in the last digits. At arm's length this is a few thousandths of a mm.
constexpr float still_within = 2e-6F;

bool is_still(const Channel<Vec3>& channel) {
    return std::all_of(channel.values.begin(), channel.values.end(),
                       [&](const Vec3& value) { return (value - channel.values[0]).isZero(still_within); }) &&
           (channel.empty() || channel.interpolation != Interpolation::cubic);
}

bool is_still(const Channel<Quat>& channel) {
    return std::all_of(
               channel.values.begin(), channel.values.end(),
               [&](const Quat& value) { return (value.coeffs() - channel.values[0].coeffs()).isZero(still_within); }) &&
           (channel.empty() || channel.interpolation != Interpolation::cubic);
}

/// For each bone, the topmost one that it is rigid with; `no_bone` under a scale that changes.
std::vector<BoneIndex> rigid_groups(const Skeleton& skeleton, const Clip& clip) {
    std::vector<bool> moves(skeleton.bones.size(), false);
    std::vector<bool> stretches(skeleton.bones.size(), false);
    for (const Track& track : clip.tracks) {
        moves[track.bone] = moves[track.bone] || !is_still(track.translation) || !is_still(track.rotation);
        stretches[track.bone] = stretches[track.bone] || !is_still(track.scale) || !is_still(track.compensation);
    }
    for (const Constraint& constraint : skeleton.constraints) moves[constraint.bone] = true;
    std::vector<BoneIndex> groups(skeleton.bones.size());
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        const BoneIndex parent = skeleton[bone].parent;
        const bool is_stretched = stretches[bone] || (parent != no_bone && groups[parent] == no_bone);
        groups[bone] = is_stretched ? no_bone : moves[bone] || parent == no_bone ? bone : groups[parent];
    }
    return groups;
}

/// For each point of a part, the one group that carries it, or `no_bone`.
std::vector<BoneIndex> point_groups(const Mesh& mesh, const Surface& surface, std::span<const BoneIndex> bone_groups,
                                    const Clip& clip) {
    std::vector<BoneIndex> groups(surface.vertices.size(), no_bone);
    if (!mesh.morphs.empty() && !clip.morph_tracks.empty()) return groups;
    const auto group_of = [&](const Influence& influence) { return bone_groups[mesh.joints[influence.joint].bone]; };
    for (std::size_t point = 0; point < groups.size(); ++point) {
        const std::span<const Influence> influences = mesh.influences_of(surface.vertices[point]);
        const auto is_with_first = [&](const Influence& influence) {
            return group_of(influence) == group_of(influences[0]);
        };
        if (std::all_of(influences.begin(), influences.end(), is_with_first)) groups[point] = group_of(influences[0]);
    }
    return groups;
}

std::vector<bool> find_steady_sentinels(const Fitting& fitting, const Cover& cover,
                                        std::span<const BoneIndex> inner_groups,
                                        std::span<const BoneIndex> outer_groups) {
    std::vector<bool> is_steady;
    for (std::uint32_t sentinel = 0; sentinel < cover.sentinels.size(); ++sentinel) {
        const Triangle& triangle = fitting.surfaces[cover.inner].triangles[cover.sentinels[sentinel].triangle];
        const BoneIndex group = inner_groups[triangle[0]];
        if (group == no_bone || inner_groups[triangle[1]] != group || inner_groups[triangle[2]] != group) continue;
        if (!cover.neighbourhoods.all_points(sentinel,
                                             [&](std::uint32_t point) { return outer_groups[point] == group; }))
            continue;
        is_steady.resize(cover.sentinels.size(), false);
        is_steady[sentinel] = true;
    }
    return is_steady;
}

}  // namespace

SteadyCells::SteadyCells(const Fitting& fitting, const Clip& clip)
    : fitting_(fitting),
      clip_(clip),
      bone_groups_(rigid_groups(fitting.character.skeleton, clip)),
      first_posture_(sample_posture(fitting.character.skeleton, clip, frame_times(clip, fps_of_keys).front())),
      searched_(fitting.covers.size()),
      covers_(fitting.covers.size()) {}

KnownCells SteadyCells::search(const Cover& cover) const {
    const auto groups_of = [&](PartIndex part) {
        return point_groups(fitting_.part(part).mesh, fitting_.surfaces[part], bone_groups_, clip_);
    };
    KnownCells steady{find_steady_sentinels(fitting_, cover, groups_of(cover.inner), groups_of(cover.outer)), {}};
    // A few steady triangles do not repay a search of the whole cover.
    const auto count = static_cast<std::size_t>(std::count(steady.is_known.begin(), steady.is_known.end(), true));
    if (8 * count < cover.sentinels.size()) return {};
    Frame first(fitting_);
    first.pose(first_posture_);
    steady.cells = PosedCover(first, cover).outside_cells(Search::quick);
    std::erase_if(steady.cells, [&](const Cell& cell) { return !steady.is_known[cover.sentinel_of[cell.triangle]]; });
    return steady;
}

const KnownCells& SteadyCells::of(const Cover& cover) const {
    const std::size_t index = &cover - fitting_.covers.data();
    std::call_once(searched_[index], [&] { covers_[index] = search(cover); });
    return covers_[index];
}

}  // namespace fitgate
