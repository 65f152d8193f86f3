#include <algorithm>

#include <fmt/format.h>

#include "qa/io/detail/readers.h"
#include "qa/io/text.h"
#include "qa/model/names.h"

namespace fitgate {
namespace {

template <class Value>
void append_attribute(std::vector<Value>& values, std::size_t count_before, const std::vector<Value>& more,
                      std::size_t count_after, const Value& filler) {
    if (values.empty() && more.empty()) return;
    values.resize(count_before, filler);
    values.insert(values.end(), more.begin(), more.end());
    values.resize(count_after, filler);
}

}  // namespace

void require_within_limit(std::uint64_t count, std::uint64_t limit, std::string_view things) {
    if (count > limit)
        throw OversizedFile(fmt::format("it has {} {} or more, past the limit of {}", count, things, limit));
}

void require_room_for(std::uint64_t count, std::size_t bytes, std::string_view things) {
    if (count > bytes) throw DamagedFile(fmt::format("it claims {} {}, and is too short to hold them", count, things));
}

void refuse_damage_in(const Path& path, const std::function<void()>& read) {
    try {
        read();
    } catch (const DamagedFile& damage) {
        throw InputError(fmt::format("{}: {}.\nThe file is truncated or damaged: copy or export it again.",
                                     path.string(), damage.what()));
    } catch (const OversizedFile& excess) {
        throw InputError(fmt::format("{}: {}.\nExport less into one file.", path.string(), excess.what()));
    } catch (const std::length_error&) {
        throw InputError(path.string() +
                         ": it claims an impossible size.\nThe file is damaged: copy or export it again.");
    }
}

void append_piece(Mesh& mesh, Mesh piece) {
    const auto before = static_cast<std::uint32_t>(mesh.positions.size());
    const std::size_t after = before + piece.positions.size();
    append_attribute<Vec3>(mesh.positions, before, piece.positions, after, Vec3::Zero());
    append_attribute<Vec3>(mesh.normals, before, piece.normals, after, Vec3::UnitY());
    append_attribute<Vec2>(mesh.uvs, before, piece.uvs, after, Vec2::Zero());
    append_attribute<Vec2>(mesh.second_uvs, before, piece.second_uvs, after, Vec2::Zero());
    append_attribute<Vec4>(mesh.colours, before, piece.colours, after, Vec4::Ones());
    for (std::uint32_t vertex = before; vertex < after; ++vertex) mesh.source_vertices.push_back(vertex);

    mesh.morphs.resize(std::max(mesh.morphs.size(), piece.morphs.size()));
    for (std::size_t i = 0; i < mesh.morphs.size(); ++i) {
        MorphTarget& morph = mesh.morphs[i];
        if (i < piece.morphs.size()) {
            morph.name = piece.morphs[i].name;
            morph.rest_weight = piece.morphs[i].rest_weight;
            append_attribute<Vec3>(morph.offsets, before, piece.morphs[i].offsets, after, Vec3::Zero());
        }
        morph.offsets.resize(after, Vec3::Zero());
    }

    const auto material = static_cast<std::uint32_t>(mesh.materials.size());
    mesh.materials.push_back(std::move(piece.materials.at(0)));
    for (const Triangle& triangle : piece.triangles) {
        mesh.source_faces.push_back(static_cast<std::uint32_t>(mesh.triangles.size()));
        mesh.triangles.push_back({triangle[0] + before, triangle[1] + before, triangle[2] + before});
        mesh.triangle_materials.push_back(material);
    }

    const auto influences_before = static_cast<std::uint32_t>(mesh.influences.size());
    mesh.influences.insert(mesh.influences.end(), piece.influences.begin(), piece.influences.end());
    for (std::size_t i = 1; i < piece.influence_starts.size(); ++i) {
        mesh.influence_starts.push_back(influences_before + piece.influence_starts[i]);
    }
}

bool append_influences_or(std::uint32_t joint, Mesh& mesh, std::span<const Influence> influences,
                          std::vector<float>& sums) {
    sums.push_back(0);
    for (const Influence& influence : influences) sums.back() += std::max(influence.weight, 0.0F);
    if (append_influences(mesh, influences)) return true;
    append_influences(mesh, std::array{Influence{joint, 1}});
    return false;
}

void note_weight_sums(Part& part, std::span<const float> sums) {
    constexpr float rounding = 1e-3F;
    for (std::uint32_t vertex = 0; vertex < sums.size(); ++vertex) {
        if (std::abs(sums[vertex] - 1) > rounding) part.file_weight_sums[vertex] = std::min(sums[vertex], 1e6F);
    }
}

std::string unweighted_warning(const std::string& part_name, std::size_t vertex_count, std::string_view followed) {
    return fmt::format("{} vertices of \"{}\" have no weights; they follow {}.", vertex_count, part_name, followed);
}

std::string DistinctNames::take(const std::string& name) {
    const int use = ++uses_[name];
    return use == 1 ? name : fmt::format("{}\r{}", name, use);
}

std::string morph_channel(const std::string& node, const std::string& morph) {
    // Names hold no control characters.
    return node + "\n" + morph;
}

Path exporters_path(std::string_view text) {
    std::string name(text);
    std::replace(name.begin(), name.end(), '\\', '/');
    return name.starts_with("//") ? Path(name).filename() : Path(name);
}

Texture read_external_texture(const Path& folder, const Path& reference) {
    Texture texture;
    texture.name = printable(reference.filename().string());
    const std::string extension = to_lower(reference.extension().string());
    texture.mime_type = extension == ".png" ? "image/png" : extension == ".webp" ? "image/webp" : "image/jpeg";
    if (extension != ".png" && extension != ".webp" && extension != ".jpg" && extension != ".jpeg") return texture;
    for (const Path& candidate : {folder / reference, folder / reference.filename()}) {
        try {
            texture.bytes = read_file(candidate);
            break;
        } catch (const InputError&) {
            // A missing texture must not stop a geometry check.
        }
    }
    return texture;
}

}  // namespace fitgate
