#include <algorithm>
#include <charconv>
#include <map>

#include <fmt/format.h>

#include "qa/io/detail/scan.h"
#include "qa/io/text.h"

namespace fitgate {
namespace {

/// Only the last part of a path is looked for if it may name a network share.
Path local_reference(std::string_view text) {
    std::string name(text);
    std::replace(name.begin(), name.end(), '\\', '/');
    return name.starts_with("//") ? Path(name).filename() : Path(name);
}

/// A library that is missing or odd leaves the mesh plain, and does not stop it.
void read_material_library(const Path& path, std::map<std::string, Material, std::less<>>& library) try {
    const std::string text = read_text(path);
    Material* material = nullptr;
    for (Words lines{text}; !lines.text.empty();) {
        Words line{lines.line()};
        const std::string_view key = line.word();
        if (key == "newmtl") material = &library[printable(line.rest())];
        if (material == nullptr) continue;
        if (key == "Kd") {
            const Vec3 colour = line.vector();
            if (colour.allFinite()) material->base_colour.head<3>() = colour.cwiseMax(0).cwiseMin(1);
        } else if (key == "map_Kd") {
            // Options come first, as in "-s 1 1 1 skin.png".
            std::string_view name = line.rest();
            if (name.starts_with('-')) name.remove_prefix(name.find_last_of(" \t") + 1);
            material->base_colour_texture =
                std::make_shared<Texture>(read_external_texture(path.parent_path(), local_reference(name)));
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
    explicit ObjReader(Path folder) : folder_(std::move(folder)) {}

    void read_line(Words line) {
        const std::string_view key = line.word();
        if (key == "v" || key == "vt" || key == "f") line.text = line.text.substr(0, line.text.find('#'));
        if (key == "v") {
            read_point(line);
        } else if (key == "vt") {
            const auto u = static_cast<float>(line.number());
            scan.uvs.emplace_back(u, line.is_done() ? 0 : line.number());
        } else if (key == "vn") {
            scan.normals.push_back(line.vector());
        } else if (key == "f") {
            read_face(line);
        } else if (key == "o") {
            scan.start_object(printable(line.rest()));
        } else if (key == "mtllib") {
            read_material_library(folder_ / local_reference(line.rest()), library_);
        } else if (key == "usemtl") {
            use_material(printable(line.rest()));
        }
    }

    Scan scan;

private:
    void read_point(Words line) {
        scan.add_point(line.vector());
        Words colour = line;
        line.word();
        if (!line.is_done()) scan.colour_point(colour.vector());  // One more number would be a weight.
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
    std::map<std::string, Material, std::less<>> library_;
    std::map<std::string, std::uint32_t> numbers_;
    std::uint32_t material_ = 0;
    std::vector<ScanCorner> corners_;
};

}  // namespace

Scan read_obj_scan(const Path& path) {
    const std::string text = read_text(path);
    ObjReader reader(path.parent_path());
    std::string continued;
    std::size_t number = 0;
    for (Words lines{text}; !lines.text.empty();) {
        const std::string_view line = Words{lines.line()}.rest();
        ++number;
        if (line.ends_with('\\') && !line.starts_with('#')) {
            continued.append(line).back() = ' ';
            continue;
        }
        try {
            reader.read_line({continued.empty() ? line : std::string_view(continued.append(line))});
        } catch (const DamagedFile& damage) {
            throw DamagedFile(fmt::format("line {}: {}", number, damage.what()));
        }
        continued.clear();
    }
    return std::move(reader.scan);
}

}  // namespace fitgate
