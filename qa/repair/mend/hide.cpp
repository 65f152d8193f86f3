#include "qa/repair/mend/hide.h"

#include <algorithm>

#include "qa/geometry/point_grid.h"

namespace fitgate::repair {
namespace {

/// A triangle of an inner part.
struct InnerFace {
    PartIndex part;
    std::uint32_t triangle;
    Corners rest_m;
    FaceExposure exposure;
    /// Its `rim_places`, numbered so that neighbours share them, across seams and segments too.
    std::array<std::uint32_t, 6> places;
    bool must_stay = false;
};

std::vector<InnerFace> list_faces(const Fitting& fitting, const Watch& watch) {
    constexpr float same_place_m = 1e-4F;
    std::vector<InnerFace> faces;
    PointGrid grid(rim_places.size() * fitting.number_count(), same_place_m);
    std::uint32_t next_place = 0;
    for (const PartIndex part : watch.inners) {
        const Surface& surface = fitting.surfaces[part];
        for (std::uint32_t triangle = 0; triangle < surface.triangles.size(); ++triangle) {
            InnerFace face{part,
                           triangle,
                           corners_of(surface.rest_m, surface.triangles[triangle]),
                           watch.exposures[part][surface.faces[triangle]],
                           {}};
            for (std::size_t i = 0; i < rim_places.size(); ++i)
                face.places[i] = grid.find_or_add(point_on(face.rest_m, rim_places[i]), next_place++);
            face.must_stay = face.exposure.is_bare;
            faces.push_back(face);
        }
    }
    return faces;
}

/// Faces that share a place that `joins` accepts are in one set. Places come first in the sets, and then the faces.
template <class Joins>
DisjointSets join_faces(std::span<const InnerFace> faces, Joins joins) {
    const std::size_t place_count = rim_places.size() * faces.size();
    DisjointSets sets(place_count + faces.size());
    for (std::uint32_t i = 0; i < faces.size(); ++i) {
        for (const std::uint32_t place : faces[i].places) {
            if (joins(faces[i], place)) sets.unite(place, place_count + i);
        }
    }
    return sets;
}

/// For each face, whether one in its set is marked.
template <class IsMarked>
std::vector<bool> spread_marks(std::span<const InnerFace> faces, DisjointSets sets, IsMarked is_marked) {
    const std::size_t place_count = rim_places.size() * faces.size();
    std::vector<bool> set_is_marked(place_count + faces.size(), false);
    for (std::uint32_t i = 0; i < faces.size(); ++i) {
        if (is_marked(faces[i])) set_is_marked[sets.find(place_count + i)] = true;
    }
    std::vector<bool> marks(faces.size());
    for (std::uint32_t i = 0; i < faces.size(); ++i) marks[i] = set_is_marked[sets.find(place_count + i)];
    return marks;
}

void keep_margin(std::span<InnerFace> faces, float margin_m) {
    constexpr float touching_m = 1e-5F;
    Soup bare;
    for (const InnerFace& face : faces) {
        if (face.exposure.is_bare) bare.add(face.rest_m, std::array<Triangle, 1>{{{0, 1, 2}}});
    }
    bare.build_tree();
    for (InnerFace& face : faces) {
        face.must_stay = face.must_stay || std::any_of(face.rest_m.begin(), face.rest_m.end(), [&](const Vec3& corner) {
                             return static_cast<bool>(bare.shape().nearest(corner, margin_m + touching_m));
                         });
    }
}

/// A real gap is there at rest, or widens from one. An island that was only glimpsed in motion is a fold of the skin
/// that has come through, and to draw it would have the cloth wrap it.
void let_islands_go(std::span<InnerFace> faces) {
    const std::vector<bool> is_real =
        spread_marks(faces, join_faces(faces, [](const InnerFace& face, std::uint32_t) { return face.must_stay; }),
                     [](const InnerFace& face) { return face.exposure.is_surely_bare; });
    for (std::size_t i = 0; i < faces.size(); ++i) faces[i].must_stay = is_real[i];
}

/// Skin that ended outside the cloth would be a rim to look in under, so a patch goes whole or not at all.
void keep_patches_whole(std::span<InnerFace> faces) {
    std::vector<bool> is_proud(rim_places.size() * faces.size(), false);
    for (const InnerFace& face : faces) {
        for (std::size_t i = 0; i < rim_places.size(); ++i) {
            if ((face.exposure.proud_places >> i & 1U) != 0) is_proud[face.places[i]] = true;
        }
    }
    const std::vector<bool> stays =
        spread_marks(faces, join_faces(faces, [&](const InnerFace&, std::uint32_t place) { return is_proud[place]; }),
                     [](const InnerFace& face) { return face.must_stay; });
    for (std::size_t i = 0; i < faces.size(); ++i) faces[i].must_stay = stays[i];
}

/// The inside of a mouth and the back of an eye never show either, but no garment is the reason.
void keep_what_no_cloth_hides(const Fitting& fitting, const Watch& watch, std::span<InnerFace> faces) {
    static constexpr float close_m = 0.04F;
    const auto is_under_cloth = [&](const InnerFace& face) {
        if (face.triangle >= fitting.surfaces[face.part].wall_size) return false;
        const std::uint32_t tile = fitting.surfaces[face.part].tile_starts[face.triangle];
        return std::any_of(fitting.covers.begin(), fitting.covers.end(), [&](const Cover& cover) {
            return cover.inner == face.part && std::ranges::count(watch.outers, cover.outer) > 0 &&
                   !cover.anchors.empty() && cover.anchors[tile].covers() &&
                   cover.anchors[tile].spot.distance_m < close_m;
        });
    };
    const std::vector<bool> is_clothed = spread_marks(
        faces, join_faces(faces, [](const InnerFace& face, std::uint32_t) { return !face.must_stay; }), is_under_cloth);
    for (std::size_t i = 0; i < faces.size(); ++i) faces[i].must_stay = faces[i].must_stay || !is_clothed[i];
}

/// The gates drop flat and repeated faces. They go where all their vertices belong to faces that go.
void hide_dropped_faces(const Mesh& mesh, const Surface& surface, std::vector<bool>& is_hidden) {
    std::vector<bool> is_listed(mesh.triangles.size(), false);
    std::vector<bool> is_in_use(mesh.positions.size(), false);
    std::vector<bool> is_freed(mesh.positions.size(), false);
    for (const std::uint32_t face : surface.faces) {
        is_listed[face] = true;
        for (const std::uint32_t vertex : mesh.triangles[face]) (is_hidden[face] ? is_freed : is_in_use)[vertex] = true;
    }
    const bool all_go = std::find(is_in_use.begin(), is_in_use.end(), true) == is_in_use.end();
    for (std::size_t face = 0; face < mesh.triangles.size(); ++face) {
        if (is_listed[face]) continue;
        is_hidden[face] =
            all_go || std::all_of(mesh.triangles[face].begin(), mesh.triangles[face].end(),
                                  [&](std::uint32_t vertex) { return is_freed[vertex] && !is_in_use[vertex]; });
    }
}

}  // namespace

HiddenFaces find_hidden_faces(const Fitting& fitting, const Watch& watch, const HideRules& rules) {
    std::vector<InnerFace> faces = list_faces(fitting, watch);
    keep_margin(faces, rules.margin_m);
    let_islands_go(faces);
    if (rules.keeps_patches_whole) keep_patches_whole(faces);
    keep_what_no_cloth_hides(fitting, watch, faces);

    HiddenFaces hidden(fitting.surfaces.size());
    for (const InnerFace& face : faces) {
        if (face.must_stay) continue;
        hidden[face.part].resize(fitting.part(face.part).mesh.triangles.size(), false);
        hidden[face.part][fitting.surfaces[face.part].faces[face.triangle]] = true;
    }
    for (PartIndex part = 0; part < fitting.part_count(); ++part) {
        if (!hidden[part].empty()) hide_dropped_faces(fitting.part(part).mesh, fitting.surfaces[part], hidden[part]);
    }
    return hidden;
}

}  // namespace fitgate::repair
