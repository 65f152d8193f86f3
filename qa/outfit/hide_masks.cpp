#include "qa/outfit/hide_masks.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "qa/io/hash.h"
#include "qa/io/json_value.h"

namespace fitgate {
namespace {

class MaskReader {
public:
    explicit MaskReader(Outfit& outfit) : outfit_(outfit), parts_(outfit.character.parts), hidden_(parts_.size()) {}

    void read(const std::string& garment_file) {
        const JsonValue top(mask_sidecar_of(garment_file), "docs/repair.md");
        top.require_version(mask_schema);
        top.require_keys({"schema", "masks"});
        for (const JsonValue& mask : top["masks"].list()) {
            mask.require_keys({"garment", "worn", "hides"});
            const auto is_worn = [&](const JsonValue& piece) { return find(piece).has_value(); };
            if (std::ranges::all_of(mask["worn"].list(), is_worn)) wear(mask);
        }
    }

    const HiddenFaces& hidden() const { return hidden_; }

private:
    /// A mesh is known by its shape, whatever it is called. One that has the name and another shape has been edited.
    std::optional<std::size_t> find(const JsonValue& said) {
        for (std::size_t i = shapes_.size(); i < parts_.size(); ++i) shapes_.push_back(shape_for_masks(parts_[i].mesh));
        if (const auto same = std::ranges::find(shapes_, said["shape"].text()); same != shapes_.end())
            return same - shapes_.begin();
        const auto has_the_name = [&](const Part& part) {
            return part.mesh_name == said["mesh"].text() && Path(part.file).stem() == said["file"].text();
        };
        if (std::ranges::none_of(parts_, has_the_name)) return std::nullopt;
        said.refuse(fmt::format("the mask is stale: {:.100} has changed since it was made", said["mesh"].text()),
                    "Delete this file, and make it again with fitgate fix --only hide");
    }

    void wear(const JsonValue& mask) {
        std::size_t count = 0;
        for (const JsonValue& target : mask["hides"].list()) {
            target.require_keys({"file", "mesh", "shape", "images", "faces"});
            const std::optional<std::size_t> part = find(target);
            if (!part) continue;
            const Mesh& mesh = parts_[*part].mesh;
            std::map<int, std::uint32_t> face_of_number;
            for (std::uint32_t face = 0; face < mesh.triangles.size(); ++face)
                face_of_number[static_cast<int>(number_in_file(mesh, face))] = face;
            hidden_[*part].resize(mesh.triangles.size(), false);
            for (const JsonValue& number : target["faces"].list()) {
                const auto face = face_of_number.find(number.whole_number(0, std::numeric_limits<int>::max()));
                number.require(face != face_of_number.end(), "the number of one of the mesh's triangles");
                hidden_[*part][face->second] = true;
                ++count;
            }
        }
        outfit_.notes.push_back(count == 0
                                    ? fmt::format("{} has no mask for this body; fitgate fix --only hide makes one.",
                                                  mask["garment"].text())
                                    : fmt::format("The mask of {} hides {} faces.", mask["garment"].text(), count));
    }

    Outfit& outfit_;
    const std::vector<Part>& parts_;
    std::vector<std::string> shapes_;
    HiddenFaces hidden_;
};

}  // namespace

Path mask_sidecar_of(const Path& garment) {
    return Path(garment).replace_extension(".mask.json");
}

std::string shape_for_masks(const Mesh& mesh) {
    std::vector<Corners> faces;
    faces.reserve(mesh.triangles.size());
    for (const Triangle& triangle : mesh.triangles) faces.push_back(corners_of(mesh.positions, triangle));
    return content_hash({reinterpret_cast<const char*>(faces.data()), faces.size() * sizeof(Corners)}).substr(0, 16);
}

void wear_masks(Outfit& outfit) {
    MaskReader reader(outfit);
    std::set<std::string> files;
    for (const Part& part : outfit.character.parts) {
        if (files.insert(part.file).second && std::filesystem::exists(mask_sidecar_of(part.file)))
            reader.read(part.file);
    }
    if (std::ranges::any_of(reader.hidden(), [](const std::vector<bool>& faces) { return !faces.empty(); }))
        outfit.character = with_faces_culled(std::move(outfit.character), reader.hidden());
}

Character with_faces_culled(Character character, const HiddenFaces& hidden) {
    for (std::size_t index = 0; index < hidden.size(); ++index) {
        if (std::ranges::count(hidden[index], true) == 0) continue;
        std::vector<std::uint32_t> kept;
        std::vector<std::uint32_t> gone;
        for (std::uint32_t face = 0; face < hidden[index].size(); ++face)
            (hidden[index][face] ? gone : kept).push_back(face);
        Part& part = character.parts[index];
        Part culled{hidden_part_name(part.name),      part.mesh_name, part.file, Role::skin, {.culled = true},
                    select_triangles(part.mesh, gone)};
        part.mesh = select_triangles(part.mesh, kept);
        culled.garment = part.garment;
        if (part.role == Role::skin) character.parts.push_back(std::move(culled));
    }
    std::erase_if(character.parts, [](const Part& part) { return part.mesh.triangles.empty(); });
    return character;
}

std::string hidden_part_name(const std::string& name) {
    return name + ".hidden";
}

}  // namespace fitgate
