#include "qa/analysis/rest/fitting.h"

#include <algorithm>

#include "qa/analysis/rest/layer_order.h"
#include "qa/analysis/rest/stack.h"
#include "qa/geometry/parallel.h"
#include "qa/model/gather.h"

namespace fitgate {
namespace {

float find_floor_m(const Skeleton& skeleton, std::span<const Surface> surfaces) {
    Box figure;
    for (const Surface& surface : surfaces) figure.extend(surface.rest_tree.bounds());
    const std::vector<Affine> world = rest_world_transforms(skeleton);
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (skeleton[bone].is_joint) figure.extend(world[bone].translation());
    }
    return figure.min().y();
}

}  // namespace

Fitting::Fitting(const Character& dressed, KnownParts* known)
    : character(dressed), tolerances{figure_size(figure_span_m(dressed))}, landmarks(find_landmarks(dressed)) {
    const auto is_known = [&](std::size_t index) { return known != nullptr && known->is_known[index]; };
    std::vector<const Surface*> known_surfaces(dressed.parts.size(), nullptr);
    for (std::size_t index = 0; index < known_surfaces.size(); ++index) {
        if (is_known(index) && known->fitting.tolerances.size == tolerances.size)
            known_surfaces[index] = &known->fitting.surfaces[index];
    }
    surfaces = make_surfaces(dressed, landmarks, tolerances, known_surfaces);
    floor_m = find_floor_m(dressed.skeleton, surfaces);
    policies = find_policies(dressed, surfaces, landmarks);
    for (PartIndex index = 0; index < part_count(); ++index) {
        if (is_known(index))
            known->is_known[index] =
                known_surfaces[index] != nullptr && policies[index].is_held == known->fitting.policies[index].is_held;
    }
    find_covers(known);
    find_worn_garments();
    bare_skin.resize(surfaces.size());
    skinners.resize(surfaces.size());
    for_each_index(2 * surfaces.size(), [&](std::size_t job) {
        const auto index = static_cast<PartIndex>(job / 2);
        if (job % 2 == 0) {
            skinners[index] = Skinner(part(index).mesh, surfaces[index].vertices);
        } else if (is_skin(index) && is_drawn(index)) {
            bare_skin[index] = find_bare_skin(index, is_known(index) ? &known->fitting.bare_skin[index] : nullptr);
        }
    });
    for (PartIndex index = 0; index < part_count(); ++index) {
        if (is_known(index))
            known->is_known[index] = bare_skin[index].numbers == known->fitting.bare_skin[index].numbers;
    }
    number_triangles();
}

void Fitting::number_triangles() {
    first_numbers_.resize(surfaces.size());
    for (const bool drawn : {true, false}) {
        for (PartIndex index = 0; index < part_count(); ++index) {
            if (is_drawn(index) != drawn) continue;
            first_numbers_[index] = number_count();
            part_of_number_.insert(part_of_number_.end(), surfaces[index].triangles.size(), index);
        }
    }
}

void Fitting::find_covers(const KnownParts* known) {
    std::vector<std::pair<PartIndex, PartIndex>> pairs;
    for (PartIndex outer = 0; outer < part_count(); ++outer) {
        for (PartIndex inner = 0; inner < part_count(); ++inner) {
            const bool is_listed_reversed = inner >= outer && policies[inner].may_cover(policies[outer]);
            if (policies[outer].may_cover(policies[inner]) && !is_listed_reversed) pairs.emplace_back(inner, outer);
        }
    }
    const auto is_known = [&](std::size_t index) {
        return known != nullptr && !known->fitting.has_deep_stack && known->is_known[pairs[index].first] &&
               known->is_known[pairs[index].second];
    };
    std::vector<std::vector<Cover>> found(pairs.size());
    const auto find_anchors = [&](std::size_t index) {
        const auto [inner, outer] = pairs[index];
        if (is_known(index)) {
            for (const Cover& cover : known->fitting.covers) {
                if (std::minmax({cover.inner, cover.outer}) == std::minmax({inner, outer}))
                    found[index].push_back(cover);
            }
            return;
        }
        found[index] = policies[outer].is_held                      ? std::vector{Cover{inner, outer}}
                       : policies[inner].may_cover(policies[outer]) ? covers_in_order(character, surfaces, inner, outer)
                                                                    : std::vector{find_cover(surfaces, inner, outer)};
    };
    // The skin comes first, since its anchors tell how the garments are stacked.
    for_each_index(pairs.size(), [&](std::size_t index) {
        if (is_skin(pairs[index].first)) find_anchors(index);
    });
    std::vector<const Cover*> skin_covers;
    for (const std::vector<Cover>& of_pair : found) {
        if (!of_pair.empty() && policies[of_pair[0].outer].kind != Kind::hair) skin_covers.push_back(of_pair.data());
    }
    const std::set<std::pair<PartIndex, PartIndex>> shielded = find_shielded_pairs(surfaces, skin_covers);
    has_deep_stack = !shielded.empty();
    for_each_index(pairs.size(), [&](std::size_t index) {
        const auto [inner, outer] = pairs[index];
        const bool is_shielded = shielded.contains(std::minmax({inner, outer}));
        if (!is_skin(inner) && !is_shielded) find_anchors(index);
        for (Cover& cover : found[index]) {
            cover.is_shielded = is_shielded;
            if (!is_known(index))
                prepare_for_frames(surfaces, cover,
                                   is_drawn(cover.inner) ? !is_shielded : claims(cover.outer, cover.inner));
        }
    });
    for (std::vector<Cover>& of_pair : found) std::ranges::move(of_pair, std::back_inserter(covers));
    std::erase_if(covers, [&](const Cover& cover) { return !is_skin(cover.inner) && cover.anchors.empty(); });
}

