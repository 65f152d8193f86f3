#include <algorithm>
#include <charconv>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "qa/io/asset_file.h"
#include "qa/io/detail/scan.h"
#include "qa/io/text.h"

namespace fitgate {
namespace {

/// The "#" in Windows' "1.#QNAN" starts no comment.
std::string_view before_obj_comment(std::string_view numbers) {
    const std::size_t mark = numbers.find('#');
    return mark != std::string_view::npos && numbers.substr(0, mark).ends_with("1.") ? numbers
                                                                                     : numbers.substr(0, mark);
}

/// A library that is missing or odd leaves the mesh plain, and does not stop it.
void read_material_library(const Path& path, std::map<std::string, Material, std::less<>>& library) try {
    const std::string text = read_text(path);
    Material* material = nullptr;
    std::optional<std::string_view> last_map;
    for (Words lines{text}; !lines.text.empty();) {
        Words line{lines.line()};
        const std::string_view key = line.word();
        if (key == "newmtl") {
            material = &library[printable(line.rest())];
            last_map.reset();
        }
        if (material == nullptr) continue;
        if (key == "Kd") {
            const Vec3 colour = line.vector();
            if (colour.allFinite()) material->base_colour.head<3>() = colour.cwiseMax(0).cwiseMin(1);
        } else if (key == "map_Kd" || key == "map_d") {
            // Options come first, as in "-s 1 1 1 skin.png".
            std::string_view name = line.rest();
            if (name.starts_with('-')) name.remove_prefix(name.find_last_of(" \t") + 1);
            // MTL has no alpha modes. Exporters write a cut-out as one image in both of these slots.
            if (std::exchange(last_map, name) == name) material->alpha_mode = AlphaMode::mask;
            if (key == "map_Kd")
                material->base_colour_texture =
                    std::make_shared<Texture>(read_external_texture(path.parent_path(), exporters_path(name)));
        }
    }
} catch (const std::runtime_error&) {
}

/// Takes one index off "7/3/2". OBJ counts from 1, or back from the end.
std::uint32_t take_index(std::string_view& corner, std::size_t count) {
    const std::string_view digits = corner.substr(0, corner.find('/'));
    corner.remove_prefix(std::min(digits.size() + 1, corner.size()));
    if (digits.empty()) return not_listed;
    std::int32_t index = 0;
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), index).ptr;
    const std::int64_t from_start = index > 0 ? index - 1 : static_cast<std::int64_t>(count) + index;
    if (end != digits.data() + digits.size() || index == 0 || from_start < 0)
        throw DamagedFile(fmt::format("\"{}\" is no vertex number", printable(digits.substr(0, 40))));
    return static_cast<std::uint32_t>(from_start);
}

class ObjReader {
public:
    ObjReader(Path folder, ObjGroups groups) : folder_(std::move(folder)), groups_(groups) {}

    void read_statement(std::string_view key, Words line) {
        if (key == "v") {
            read_point(line);
        } else if (key == "vt") {
            const auto u = static_cast<float>(line.number());
            scan.uvs.emplace_back(u, line.is_done() ? 0 : line.number());
        } else if (key == "vn") {
            scan.normals.push_back(line.vector());
        } else if (key == "f") {
            read_face(line);
        } else if (key == "o" || (key == "g" && groups_ == ObjGroups::are_parts)) {
            scan.start_object(printable(line.rest()));
        } else if (key == "mtllib") {
            read_material_library(folder_ / exporters_path(line.rest()), library_);
        } else if (key == "usemtl") {
            use_material(printable(line.rest()));
        }
    }

    Scan scan;

private:
    void read_point(Words line) {
        scan.add_point(line.vector());
        // One more number is a weight, and three are a colour.
        Words after_weight = line;
        after_weight.word();
        if (!after_weight.is_done()) scan.colour_point(line.vector());
    }

    void read_face(Words line) {
        corners_.clear();
        for (std::string_view corner = line.word(); !corner.empty(); corner = line.word()) {
            corners_.push_back({take_index(corner, scan.point_count()), take_index(corner, scan.uvs.size()),
                                take_index(corner, scan.normals.size())});
        }
        scan.add_polygon(corners_, material_);
    }

    void use_material(const std::string& name) {
        const auto [known, is_new] = numbers_.try_emplace(name, scan.materials.size());
        material_ = known->second;
        if (!is_new) return;
        Material& material = scan.materials.emplace_back(library_[name]);
        material.name = name;
        // In an OBJ the texture replaces the colour; in glTF it is multiplied by it.
        if (material.base_colour_texture && !material.base_colour_texture->bytes.empty())
            material.base_colour = Vec4::Ones();
    }

    Path folder_;
    ObjGroups groups_;
    std::map<std::string, Material, std::less<>> library_;
    std::map<std::string, std::uint32_t> numbers_;
    std::uint32_t material_ = 0;
    std::vector<ScanCorner> corners_;
};

void read_statements(std::string_view text, ObjReader& reader) {
    std::string continued;
    std::size_t number = 0;
    for (Words lines{text}; !lines.text.empty();) {
        const std::string_view line = Words{lines.line()}.rest();
        ++number;
        if (line.ends_with('\\') && !line.starts_with('#')) {
            continued.append(line).back() = ' ';
            continue;
        }
        Words statement{continued.empty() ? line : std::string_view(continued.append(line))};
        const std::string_view key = statement.word();
        if (key == "v" || key == "vt" || key == "vn" || key == "f") statement.text = before_obj_comment(statement.text);
        try {
            if (!key.empty() && !key.starts_with('#')) reader.read_statement(key, statement);
        } catch (const DamagedFile& damage) {
            throw DamagedFile(fmt::format("line {}: {}", number, damage.what()));
        }
        continued.clear();
    }
}

}  // namespace

Scan read_obj_scan(const Path& path, ObjGroups groups) {
    ObjReader reader(path.parent_path(), groups);
    read_statements(read_text(path), reader);
    return std::move(reader.scan);
}

Asset read_obj(const Path& path) {
    Scan scan = read_obj_scan(path, ObjGroups::are_parts);
    Asset asset;
    for (const Material& material : scan.materials) {
        if (material.base_colour_texture) asset.textures.push_back(material.base_colour_texture);
    }
    asset.character = std::move(scan).finish(printable(path.stem().string()), most_nodes_per_file);
    if (asset.character.parts.empty()) throw DamagedFile("it holds no faces");
    return asset;
}

}  // namespace fitgate
