#include "qa/shells/shell.h"

#include <algorithm>
#include <map>
#include <tuple>

#include <fmt/format.h>

#include "qa/geometry/triangle.h"
#include "qa/model/error.h"
#include "qa/model/influences.h"
#include "qa/shells/cell_atlas.h"
#include "qa/shells/lift.h"
#include "qa/shells/outline.h"
#include "qa/shells/toe_box.h"

namespace fitgate::shell {
namespace {

int cells_for(const Recipe& recipe) {
    return recipe.regions.size() == 1 ? 1 : 2;
}

/// Makes the solid: the outside, a lining, and hems that turn in to the skin, so that nothing shows between the two.
class Sewing {
public:
    Sewing(const Pattern& pattern, const Recipe& recipe)
        : pattern_(pattern),
          recipe_(recipe),
          is_on_rim_(pattern.points.size(), false),
          normals_(pattern.points.size(), Vec3::Zero()) {
        mesh_.joints = pattern.joints;
        mesh_.morphs = pattern.morphs;
        mesh_.materials = {{.name = recipe.name, .double_sided = recipe.thickness_m == 0}};
    }

    Mesh sew(const std::optional<Box>& logo_m) && {
        const std::vector<Triangle> neighbours = pattern_.neighbours();
        std::vector<std::pair<const PatternFace*, int>> rim;
        for (std::size_t i = 0; i < neighbours.size(); ++i) {
            const PatternFace& face = pattern_.faces[i];
            if (!face.is_cloth) continue;
            const Vec3 area =
                area_vector({outside_m(face.points[0]), outside_m(face.points[1]), outside_m(face.points[2])});
            for (int side = 0; side < 3; ++side) {
                normals_[face.points[side]] += area;
                if (neighbours[i][side] != no_triangle && pattern_.faces[neighbours[i][side]].is_cloth) continue;
                rim.emplace_back(&face, side);
                is_on_rim_[face.points[side]] = is_on_rim_[face.points[(side + 1) % 3]] = true;
            }
        }
        for (const PatternFace& face : pattern_.faces) {
            if (!face.is_cloth) continue;
            add(face, {{{0, Side::outside}, {1, Side::outside}, {2, Side::outside}}});
            if (recipe_.thickness_m > 0) add(face, {{{0, Side::lining}, {2, Side::lining}, {1, Side::lining}}});
        }
        for (const auto& [face, from] : rim) {
            const int to = (from + 1) % 3;
            add(*face, {{{to, Side::outside}, {from, Side::outside}, {from, Side::hem}}});
            add(*face, {{{to, Side::outside}, {from, Side::hem}, {to, Side::hem}}});
        }
        return lay_out_in_cells(mesh_, regions_, cells_for(recipe_), logo_m);
    }

private:
    enum class Side { outside, lining, hem };

    Vec3 outside_m(std::uint32_t point) const { return pattern_.points[point].skin_m + pattern_.points[point].lift_m; }

    void add_vertex(std::uint32_t index, Side side, const Vec2& uv) {
        // A hem ends just inside the skin, so that no crack shows.
        constexpr float sunk_m = 0.0005F;
        const PatternPoint& point = pattern_.points[index];
        const float inner_m = is_on_rim_[index] ? -sunk_m : recipe_.offset_m - recipe_.thickness_m;
        mesh_.positions.emplace_back(point.skin_m +
                                     (side == Side::outside ? 1 : inner_m / recipe_.offset_m) * point.lift_m);
        const Vec3 normal = (normals_[index].isZero(0) ? point.lift_m : normals_[index]).normalized();
        mesh_.normals.emplace_back(side == Side::lining ? Vec3(-normal) : normal);
        if (pattern_.has_uvs) mesh_.uvs.push_back(uv);
        for (std::size_t i = 0; i < mesh_.morphs.size(); ++i) mesh_.morphs[i].offsets.push_back(point.morph_offsets[i]);
        std::vector<Influence> weights = point.weights;
        sort_heaviest_first(weights);
        append_influences(mesh_, std::span(weights).first(std::min(weights.size(), most_influences)));
    }

