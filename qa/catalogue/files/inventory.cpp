#include "qa/catalogue/files/inventory.h"

#include <algorithm>
#include <fstream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/catalogue/files/game_files.h"
#include "qa/geometry/parallel.h"
#include "qa/geometry/triangle.h"
#include "qa/io/hash.h"
#include "qa/io/image_file.h"
#include "qa/io/json.h"
#include "qa/io/text.h"
#include "qa/motion/skinning.h"
#include "qa/outfit/rebinding.h"
#include "qa/suite/content_keys.h"

namespace fitgate::catalogue {
namespace {

/// The readers find an image wherever it is, so this asks the GLB's own table. The file has been read, and is sound.
std::vector<std::string> images_outside(const Path& glb) {
    std::ifstream stream(glb, std::ios::binary);
    std::array<std::uint32_t, 5> header{};
    constexpr std::uint32_t glb_magic = 0x46546C67;
    if (!stream.read(reinterpret_cast<char*>(header.data()), sizeof header) || header[0] != glb_magic) return {};
    std::string text(std::min<std::uintmax_t>(header[3], std::filesystem::file_size(glb)), ' ');
    stream.read(text.data(), std::ssize(text));
    if (text.find("\"uri\"") == std::string::npos) return {};
    const Json table = Json::parse(text, nullptr, false);
    std::vector<std::string> outside;
    for (const Json& image : table.contains("images") ? table["images"] : Json::array()) {
        const std::string uri = image.value("uri", "data:");
        if (!uri.starts_with("data:")) outside.push_back(printable(Path(uri).filename().string()));
    }
    return outside;
}

void note_part(const Part& part, ModelFacts& facts) {
    constexpr std::size_t most_weights = 4;
    const Mesh& mesh = part.mesh;
    facts.is_skinned &= follows_a_joint(facts.skeleton, part);
    facts.has_uvs &= !mesh.uvs.empty();
    facts.has_logo_uvs |= !mesh.second_uvs.empty();
    for (const Material& material : mesh.materials) {
        facts.hash +=
            fmt::format("{} {} {} ", material.base_colour.x(), material.base_colour.y(), material.base_colour.z());
        const Texture* albedo = material.base_colour_texture.get();
        if (albedo == nullptr) continue;
        facts.has_albedo = true;
        facts.hash += content_hash(albedo->bytes);
        if (albedo->bytes.empty()) facts.absent_textures.push_back(albedo->name);
    }
    facts.hash += content_hash({reinterpret_cast<const char*>(mesh.uvs.data()), mesh.uvs.size() * sizeof(Vec2)});
    // Eight-bit weights are rounded by less than this.
    constexpr float rounding = 0.01F;
    const auto unbalanced =
        std::ranges::count_if(weight_sums_of(part), [&](float sum) { return std::abs(sum - 1) > rounding; });
    if (unbalanced > 0)
        facts.weight_problems.push_back(
            fmt::format("the weights of {} vertices of \"{}\" do not add up to 1", unbalanced, part.name));
    std::size_t crowded = 0;
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex)
        crowded += mesh.influences_of(vertex).size() > most_weights ? 1 : 0;
    if (crowded > 0)
        facts.weight_problems.push_back(
            fmt::format("{} vertices of \"{}\" have more than four weights", crowded, part.name));
}

ModelFacts facts_of_model(const Store& store, const std::string& file) {
    const std::shared_ptr<const Asset> asset = store.model(file);
    Character character = asset->character;
    character.name.clear();  // It is the file's.
    ModelFacts facts{{}, content_key_of(character), character.skeleton, character.parts.size(), asset->clips.size()};
    const Posture rest = rest_posture(character.skeleton);
    const std::string bone = store.catalogue.bone_of(file);
    const bool is_by_ankle =
        file.find("/seg_foot_") != std::string::npos || file.find("/seg_leg_lower_") != std::string::npos;
    for (const Part& part : character.parts) {
        note_part(part, facts);
        const std::vector<Vec3> points_m =
            bone.empty() ? skin_mesh(part.mesh, rest) : in_bone_space(*asset, part, bone).positions;
        for (const Vec3& point : points_m) facts.bounds_m.extend(point);
        for (std::size_t face = 0; is_by_ankle && face < part.mesh.triangles.size(); ++face)
            facts.face_centres_m.push_back(centre_of(corners_of(points_m, part.mesh.triangles[face])));
    }
    if (!asset->textures.empty()) facts.outside_textures = images_outside(store.catalogue.root / file);
    return facts;
}

PictureFacts facts_of_picture(const Path& path) {
    const Image image = read_image(path);
    PictureFacts facts;
    for (const Rgba& pixel : image.pixels) {
        const std::array channels{pixel.r, pixel.g, pixel.b, pixel.a};
        for (std::size_t i = 0; i < channels.size(); ++i) facts.lit[i] += channels[i] > 127 ? 1 : 0;
    }
    for (double& share : facts.lit) share /= static_cast<double>(image.pixels.size());
    return facts;
}

}  // namespace

Inventory take_inventory(const Store& store) {
    Inventory inventory{store.catalogue};
    std::vector<std::string> files;
    for (const std::string& file : store.catalogue.files) {
        const bool is_in_layout =
            file.find('/') != std::string::npos && (file == armature_file || !file.starts_with("skeleton/"));
        if (is_in_layout && file.ends_with(".glb")) inventory.models[files.emplace_back(file)];
        if (is_in_layout && file.ends_with(".png")) inventory.pictures[files.emplace_back(file)];
    }
    for_each_index(files.size(), [&](std::size_t i) {
        const Path path = store.catalogue.root / files[i];
        const bool is_model = inventory.models.contains(files[i]);
        try {
            if (is_model) inventory.models.at(files[i]) = facts_of_model(store, files[i]);
            if (!is_model) inventory.pictures.at(files[i]) = facts_of_picture(path);
        } catch (const InputError& error) {
            (is_model ? inventory.models.at(files[i]).problem : inventory.pictures.at(files[i]).problem) =
                problem_and_remedy(error, path).first;
        }
    });
    return inventory;
}

}  // namespace fitgate::catalogue