Fitting::BareSkin Fitting::find_bare_skin(PartIndex index, const BareSkin* known) const {
    const Surface& surface = surfaces[index];
    std::vector<bool> is_covered(surface.wall_size, false);
    for (const Cover& cover : covers) {
        if (cover.inner != index) continue;
        for (const Cover::Sentinel& sentinel : cover.sentinels) is_covered[sentinel.triangle] = true;
    }
    BareSkin bare;
    for (std::uint32_t triangle = 0; triangle < surface.wall_size; ++triangle) {
        if (!is_covered[triangle]) bare.numbers.push_back(triangle);
    }
    if (known != nullptr && known->numbers == bare.numbers) return *known;
    bare.triangles = gather(surface.triangles, bare.numbers);
    bare.rest_tree = BoxTree(surface.rest_m, bare.triangles);
    return bare;
}

std::pair<PartIndex, std::uint32_t> Fitting::numbered_triangle(std::uint32_t number) const {
    return {part_of_number_[number], number - first_numbers_[part_of_number_[number]]};
}

bool Fitting::claims(PartIndex garment, PartIndex skin) const {
    const std::vector<std::string>& names = part(garment).declared.covers;
    return std::find(names.begin(), names.end(), part(skin).name) != names.end();
}

PartIndex Fitting::claimant_of(PartIndex skin) const {
    for (PartIndex garment = 0; garment < part_count(); ++garment) {
        if (claims(garment, skin)) return garment;
    }
    return no_part;
}

void Fitting::find_worn_garments() {
    worn_.assign(surfaces.size(), false);
    for (bool spreading = true; spreading;) {
        spreading = false;
        for (const Cover& cover : covers) {
            if (worn_[cover.outer] || cover.anchors.empty() || !(is_skin(cover.inner) || worn_[cover.inner])) continue;
            worn_[cover.outer] = spreading = true;
        }
    }
}

bool Fitting::anything_is_worn() const {
    return std::find(worn_.begin(), worn_.end(), true) != worn_.end();
}

void Fitting::add_bone_weights(PartIndex index, std::uint32_t triangle, const Vec2& place, float share,
                               std::span<float> weights) const {
    const Mesh& mesh = part(index).mesh;
    const Vec3 corner_shares = share * Vec3(1 - place.sum(), place.x(), place.y());
    for (int corner = 0; corner < 3; ++corner) {
        const std::uint32_t point = surfaces[index].triangles[triangle][corner];
        for (const Influence& influence : mesh.influences_of(surfaces[index].vertices[point])) {
            const BoneIndex joint = nearest_joint(character.skeleton, mesh.joints[influence.joint].bone);
            if (joint != no_bone) weights[joint] += corner_shares[corner] * influence.weight;
        }
    }
}

BoneIndex Fitting::main_bone(PartIndex index, std::span<const std::uint32_t> triangles) const {
    std::vector<float> weights(character.skeleton.bones.size(), 0);
    for (const std::uint32_t triangle : triangles) {
        add_bone_weights(index, triangle, middle_of(whole_tile),
                         area_of(corners_of(surfaces[index].rest_m, surfaces[index].triangles[triangle])), weights);
    }
    return heaviest_bone(weights);
}

bool is_declared(const Fitting& fitting, const Cover& cover) {
    const Part& outer = fitting.part(cover.outer);
    return fitting.is_skin(cover.inner) ? declares_fit(outer) : is_order_declared(fitting.part(cover.inner), outer);
}

bool is_examined(const Fitting& fitting, const Cover& cover) {
    return fitting.is_drawn(cover.inner) && !fitting.part(cover.inner).declared.allow_through && !cover.is_shielded;
}

BoneIndex heaviest_bone(std::span<const float> weights) {
    // Left and right often tie to the last digit, and float noise must not rename a fault.
    constexpr float clear_lead = 1.02F;
    BoneIndex heaviest = no_bone;
    for (BoneIndex bone = 0; bone < static_cast<BoneIndex>(weights.size()); ++bone) {
        if (weights[bone] > (heaviest == no_bone ? 0 : clear_lead * weights[heaviest])) heaviest = bone;
    }
    return heaviest;
}

}  // namespace fitgate