    void add(const PatternFace& face, const std::array<std::pair<int, Side>, 3>& corners) {
        Triangle& triangle = mesh_.triangles.emplace_back();
        for (int i = 0; i < 3; ++i) {
            const auto [corner, side] = corners[i];
            const Vec2& uv = face.uvs[corner];
            const auto [entry, is_new] =
                vertices_.try_emplace({face.points[corner], side, uv.x(), uv.y()}, mesh_.positions.size());
            if (is_new) add_vertex(face.points[corner], side, uv);
            triangle[i] = entry->second;
        }
        regions_.push_back(face.region);
    }

    const Pattern& pattern_;
    const Recipe& recipe_;
    std::vector<bool> is_on_rim_;
    std::vector<Vec3> normals_;
    Mesh mesh_;
    std::vector<std::uint32_t> regions_;
    std::map<std::tuple<std::uint32_t, Side, float, float>, std::uint32_t> vertices_;
};

std::optional<Box> logo_of(const Character& body, const Recipe& recipe) {
    if (!recipe.logo) return std::nullopt;
    const Box place_m = logo_place(body.skeleton);
    if (place_m.sizes().x() > 0) return place_m;
    throw InputError(
        fmt::format("{}: {} has no two upper arms side by side in X, between which a logo goes.\nName their bones like "
                    "upperarm_l and face the body to +Z, or leave out \"logo\".",
                    recipe.file, body.name));
}

segments::Hiding hiding_of(const Pattern& pattern) {
    const SegmentSet torso = pattern.segments_matching("torso");
    const SegmentSet upper_torso = pattern.segments_matching("torso_upper");
    SegmentSet bare = upper_torso;
    bool belly_is_bare = false;
    for (const PatternFace& face : pattern.faces) {
        if (face.is_cloth) continue;
        bare |= face.segments;
        belly_is_bare |= (face.segments & (torso | upper_torso)) == torso;
    }
    segments::Hiding hiding;
    for (std::size_t i = 0; i < pattern.segments.size(); ++i) {
        if ((bare >> i & 1U) == 0) hiding.hides.push_back(pattern.segments[i]);
    }
    hiding.swaps_in_upper_torso = upper_torso != 0 && (bare & torso) != 0 && !belly_is_bare;
    return hiding;
}

}  // namespace

Shell make_shell(const Character& body, const Recipe& recipe) {
    Pattern pattern(body);
    if (recipe.toe_box) box_in_toes(pattern, recipe.file);
    lift_off_skin(pattern, recipe.offset_m);
    lean_out_of_hip_fold(pattern, body.skeleton, recipe.offset_m);
    mark_out_cloth(pattern, recipe, body.skeleton);
    mark_out_regions(pattern, recipe, body.skeleton);
    Shell shell{Part{recipe.name,
                     recipe.name,
                     recipe.file,
                     Role::garment,
                     {Role::garment, recipe.layer, recipe.offset_m},
                     Sewing(pattern, recipe).sew(logo_of(body, recipe))},
                hiding_of(pattern)};
    shell.hiding.multi_region = recipe.regions.size() > 1;
    return shell;
}

Image shell_mask(const Recipe& recipe) {
    constexpr int size_px = 128;
    std::vector<Rgba> colours;
    for (std::size_t region = 0; region < recipe.regions.size(); ++region)
        colours.push_back(mask_colour(region, recipe.regions.size()));
    return paint_cells(colours, cells_for(recipe), size_px);
}

segments::Hiding common_hiding(segments::Hiding first, const segments::Hiding& second) {
    const auto covers_belly = [](const segments::Hiding& hiding) {
        return hiding.swaps_in_upper_torso || std::ranges::count(hiding.hides, "torso") > 0;
    };
    const bool both_cover_belly = covers_belly(first) && covers_belly(second);
    std::erase_if(first.hides,
                  [&](const std::string& segment) { return std::ranges::count(second.hides, segment) == 0; });
    first.swaps_in_upper_torso = both_cover_belly && std::ranges::count(first.hides, "torso") == 0;
    return first;
}

}  // namespace fitgate::shell
