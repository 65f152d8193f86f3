#include "qa/repair/modular_files.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/io/hash.h"
#include "qa/io/image_file.h"
#include "qa/model/names.h"
#include "qa/raster/id_buffer.h"

namespace fitgate {
namespace {

struct UvMask {
    Image image;
    std::size_t faces_in_conflict = 0;
};

/// White is drawn and black is hidden. A texel that a face which stays has too, as with mirrored UVs, is white.
UvMask draw_uv_mask(const Mesh& mesh, std::uint32_t material, const std::vector<bool>& hidden) {
    constexpr int size_px = 1024;
    std::vector<Vec3> points;
    std::vector<Triangle> triangles;
    for (std::uint32_t face = 0; face < mesh.triangles.size(); ++face) {
        const Triangle& corners = mesh.triangles[face];
        const Vec2 tile = ((mesh.uvs[corners[0]] + mesh.uvs[corners[1]] + mesh.uvs[corners[2]]) / 3).array().floor();
        for (const std::uint32_t vertex : corners) {
            const Vec2 place_px =
                mesh.triangle_materials[face] == material ? Vec2(size_px * (mesh.uvs[vertex] - tile)) : Vec2::Zero();
            points.emplace_back(place_px.x(), place_px.y(), hidden[face] ? 0 : 1);
        }
        triangles.push_back({3 * face, 3 * face + 1, 3 * face + 2});
    }
    IdBuffer buffer;
    buffer.reset(size_px, size_px);
    draw_triangles(buffer, points, triangles, 0, Sides::both);
    UvMask mask{Image(size_px, size_px, {255, 255, 255})};
    for (int y = 0; y < size_px; ++y) {
        for (int x = 0; x < size_px; ++x) {
            if (const std::uint32_t id = buffer.id_at(x, y); id != IdBuffer::nothing && hidden[id])
                mask.image.at(x, y) = {0, 0, 0};
        }
    }
    for (std::uint32_t face = 0; face < triangles.size(); ++face) {
        const Corners corners = corners_of(points, triangles[face]);
        const Vec3 middle = centre_of(corners).cwiseMax(0).cwiseMin(size_px - 1);
        constexpr float few_texels = 16;
        if (hidden[face] && area_of(corners) > few_texels &&
            mask.image.at(static_cast<int>(middle.x()), static_cast<int>(middle.y())).r > 0)
            ++mask.faces_in_conflict;
    }
    return mask;
}

Json named_mesh(const Part& part) {
    return {{"file", Path(part.file).stem().string()}, {"mesh", part.mesh_name}, {"shape", shape_for_masks(part.mesh)}};
}

Json hidden_to_json(const Part& part, const std::vector<bool>& hidden, const std::string& garment, const Path& folder,
                    std::vector<std::string>& notes) {
    Json json = named_mesh(part);
    json["images"] = Json::object();
    std::set<std::uint32_t> materials;
    for (std::uint32_t face = 0; face < hidden.size(); ++face) {
        if (!hidden[face]) continue;
        json["faces"].push_back(number_in_file(part.mesh, face));
        if (!part.mesh.uvs.empty()) materials.insert(part.mesh.triangle_materials[face]);
    }
    for (const std::uint32_t material : materials) {
        const UvMask mask = draw_uv_mask(part.mesh, material, hidden);
        const std::string name = safe_file_name(fmt::format("{:.60}.on.{:.60}.{:.6}.{}", garment, part.name,
                                                            content_hash(garment + json["shape"].dump()), material)) +
                                 ".png";
        write_png(folder / name, mask.image);
        json["images"][part.mesh.materials[material].name] = name;
        if (mask.faces_in_conflict > 0)
            notes.push_back(
                fmt::format("{} of the faces that {} hides on {} share their UVs with faces that stay, so only the "
                            "face list hides them.",
                            mask.faces_in_conflict, garment, part.name));
    }
    return json;
}

/// What the garment's file already had for other bodies stays, as long as the garment is the same.
void add_earlier_targets(const Path& sidecar, Json& mask) {
    if (!std::filesystem::exists(sidecar)) return;
    const Json earlier = parse_json(read_file(sidecar), sidecar.string());
    for (const Json& old : earlier.at("masks")) {
        if (old.at("worn") != mask["worn"]) continue;
        for (Json target : old.at("hides")) {
            const auto is_renewed = [&](const Json& one) { return one["shape"] == target.at("shape"); };
            if (std::ranges::any_of(mask["hides"], is_renewed)) continue;
            target["images"] = Json::object();
            mask["hides"].push_back(std::move(target));
        }
    }
}

}  // namespace

std::vector<std::string> write_modular_files(const FixRequest& request, const repair::Workpiece& workpiece,
                                             const repair::Mended& mended, std::span<const Path> names,
                                             std::vector<std::string>& notes) {
    const auto hides_any = [](const std::vector<bool>& faces) { return std::ranges::count(faces, true) > 0; };
    if (std::ranges::none_of(mended.hidden, hides_any)) return {};
    std::vector<Path> paths;
    for (const Path& name : names) paths.push_back(request.folder / modular_folder_name / name);
    const EncodedRepair whole(workpiece, {mended.character, HiddenFaces(mended.hidden.size())},
                              request.settings.as_morph, paths);
    // Masks are of the meshes as they are read back.
    const std::vector<Part> parts = request.recipe.assemble(whole.read(workpiece.assets())).character.parts;
    const auto part_of = [&](std::size_t index) {
        const Part& made = mended.character.parts[index];
        const auto read = std::ranges::find_if(parts, [&](const Part& part) {
            return part.name == made.name && part.mesh.triangles.size() == made.mesh.triangles.size();
        });
        if (read == parts.end()) throw std::logic_error("a part is not read back as it was written: " + made.name);
        return *read;
    };
    whole.write(workpiece.assets());

    std::map<std::size_t, Json> by_file;
    for (const repair::GarmentMask& mask : mended.masks) {
        if (std::ranges::none_of(mask.hidden, hides_any)) continue;
        const std::size_t file = workpiece.origin_of(mask.parts[0]).first;
        Json json{{"garment", mask.garment}};
        for (const PartIndex part : mask.parts) json["worn"].push_back(named_mesh(part_of(part)));
        for (std::size_t part = 0; part < mask.hidden.size(); ++part) {
            if (hides_any(mask.hidden[part]))
                json["hides"].push_back(
                    hidden_to_json(part_of(part), mask.hidden[part], mask.garment, paths[file].parent_path(), notes));
        }
        add_earlier_targets(mask_sidecar_of(workpiece.assets()[file].file), json);
        by_file[file].push_back(std::move(json));
    }
    std::vector<std::string> written;
    for (std::size_t file = 0; file < paths.size(); ++file) {
        std::filesystem::remove(mask_sidecar_of(paths[file]));
        if (!by_file.contains(file)) continue;
        write_atomically(mask_sidecar_of(paths[file]),
                         to_line({{"schema", mask_schema}, {"masks", by_file[file]}}) + "\n");
        written.push_back(mask_sidecar_of(modular_folder_name / names[file]).generic_string());
    }
    return written;
}

}  // namespace fitgate
