#include "qa/outfit/skin_pieces.h"

#include <algorithm>

#include "qa/geometry/point_grid.h"

namespace fitgate {
namespace {

bool is_skin(const Piece& piece) {
    return piece.kind == Kind::skin;
}

bool shares_with_skin(const Piece& piece, std::span<const Piece> others) {
    return std::ranges::any_of(others,
                               [&](const Piece& other) { return is_skin(other) && piece.shares_material_with(other); });
}

/// A sword hangs on a hand too, but does not bend with it.
float hand_area_m2(const Piece& piece) {
    return piece.part->role == Role::rigid ? 0 : piece.hand_area_m2;
}

std::size_t count_shared(std::span<const Vec3> points_m, std::span<const Vec3> others_m, float reach_m) {
    PointGrid grid(points_m.size() + others_m.size(), reach_m);
    for (const Vec3& other : others_m) grid.find_or_add(other, 0);
    return std::ranges::count_if(points_m, [&](const Vec3& point) { return grid.find_or_add(point, 1) == 0; });
}

}  // namespace

bool SkinFinder::is_over(const Piece& outer, const Piece& inner, float least_share) const {
    constexpr float reach_m = 0.06F;
    return &outer != &inner && outer.share_over(inner, landmarks_, reach_m * size_) >= least_share;
}

bool SkinFinder::may_be_skin(const Piece& piece) const {
    if (piece.kind || piece.is_named(Hint::headwear)) return false;
    const bool is_named_so = hints_at(piece.material->name, Hint::skin);
    return (is_named_so || (!piece.is_named(Hint::garment) && !hints_at(piece.part->name, Hint::hair))) &&
           std::ranges::none_of(body_,
                                [&](const Piece& other) { return is_skin(other) && is_over(piece, other, 0.5F); });
}

/// One texture for a whole character says nothing of any piece. It shows in two pieces that lie one on the other,
/// though not in an ear on a head.
bool SkinFinder::is_atlas(const Piece& piece) const {
    std::vector<const Piece*> sharers;
    for (const Piece& other : body_) {
        if (other.kind != Kind::feature && piece.shares_material_with(other)) sharers.push_back(&other);
    }
    return std::ranges::any_of(sharers, [&](const Piece* outer) {
        constexpr float least_garment_m2 = 0.03F;
        return hints_at(outer->part->name, Hint::garment) ||
               (outer->area_m2 > least_garment_m2 * size_ * size_ &&
                std::ranges::any_of(sharers, [&](const Piece* inner) { return is_over(*outer, *inner, 0.3F); }));
    });
}

std::optional<bool> SkinFinder::has_colour_of_face(const Piece& piece, bool of_hands) {
    constexpr float most_tint = 0.13F;
    constexpr float most_times_lighter = 2.5F;
    constexpr float black = 0.01F;
    const std::optional<Vec3> own = face_ == nullptr ? std::nullopt : piece.colour(textures_, of_hands);
    const std::optional<Vec3> faces = own ? face_->colour(textures_, false) : std::nullopt;
    if (!own || !faces) return std::nullopt;
    const Vec3 a = own->array() + black;
    const Vec3 b = faces->array() + black;
    return (a / a.sum() - b / b.sum()).norm() <= most_tint &&
           std::max(a.sum() / b.sum(), b.sum() / a.sum()) <= most_times_lighter;
}

void SkinFinder::mark_hands(std::span<Piece> pieces, bool needs_colour) {
    constexpr float least_hand_m2 = 0.015F;
    float least_m2 = least_hand_m2 * size_ * size_;
    for (const Piece& piece : body_) least_m2 = std::max(least_m2, hand_area_m2(piece) / 3);
    std::vector<Piece*> hands;
    for (Piece& piece : pieces) {
        if (hand_area_m2(piece) >= least_m2) hands.push_back(&piece);
    }
    for (Piece* piece : hands) {
        const auto is_under = [&](const Piece* other) { return is_over(*piece, *other, 0.3F); };
        if (may_be_skin(*piece) && std::ranges::none_of(hands, is_under) &&
            has_colour_of_face(*piece, true).value_or(!needs_colour))
            piece->kind = Kind::skin;
    }
}

void SkinFinder::follow_materials() {
    for (Piece& piece : body_) {
        if (piece.kind || !shares_with_skin(piece, body_) || !may_be_skin(piece)) continue;
        if (!is_atlas(piece) && has_colour_of_face(piece, false).value_or(true)) piece.kind = Kind::skin;
    }
}

/// A body in several meshes or materials is sewn together along all their borders, and a garment is not.
void SkinFinder::follow_seams() {
    constexpr float seam_m = 0.0005F;
    constexpr float nearly_all = 0.8F;
    constexpr std::size_t fewest_stitches = 4;
    const auto is_on = [&](const Vec3& point, const Piece& other) {
        return static_cast<bool>(other.shape().nearest(point, seam_m * size_));
    };
    std::vector<std::pair<Piece*, std::vector<Vec3>>> sewn;
    for (Piece& piece : body_) {
        if (piece.kind) continue;
        std::vector<Vec3> border = piece.border_m();
        const auto is_sewn = [&](const Vec3& point) {
            return std::ranges::any_of(body_,
                                       [&](const Piece& other) { return &other != &piece && is_on(point, other); });
        };
        // So is a coat to its lining.
        const auto is_its_reverse = [&](const Piece& other) {
            return piece.shares_material_with(other) && (is_over(piece, other, 0.5F) || is_over(other, piece, 0.5F));
        };
        if (static_cast<float>(std::ranges::count_if(border, is_sewn)) >
                nearly_all * static_cast<float>(border.size()) &&
            may_be_skin(piece) && std::ranges::none_of(body_, is_its_reverse))
            sewn.emplace_back(&piece, std::move(border));
    }
    for (std::size_t round = 0; round < sewn.size(); ++round) {
        for (auto& candidate : sewn) {
            Piece* const piece = candidate.first;
            std::vector<Vec3>& border = candidate.second;
            const auto is_sewn_to_it = [&](const Piece& other) {
                return is_skin(other) && count_shared(border, other.border_m(), seam_m * size_) >= fewest_stitches;
            };
            if (piece->kind || border.empty() || std::ranges::none_of(body_, is_sewn_to_it)) continue;
            if (has_colour_of_face(*piece, false).value_or(true)) piece->kind = Kind::skin;
            border.clear();
        }
    }
}

void SkinFinder::mark_skin_of_body() {
    mark_hands(body_, false);
    for (Piece& piece : body_) {
        if (piece.is_named(Hint::skin) && may_be_skin(piece)) piece.kind = Kind::skin;
    }
    follow_materials();
    follow_seams();
    follow_materials();
}

void SkinFinder::mark_skin_under_garments() {
    for (Piece& piece : body_) {
        if (!may_be_skin(piece) || piece.head_area_m2 > piece.area_m2 / 2) continue;
        const auto covers_it = [&](const Piece& garment) { return is_over(garment, piece, 0.2F); };
        if (hints_at(piece.part->name, Hint::anatomy) || std::ranges::any_of(worn_, covers_it)) piece.kind = Kind::skin;
    }
}

void SkinFinder::mark_skin_that_garments_bring() {
    for (Piece& piece : worn_) {
        if (piece.kind) continue;
        // Where all of a file has the body's material, that is an atlas or a stand-in.
        const auto differs = [&](const Piece& other) {
            return other.part->file == piece.part->file && !piece.shares_material_with(other);
        };
        const bool is_named = hints_at(piece.material->name, Hint::skin);
        const bool is_beside_cloth = std::ranges::any_of(worn_, differs);
        if ((is_named || shares_with_skin(piece, body_)) && (is_beside_cloth || (is_named && may_be_skin(piece))))
            piece.kind = Kind::skin;
    }
    if (std::ranges::none_of(body_, [](const Piece& piece) { return is_skin(piece) && piece.hand_area_m2 > 0; }))
        mark_hands(worn_, true);
}

void SkinFinder::mark_likeliest_skin() {
    if (std::ranges::any_of(body_, is_skin)) return;
    std::vector<Piece*> open;
    for (Piece& piece : body_) {
        if (!piece.kind) open.push_back(&piece);
    }
    const auto rank = [&](const Piece* piece) {
        const bool is_innermost =
            std::ranges::none_of(open, [&](const Piece* other) { return is_over(*piece, *other, 0.5F); });
        return std::tuple(piece->part->role != Role::rigid, is_innermost, hints_at(piece->part->name, Hint::anatomy),
                          piece->area_m2);
    };
    if (open.empty()) return;
    const Part* const likeliest = std::ranges::max(open, {}, rank)->part;
    for (Piece* piece : open) {
        if (piece->part == likeliest && !hints_at(piece->material->name, Hint::garment)) piece->kind = Kind::skin;
    }
    for (Piece* piece : open) {
        if (piece->part->role != Role::rigid && hints_at(piece->part->name, Hint::anatomy) && may_be_skin(*piece))
            piece->kind = Kind::skin;
    }
    if (std::ranges::none_of(body_, is_skin)) std::ranges::max(open, {}, rank)->kind = Kind::skin;
}

}  // namespace fitgate
