#include "qa/repair/lock_rules.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/io/json_value.h"
#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/raster/shading.h"
#include "qa/repair/gltf/revised_file.h"

namespace fitgate {
namespace {

constexpr std::array<std::string_view, 3> lock_words{"material:", "colour:", "attribute:"};

Rgba colour_in(const std::string& text) {
    return JsonValue(Json(text), "--lock colour", "docs/repair.md").tint();
}

std::vector<bool> of_material(const Mesh& mesh, const std::string& glob) {
    std::vector<bool> flags(mesh.positions.size(), false);
    for (std::size_t face = 0; face < mesh.triangles.size(); ++face) {
        if (!glob_matches(glob, mesh.materials[mesh.triangle_materials[face]].name)) continue;
        for (const std::uint32_t vertex : mesh.triangles[face]) flags[vertex] = true;
    }
    return flags;
}

/// Painted colours are seldom exact.
std::vector<bool> of_colour(const Mesh& mesh, Rgba wanted) {
    constexpr int slack = 24;
    std::vector<bool> flags;
    for (const Vec4& linear : mesh.colours) {
        const Rgba own = to_srgb(linear.head<3>());
        flags.push_back(
            std::max({std::abs(own.r - wanted.r), std::abs(own.g - wanted.g), std::abs(own.b - wanted.b)}) <= slack);
    }
    return flags;
}

/// By the vertices of all files, numbered through.
std::vector<bool> of_attribute(const repair::Workpiece& workpiece, const std::string& name) {
    std::vector<bool> all;
    for (const Asset& asset : workpiece.assets()) {
        std::vector<std::vector<bool>> flags = vertices_flagged_by(asset, name);
        for (std::size_t part = 0; part < flags.size(); ++part) {
            flags[part].resize(asset.character.parts[part].mesh.positions.size(), false);
            all.insert(all.end(), flags[part].begin(), flags[part].end());
        }
    }
    return all;
}

}  // namespace

LockRule parse_lock_rule(const std::string& text) {
    for (std::size_t by = 0; by < lock_words.size(); ++by) {
        if (!text.starts_with(lock_words[by])) continue;
        LockRule rule{static_cast<LockRule::By>(by), text.substr(lock_words[by].size())};
        if (rule.by == LockRule::By::colour) colour_in(rule.value);
        return rule;
    }
    throw InputError(
        fmt::format("--lock: cannot use \"{:.100}\".\nWrite material:GLOB, colour:#RRGGBB or attribute:NAME.", text));
}

repair::Locks find_locks(std::span<const LockRule> rules, const repair::Workpiece& workpiece) {
    const std::vector<Part>& parts = workpiece.outfit().character.parts;
    repair::Locks locks{std::vector<std::vector<bool>>(parts.size())};
    for (const LockRule& rule : rules) {
        const std::vector<bool> flagged =
            rule.by == LockRule::By::attribute ? of_attribute(workpiece, rule.value) : std::vector<bool>();
        bool has_matched = rule.may_match_nothing;
        for (std::size_t part = 0; part < parts.size(); ++part) {
            const Mesh& mesh = parts[part].mesh;
            std::vector<bool> flags;
            if (rule.by == LockRule::By::material) flags = of_material(mesh, rule.value);
            if (rule.by == LockRule::By::colour) flags = of_colour(mesh, colour_in(rule.value));
            for (std::size_t vertex = 0; !flagged.empty() && vertex < mesh.positions.size(); ++vertex)
                flags.push_back(flagged[mesh.source_vertices[vertex]]);
            locks.by_part[part].resize(mesh.positions.size(), false);
            for (std::size_t vertex = 0; vertex < flags.size(); ++vertex) {
                if (flags[vertex]) locks.by_part[part][vertex] = has_matched = true;
            }
        }
        if (has_matched) continue;
        throw InputError(
            fmt::format("--lock {}{:.100} matches no vertex.\nfitgate inspect lists the materials; colours must be "
                        "exported, and attributes are read from glTF only.",
                        lock_words[static_cast<std::size_t>(rule.by)], rule.value));
    }
    return locks;
}

}  // namespace fitgate
