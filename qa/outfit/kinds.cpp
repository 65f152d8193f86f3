#include "qa/outfit/kinds.h"

#include <algorithm>

#include "qa/model/traits.h"
#include "qa/motion/skinning.h"
#include "qa/outfit/head_pieces.h"
#include "qa/outfit/levels.h"
#include "qa/outfit/selection.h"
#include "qa/outfit/skin_pieces.h"
#include "qa/outfit/tolerances.h"

namespace fitgate {
namespace {

bool is_declared(const Part& part) {
    const Traits traits = read_traits(part);
    return part.role == Role::skin || part.declared.role || traits.plate_slot || traits.is_placed;
}

std::vector<Piece> cut_into_pieces(const Character& character, int level, const Landmarks& landmarks) {
    const Posture rest = rest_posture(character.skeleton);
    std::vector<Piece> pieces;
    for (const Part& part : character.parts) {
        if (!is_drawn_at(part, level)) continue;
        const std::vector<Vec3> rest_m = skin_mesh(part.mesh, rest);
        for (std::uint32_t material = 0; material < part.mesh.materials.size(); ++material) {
            Piece piece(part, material, rest_m, landmarks);
            piece.kind = part.kind;
            if (!piece.faces.empty()) pieces.push_back(std::move(piece));
        }
    }
    return pieces;
}

void mark_pieces(std::vector<Piece>& pieces, SkinSearch search, const std::string& body_file,
                 const Landmarks& landmarks, float size) {
    const auto first_worn = std::stable_partition(pieces.begin(), pieces.end(),
                                                  [&](const Piece& piece) { return piece.part->file == body_file; });
    const std::span<Piece> body(pieces.begin(), first_worn);
    Piece* face = find_face(body_file.empty() ? pieces : body, landmarks);
    if (face != nullptr && search != SkinSearch::none) face->kind = Kind::skin;
    if (face != nullptr && face->kind != Kind::skin) face = nullptr;
    mark_features(pieces, face, landmarks);

    SkinFinder skin(body, {first_worn, pieces.end()}, face, landmarks, size);
    if (search != SkinSearch::none) skin.mark_skin_of_body();
    if (search == SkinSearch::body_file) skin.mark_skin_under_garments();
    if (search != SkinSearch::none) skin.mark_likeliest_skin();
    if (!body_file.empty()) skin.mark_skin_that_garments_bring();
    mark_hair(pieces, landmarks);
}

/// One part for each kind among its pieces. Cloth keeps the name, as a jacket does that brings a neck; else the
/// kind with the most area.
std::vector<Part> split_by_kind(const Part& part, std::span<const Piece> pieces) {
    struct Group {
        std::vector<std::uint32_t> faces;
        float area_m2 = 0;
    };
    std::map<Kind, Group> groups;
    for (const Piece& piece : pieces) {
        if (piece.part != &part) continue;
        Group& group = groups[piece.kind.value_or(kind_of(part))];
        group.faces.insert(group.faces.end(), piece.faces.begin(), piece.faces.end());
        group.area_m2 += piece.area_m2;
    }
    if (groups.size() < 2) {
        std::vector<Part> whole{part};
        set_kind(whole[0], groups.empty() ? kind_of(part) : groups.begin()->first);
        return whole;
    }
    const Kind named = std::ranges::max_element(groups, {}, [](const auto& group) {
                           return std::pair(group.first == Kind::cloth, group.second.area_m2);
                       })->first;
    std::vector<Part> parts;
    for (auto& [kind, group] : groups) {
        std::ranges::sort(group.faces);
        Part& made = *parts.insert(kind == named ? parts.begin() : parts.end(), part);
        made.mesh = select_triangles(part.mesh, group.faces);
        if (kind != named) made.name += "." + made.mesh.materials[0].name;
        set_kind(made, kind);
    }
    return parts;
}

}  // namespace

void work_out_kinds(Character& character, SkinSearch search, const std::string& body_file) {
    for (Part& part : character.parts) {
        if (!part.kind && is_declared(part)) part.kind = kind_of(part);
    }
    if (std::ranges::all_of(character.parts, [](const Part& part) { return part.kind.has_value(); })) return;
    const Landmarks landmarks = find_landmarks(character);
    const float size = figure_size(figure_span_m(character));
    for (const int level : levels_of(character.parts)) {
        std::vector<Piece> pieces = cut_into_pieces(character, level, landmarks);
        mark_pieces(pieces, search, body_file, landmarks, size);
        std::vector<Part> parts;
        for (Part& part : character.parts) {
            if (part.kind || !is_drawn_at(part, level)) {
                parts.push_back(std::move(part));
            } else {
                std::ranges::move(split_by_kind(part, pieces), std::back_inserter(parts));
            }
        }
        character.parts = std::move(parts);
    }
}

}  // namespace fitgate
