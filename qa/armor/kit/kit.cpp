#include "qa/armor/kit/kit.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/armor/kit/kit_table.h"
#include "qa/armor/kit/piece_glb.h"
#include "qa/geometry/topology.h"
#include "qa/io/asset_file.h"
#include "qa/io/installation.h"
#include "qa/io/text.h"
#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/motion/skinning.h"

namespace fitgate::armor {
namespace {

const std::vector<std::string>& fit_names() {
    static const std::vector<std::string> names{"box", "uniform"};
    return names;
}

/// Such a name can be a file's, and needs no quoting in JSON.
std::string plain_kit_name(const std::string& name, const JsonValue& place) {
    if (name.empty() || name != safe_file_name(name))
        place.refuse(fmt::format("cannot use the name \"{:.80}\"", name), "Use letters, digits, - and _");
    return name;
}

/// The keys that a table's row and a manifest share.
Piece read_piece_head(const JsonValue& entry, std::string name) {
    Piece piece{std::move(name)};
    if (entry["suit"].is_given()) piece.suit = plain_kit_name(entry["suit"].text(), entry["suit"]);
    piece.slot = static_cast<SlotType>(required_key(entry, "slot").choice(slot_type_names()));
    if (entry["fit"].is_given()) piece.fit = static_cast<Fit>(entry["fit"].choice(fit_names()));
    if (entry["fade"].is_given()) piece.fade = static_cast<float>(entry["fade"].number(0, 0.5));
    return piece;
}

void require_modest_piece(const Piece& piece, const JsonValue& entry) {
    const std::size_t count = piece.mesh.triangles.size();
    if (count == 0 || count > most_triangles_per_piece) {
        entry.refuse(fmt::format("the piece has {} triangles", count),
                     fmt::format("Give it from 1 to {}", most_triangles_per_piece));
    }
    const auto is_near = [&](const Vec3& point_m) { return point_m.norm() < 10 * piece.size_m.norm(); };
    if (!std::ranges::all_of(piece.mesh.positions, is_near))
        entry.refuse("the mesh is far larger than its slot, or far from it", "Draw it in metres, in the slot's frame");
}

Kit read_kit_table(const JsonValue& root) {
    root.require_version(kit_table_schema);
    root.require_keys({"$schema", "schema", "sizes_m", "pieces"});
    const JsonValue sizes = required_key(root, "sizes_m");
    sizes.require_keys(slot_type_names());
    Kit kit;
    for (const auto& [name, entry] : root["pieces"].members()) {
        entry.require_keys({"suit", "slot", "fit", "fade", "shapes"});
        Piece& piece = kit.emplace_back(read_piece_head(entry, plain_kit_name(name, entry)));
        piece.size_m = read_size(required_key(sizes, to_string(piece.slot)));
        piece.mesh = build_shapes(read_shapes(required_key(entry, "shapes")), piece.size_m);
        require_modest_piece(piece, entry);
    }
    return kit;
}

/// As it stands in its file, with its node's transform applied.
Mesh read_piece_mesh(const Path& path) {
    Character drawn = read_asset(path).character;
    if (drawn.parts.size() != 1) {
        throw InputError(fmt::format("{}: a piece is one mesh, and this file has {}.\nJoin them, and export it again.",
                                     path.string(), drawn.parts.size()));
    }
    Mesh mesh = std::move(drawn.parts[0].mesh);
    const Posture rest = rest_posture(drawn.skeleton);
    mesh.positions = skin_mesh(mesh, rest);
    const Eigen::Matrix3f placing = (rest.world[mesh.joints[0].bone] * mesh.joints[0].inverse_bind).linear();
    for (Vec3& normal : mesh.normals) normal = placing.inverse().transpose() * normal;
    if (placing.determinant() < 0) std::ranges::for_each(mesh.triangles, flip);
    mesh.morphs.clear();
    return mesh;
}

Piece read_piece_manifest(const JsonValue& root, const Path& path) {
    root.require_version(piece_manifest_schema);
    root.require_keys({"$schema", "schema", "suit", "slot", "size_m", "fit", "fade", "palette", "mesh"});
    Piece piece = read_piece_head(root, printable(path.stem().string()));
    piece.size_m = read_size(required_key(root, "size_m"));
    piece.uses_palette = root["palette"].is_given() && root["palette"].flag();
    piece.mesh = read_piece_mesh(root["mesh"].is_given() ? path.parent_path() / root["mesh"].text()
                                                         : Path(path).replace_extension(".glb"));
    if (piece.uses_palette && piece.mesh.uvs.empty())
        root["palette"].refuse("the mesh has no UVs", "Map it onto the palette, or leave this key out");
    require_modest_piece(piece, root);
    return piece;
}

Kit read_kit_file(const Path& path) {
    const JsonValue root(path, "docs/armour.md");
    const bool is_table = root["pieces"].is_given() || root["sizes_m"].is_given();
    return is_table ? read_kit_table(root) : Kit{read_piece_manifest(root, path)};
}

std::string encode_piece_manifest(const Piece& piece) {
    const Vec3& size_m = piece.size_m;
    Json json{{"schema", piece_manifest_schema},
              {"suit", piece.suit},
              {"slot", to_string(piece.slot)},
              {"size_m", {rounded_to(size_m.x(), 6), rounded_to(size_m.y(), 6), rounded_to(size_m.z(), 6)}},
              {"fit", fit_names()[static_cast<std::size_t>(piece.fit)]},
              {"fade", rounded_to(piece.fade, 6)},
              {"palette", true}};
    if (piece.suit.empty()) json.erase("suit");
    return to_text(json);
}

}  // namespace

Path builtin_kit_table() {
    return fixtures_folder() / "armor" / "kit.json";
}

Kit read_kit(const Path& path) {
    std::error_code error;
    std::set<Path> files;
    if (!std::filesystem::is_directory(path, error)) files.insert(path);
    for (const auto& entry : std::filesystem::directory_iterator(path, error)) {
        const std::string name = to_lower(entry.path().filename().string());
        if (name.ends_with(".json") && !name.starts_with('.')) files.insert(entry.path());
    }
    Kit kit;
    for (const Path& file : files) std::ranges::move(read_kit_file(file), std::back_inserter(kit));
    if (!kit.empty()) return kit;
    throw InputError(fmt::format(
        "{}: there is no piece here.\nGive a kit's table, a piece's manifest, or a folder of them.", path.string()));
}

std::size_t write_kit(const Kit& kit, const Path& folder) {
    std::vector<std::pair<std::string, std::string>> files;
    for (const Texture& texture : palette_textures()) files.emplace_back(texture.name, texture.bytes);
    for (const Piece& piece : kit) {
        if (!piece.uses_palette) {
            throw InputError(fmt::format(
                "\"{}\" has materials of its own, so there is nothing to build.\nWear it as it is, with --piece.",
                piece.name));
        }
        files.emplace_back(piece.name + ".glb", encode_piece_glb(piece));
        files.emplace_back(piece.name + ".json", encode_piece_manifest(piece));
    }
    std::size_t total = 0;
    for (const auto& [name, bytes] : files) {
        write_atomically(folder / name, bytes);
        total += bytes.size();
    }
    return total;
}

}  // namespace fitgate::armor
