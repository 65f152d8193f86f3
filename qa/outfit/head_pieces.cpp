#include "qa/outfit/head_pieces.h"

#include <algorithm>

namespace fitgate {
namespace {

constexpr float far_m = std::numeric_limits<float>::infinity();
constexpr int ray_count = 96;
/// What lies over this much of the scalp is a hair style or a hat.
constexpr float most_of_scalp = 0.45F;

/// How far from the skull each ray between two heights first meets the piece.
std::vector<float> distances_m(const Piece& piece, const Landmarks& landmarks, float lowest_y, float highest_y) {
    const Shape shape = piece.shape();
    const Box bounds = shape.tree->bounds();
    const float reach_m = bounds.exteriorDistance(landmarks.skull_m) + bounds.diagonal().norm();
    std::vector<float> found_m(ray_count, far_m);
    for (int ray = 0; ray < ray_count; ++ray) {
        shape.pierce(landmarks.skull_m, spread_direction(ray, ray_count, lowest_y, highest_y), 0, reach_m,
                     [&](const Spot& spot, float) { found_m[ray] = std::min(found_m[ray], spot.distance_m); });
    }
    return found_m;
}

float share_hit(std::span<const float> found_m) {
    return 1 - static_cast<float>(std::ranges::count(found_m, far_m)) / ray_count;
}

bool follows_head(const Piece& piece, float least_share) {
    return piece.area_m2 > 0 && piece.head_area_m2 >= least_share * piece.area_m2;
}

bool is_of_strands(const Piece& piece) {
    constexpr std::size_t fewest_strands = 16;
    return piece.material->alpha_mode == AlphaMode::blend || piece.count_islands() >= fewest_strands;
}

float head_radius_m(const Piece& face) {
    return std::sqrt(face.head_area_m2 / (4 * pi));
}

/// Whether nearly all of the piece is inside the face, or within this distance of it.
bool lies_within(const Piece& piece, const Piece& face, const Landmarks& landmarks, float reach_m) {
    constexpr float nearly_all = 0.85F;
    const std::vector<std::uint32_t> samples = piece.sample_faces();
    const auto is_within = [&](std::uint32_t sample) {
        const Vec3 point = centre_of(piece.shape().corners(sample));
        return face.shape().nearest(point, reach_m) ||
               face.shape().is_pierced(point, (point - landmarks.skull_m).normalized(), 0, head_radius_m(face));
    };
    return static_cast<float>(std::ranges::count_if(samples, is_within)) >=
           nearly_all * static_cast<float>(samples.size());
}

bool is_feature(const Piece& piece, const Piece& face, const Landmarks& landmarks) {
    constexpr float hugging_per_radius = 0.12F;
    if (!follows_head(piece, 0.8F)) return false;
    const float hugging_m = hugging_per_radius * head_radius_m(face);
    const Box head = face.shape().tree->bounds();
    const bool moves_with_face =
        piece.part == face.part || (piece.part->file == face.part->file && !piece.part->mesh.morphs.empty());
    const bool is_set_in_face =
        moves_with_face && follows_head(face, 0.8F) &&
        Box(head.min().array() - hugging_m, head.max().array() + hugging_m).contains(piece.shape().tree->bounds());
    if (!is_set_in_face && piece.area_m2 > 0.6F * face.head_area_m2) return false;
    if (landmarks.scalp_share(piece.shape()) >= most_of_scalp && !piece.shares_material_with(face)) return false;
    const bool is_ear = piece.part->file == face.part->file && piece.shares_material_with(face) &&
                        piece.area_m2 < 0.15F * face.head_area_m2;
    // In a garment's file, what hugs the face and is no decal is a mask or a patch.
    const bool may_hug = piece.part->file == face.part->file || piece.material->alpha_mode != AlphaMode::opaque;
    return is_set_in_face || is_ear || (may_hug && lies_within(piece, face, landmarks, hugging_m));
}

/// Whether most of what it has over the scalp has one of the others under it.
bool is_over_any(const Piece& piece, std::span<Piece* const> others, const Landmarks& landmarks) {
    const std::vector<float> own_m = distances_m(piece, landmarks, 0.2F, 1);
    return std::ranges::any_of(others, [&](const Piece* other) {
        const std::vector<float> others_m = distances_m(*other, landmarks, 0.2F, 1);
        float over = 0;
        for (int ray = 0; ray < ray_count; ++ray)
            over += own_m[ray] != far_m && others_m[ray] < own_m[ray] ? 1.0F / ray_count : 0;
        return over > share_hit(own_m) / 2;
    });
}

}  // namespace

Piece* find_face(std::span<Piece> pieces, const Landmarks& landmarks) {
    constexpr float least_share = 0.25F;
    if (landmarks.head == no_bone) return nullptr;
    std::vector<std::pair<Piece*, std::vector<float>>> candidates;
    for (Piece& piece : pieces) {
        const bool is_other =
            piece.kind ? piece.kind != Kind::skin : piece.is_named(Hint::headwear) || piece.is_named(Hint::hair);
        if (is_other || !(piece.head_area_m2 > 0)) continue;
        std::vector<float> found_m = distances_m(piece, landmarks, -0.8F, 0.3F);
        // A head may be in several pieces, each of which shows that the hair over it is no face.
        if (share_hit(found_m) >= least_share / 3) candidates.emplace_back(&piece, std::move(found_m));
    }
    Piece* face = nullptr;
    int best_score = 0;
    for (const auto& [piece, found_m] : candidates) {
        if (share_hit(found_m) < least_share) continue;
        int score = piece->kind ? ray_count * 2 : 0;
        for (int ray = 0; ray < ray_count; ++ray) {
            const float own_m = found_m[ray];
            const auto is_nearer = [&](const auto& other) { return other.second[ray] < own_m; };
            if (own_m != far_m) score += std::ranges::any_of(candidates, is_nearer) ? -1 : 1;
        }
        if (face == nullptr || score > best_score) std::tie(face, best_score) = std::pair(piece, score);
    }
    return face;
}

void mark_features(std::span<Piece> pieces, const Piece* face, const Landmarks& landmarks) {
    for (Piece& piece : pieces) {
        if (piece.kind || piece.is_named(Hint::headwear)) continue;
        const bool is_named = piece.is_named(Hint::feature) && (landmarks.head == no_bone || follows_head(piece, 0.5F));
        if (is_named || (face != nullptr && is_feature(piece, *face, landmarks))) piece.kind = Kind::feature;
    }
}

void mark_hair(std::span<Piece> pieces, const Landmarks& landmarks) {
    std::vector<Piece*> on_head;
    for (Piece& piece : pieces) {
        if (piece.kind || piece.is_named(Hint::headwear)) continue;
        if (piece.is_named(Hint::hair) && !piece.is_named(Hint::garment)) piece.kind = Kind::hair;
        if (follows_head(piece, 0.5F)) on_head.push_back(&piece);
    }
    for (Piece* piece : on_head) {
        if (piece->kind) continue;
        // A hat on a bald head has the shape of sculpted hair. Taken for hair, it loses only the check of the ears.
        const float scalp_share = landmarks.scalp_share(piece->shape());
        if (is_of_strands(*piece) ? scalp_share > 0.1F
                                  : scalp_share >= most_of_scalp && !is_over_any(*piece, on_head, landmarks))
            piece->kind = Kind::hair;
    }
    for (Piece* piece : on_head) {
        const auto has_its_material = [&](const Piece& other) { return piece->shares_material_with(other); };
        const auto is_hair = [&](const Piece& other) { return other.kind == Kind::hair && has_its_material(other); };
        const auto is_skin = [&](const Piece& other) { return other.kind == Kind::skin && has_its_material(other); };
        if (!piece->kind && std::ranges::any_of(pieces, is_hair) && std::ranges::none_of(pieces, is_skin))
            piece->kind = Kind::hair;
    }
}

}  // namespace fitgate
