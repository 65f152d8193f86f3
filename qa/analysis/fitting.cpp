#include "qa/analysis/fitting.h"

#include <algorithm>

#include "qa/analysis/armor_traits.h"
#include "qa/analysis/likeness.h"
#include "qa/analysis/prop_traits.h"
#include "qa/analysis/words.h"
#include "qa/geometry/parallel.h"
#include "qa/model/gather.h"

namespace fitgate {
namespace {

/// The declared layers decide which garment is outside, else which is outside over most of their overlap, else the
/// order given.
Cover cover_in_order(const Fitting& fitting, PartIndex earlier, PartIndex later) {
    const std::optional<int>& earlier_layer = fitting.part(earlier).declared.layer;
    const std::optional<int>& later_layer = fitting.part(later).declared.layer;
    if (earlier_layer && later_layer && earlier_layer != later_layer) {
        return earlier_layer < later_layer ? find_cover(fitting.surfaces, earlier, later)
                                           : find_cover(fitting.surfaces, later, earlier);
    }
    Cover as_given = find_cover(fitting.surfaces, earlier, later);
    const float later_outside_m2 = as_given.area_m2 - as_given.sunk_area_m2;
    if (later_outside_m2 > 2 * as_given.sunk_area_m2) return as_given;
    Cover reversed = find_cover(fitting.surfaces, later, earlier);
    constexpr float clear_majority = 1.2F;
    const bool earlier_is_outside = reversed.area_m2 - reversed.sunk_area_m2 > clear_majority * later_outside_m2;
    return earlier_is_outside ? std::move(reversed) : std::move(as_given);
}

/// A hilt inside a fist looks just like a buried bracer. But a gauntlet is about as large as the hand whose skin it
/// follows, and a sword is far larger, or hangs on a socket that moves no skin.
bool is_held(const Fitting& fitting, PartIndex index) {
    const Skeleton& skeleton = fitting.character.skeleton;
    const Part& part = fitting.part(index);
    if (is_declared_prop(part)) return true;
    if (part.role != Role::rigid || declares_fit(part) || is_armor(part)) return false;
    const BoneIndex carrier = nearest_joint(skeleton, part.mesh.joints[0].bone);
    BoneIndex hand = carrier;
    while (hand != no_bone && !has_word(skeleton[hand].name, {"hand"})) hand = skeleton[hand].parent;
    if (hand == no_bone) return false;

    Box carried_skin;
    for (PartIndex skin = 0; skin < fitting.part_count(); ++skin) {
        const Mesh& mesh = fitting.part(skin).mesh;
        const Surface& surface = fitting.surfaces[skin];
        for (std::size_t point = 0; fitting.is_skin(skin) && point < surface.vertices.size(); ++point) {
            if (mesh.joints[mesh.influences_of(surface.vertices[point])[0].joint].bone == carrier)
                carried_skin.extend(surface.rest_m[point]);
        }
    }
    constexpr float far_larger = 2.5F;
    return carried_skin.isEmpty() ||
           fitting.surfaces[index].rest_tree.bounds().diagonal().norm() > far_larger * carried_skin.diagonal().norm();
}

}  // namespace

Fitting::Fitting(const Character& dressed, const Fitting* sibling) : character(dressed) {
    std::vector<const Surface*> known(dressed.parts.size(), nullptr);
    if (sibling != nullptr && sibling->surfaces.size() == known.size() &&
        is_same_skeleton(dressed.skeleton, sibling->character.skeleton)) {
        for (std::size_t index = 0; index < known.size(); ++index) {
            if (is_same_part(dressed.parts[index], sibling->character.parts[index]))
                known[index] = &sibling->surfaces[index];
        }
    }
    surfaces = make_surfaces(dressed, known);
    for (PartIndex index = 0; index < part_count(); ++index) {
        held_.push_back(is_held(*this, index));
        is_as_in_sibling.push_back(sibling != nullptr && known[index] != nullptr &&
                                   held_[index] == sibling->held_[index]);
    }
    find_covers(sibling);
    find_worn_garments();
    bare_skin.resize(surfaces.size());
    skinners.resize(surfaces.size());
    for_each_index(2 * surfaces.size(), [&](std::size_t job) {
        const auto index = static_cast<PartIndex>(job / 2);
        if (job % 2 == 0) {
            skinners[index] = Skinner(part(index).mesh, surfaces[index].vertices);
        } else if (is_skin(index) && is_drawn(index)) {
            bare_skin[index] = find_bare_skin(index, is_as_in_sibling[index] ? sibling : nullptr);
        }
    });
    for (PartIndex index = 0; sibling != nullptr && index < part_count(); ++index)
        is_as_in_sibling[index] =
            is_as_in_sibling[index] && bare_skin[index].numbers == sibling->bare_skin[index].numbers;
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

void Fitting::find_covers(const Fitting* sibling) {
    for (PartIndex outer = 0; outer < part_count(); ++outer) {
        for (PartIndex inner = 0; inner < part_count() && !is_skin(outer); ++inner) {
            // Plates at a joint have no order; the gate `armor` judges them by its own rule.
            if (is_armor(part(inner)) && is_armor(part(outer))) continue;
            if (is_skin(inner) || (inner < outer && !held_[inner] && !held_[outer])) covers.push_back({inner, outer});
        }
    }
    for_each_index(covers.size(), [&](std::size_t index) {
        Cover& cover = covers[index];
        if (sibling != nullptr && is_as_in_sibling[cover.inner] && is_as_in_sibling[cover.outer]) {
            const auto known = std::find_if(sibling->covers.begin(), sibling->covers.end(), [&](const Cover& other) {
                return std::minmax(other.inner, other.outer) == std::minmax(cover.inner, cover.outer);
            });
            if (known != sibling->covers.end()) cover = *known;
            return;
        }
        if (held_[cover.outer]) return;
        cover = is_skin(cover.inner) ? find_cover(surfaces, cover.inner, cover.outer)
                                     : cover_in_order(*this, cover.inner, cover.outer);
        prepare_for_frames(surfaces, cover, is_drawn(cover.inner) || claims(cover.outer, cover.inner));
    });
    std::erase_if(covers, [&](const Cover& cover) { return !is_skin(cover.inner) && cover.anchors.empty(); });
}

Fitting::BareSkin Fitting::find_bare_skin(PartIndex index, const Fitting* sibling) const {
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
    if (sibling != nullptr && sibling->bare_skin[index].numbers == bare.numbers) return sibling->bare_skin[index];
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

bool declares_fit(const Part& part) {
    return part.declared.layer || part.declared.stand_off_m || !part.declared.covers.empty();
}

bool is_examined(const Fitting& fitting, const Cover& cover) {
    return fitting.is_drawn(cover.inner) && !fitting.part(cover.inner).declared.allow_through;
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
