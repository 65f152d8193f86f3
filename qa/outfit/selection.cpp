#include "qa/outfit/selection.h"

#include <algorithm>
#include <filesystem>
#include <functional>

#include <fmt/format.h>

#include "qa/model/error.h"
#include "qa/model/names.h"

namespace fitgate {
namespace {

using Matcher = std::function<bool(const Part&, const Material&)>;

/// Calls `mark` on every part, or group of a part's materials, that matches. Returns whether any did.
bool mark_matches(std::vector<Part>& parts, const Matcher& matches, const std::function<void(Part&)>& mark) {
    bool any_matched = false;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const Mesh& mesh = parts[i].mesh;
        std::vector<bool> material_matches;
        for (const Material& material : mesh.materials) material_matches.push_back(matches(parts[i], material));
        std::vector<std::uint32_t> matched;
        std::vector<std::uint32_t> others;
        for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
            (material_matches[mesh.triangle_materials[triangle]] ? matched : others).push_back(triangle);
        }
        if (matched.empty()) continue;
        any_matched = true;
        if (!others.empty()) {
            Part piece = parts[i];
            piece.mesh = select_triangles(mesh, matched);
            piece.name += "." + piece.mesh.materials[0].name;
            parts[i].mesh = select_triangles(mesh, others);
            parts.insert(parts.begin() + static_cast<std::ptrdiff_t>(++i), std::move(piece));
        }
        mark(parts[i]);
    }
    return any_matched;
}

bool names_match(const std::string& glob, const Part& part, const Material& material) {
    return glob_matches(glob, part.name) || glob_matches(glob, part.mesh_name) || glob_matches(glob, material.name);
}

bool part_matches(const std::string& glob, const Part& part) {
    return std::any_of(part.mesh.materials.begin(), part.mesh.materials.end(),
                       [&](const Material& material) { return names_match(glob, part, material); });
}

[[noreturn]] void refuse_glob(std::span<const Part> parts, const std::string& glob, std::string_view flag) {
    std::vector<std::string> names;
    for (const Part& part : parts) {
        names.insert(names.end(), {part.name, part.mesh_name});
        for (const Material& material : part.mesh.materials) names.push_back(material.name);
    }
    throw InputError(fmt::format(
        "{} \"{}\" matches no node, mesh or material (nearest: \"{}\").\nRun fitgate inspect {} for the names.", flag,
        glob, nearest_name(glob, names), parts[0].file));
}

void apply_globs(std::vector<Part>& parts, std::span<const std::string> globs, std::string_view flag,
                 const std::function<void(Part&)>& mark) {
    // A misspelt glob would change the verdict without a word.
    for (const std::string& glob : globs) {
        if (std::ranges::none_of(parts, [&](const Part& part) { return part_matches(glob, part); }))
            refuse_glob(parts, glob, flag);
    }
    mark_matches(
        parts,
        [&](const Part& part, const Material& material) {
            return std::any_of(globs.begin(), globs.end(),
                               [&](const std::string& glob) { return names_match(glob, part, material); });
        },
        mark);
}

bool is_layer(const std::string& glob, const Part& part) {
    return glob_matches(glob, part.name) || glob_matches(glob, part.mesh_name) ||
           glob_matches(glob, std::filesystem::path(part.file).stem().string());
}

/// A layer that is named by its material becomes a part of its own.
void apply_layers(std::vector<Part>& parts, std::span<const std::string> layers) {
    for (std::size_t index = layers.size(); index-- > 0;) {
        const auto matches = [&](const Part& part, const Material& material) {
            return is_layer(layers[index], part) || glob_matches(layers[index], material.name);
        };
        const auto mark = [&](Part& part) { part.declared.layer = static_cast<int>(index) + 1; };
        if (!mark_matches(parts, matches, mark)) refuse_glob(parts, layers[index], "--layers");
    }
}

}  // namespace

std::optional<Kind> kind_named(std::string_view name) {
    const auto* const kind = std::ranges::find(all_kinds, name, [](Kind known) { return to_string(known); });
    return kind == all_kinds.end() ? std::nullopt : std::optional(*kind);
}

std::string kind_names() {
    std::vector<std::string> names;
    names.reserve(all_kinds.size());
    for (const Kind kind : all_kinds) names.emplace_back(to_string(kind));
    return join(names);
}

void set_kind(Part& part, Kind kind) {
    part.kind = kind;
    if (kind == Kind::skin || kind == Kind::feature) {
        part.role = Role::skin;
        part.declared.layer.reset();
    } else if (part.role == Role::skin) {
        part.role = Role::garment;
    }
}

bool apply_selection(std::vector<Part>& parts, const Selection& selection, const std::string& body_file) {
    const bool is_skin_given = std::ranges::any_of(parts, [&](const Part& part) {
        const auto matches = [&](const std::string& glob) { return part_matches(glob, part); };
        return part.declared.role == Role::skin ||
               (part.file == body_file && std::ranges::any_of(selection.body, matches));
    });
    for (Part& part : parts) part.role = part.declared.role.value_or(part.declared.culled ? Role::skin : part.role);
    apply_layers(parts, selection.layers);
    apply_globs(parts, selection.body, "--body", [](Part& part) { set_kind(part, Kind::skin); });
    for (const GivenKind& given : selection.roles)
        apply_globs(parts, {&given.glob, 1}, "--role", [&](Part& part) { set_kind(part, given.kind); });
    apply_globs(parts, selection.allow_through, "--allow-through",
                [](Part& part) { part.declared.allow_through = true; });
    apply_globs(parts, selection.exclude, "--exclude", [](Part& part) { part.mesh.triangles.clear(); });
    std::erase_if(parts, [](const Part& part) { return part.mesh.triangles.empty(); });
    return is_skin_given;
}

void declare_layers(std::vector<Part>& parts, std::span<const std::string> layers) {
    for (Part& part : parts) {
        const auto layer = std::ranges::find_if(layers, [&](const std::string& glob) { return is_layer(glob, part); });
        if (part.role != Role::skin && layer != layers.end())
            part.declared.layer = static_cast<int>(layer - layers.begin()) + 1;
    }
}

}  // namespace fitgate
