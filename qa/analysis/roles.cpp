#include "qa/analysis/roles.h"

#include <algorithm>
#include <functional>

#include <fmt/format.h>

#include "qa/analysis/words.h"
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

void apply_globs(std::vector<Part>& parts, std::span<const std::string> globs, std::string_view flag,
                 const std::function<void(Part&)>& mark) {
    // A misspelt glob would change the verdict without a word.
    for (const std::string& glob : globs) {
        if (std::any_of(parts.begin(), parts.end(), [&](const Part& part) { return part_matches(glob, part); }))
            continue;
        std::vector<std::string> names;
        for (const Part& part : parts) {
            names.insert(names.end(), {part.name, part.mesh_name});
            for (const Material& material : part.mesh.materials) names.push_back(material.name);
        }
        throw InputError(fmt::format(
            "{} \"{}\" matches no node, mesh or material (nearest: \"{}\").\nRun fitgate inspect {} for the names.",
            flag, glob, nearest_name(glob, names), parts[0].file));
    }
    mark_matches(
        parts,
        [&](const Part& part, const Material& material) {
            return std::any_of(globs.begin(), globs.end(),
                               [&](const std::string& glob) { return names_match(glob, part, material); });
        },
        mark);
}

void mark_as_skin(Part& part) {
    part.role = Role::skin;
}

void guess_skin(Character& character) {
    const auto by_material = [](const Part&, const Material& material) { return has_word(material.name, {"skin"}); };
    const auto by_name = [](const Part& part, const Material&) {
        const auto is_anatomy = [](const std::string& name) {
            return has_word(name, {"skin", "body", "torso", "head", "face", "neck", "arm", "arms", "hand", "hands",
                                   "leg", "legs", "foot", "feet"}) &&
                   !has_word(name, {"armor", "armour", "acc", "cloth", "guard", "band", "mask", "hair"});
        };
        return part.role != Role::rigid && is_anatomy(part.name);
    };
    if (!mark_matches(character.parts, by_material, mark_as_skin) &&
        !mark_matches(character.parts, by_name, mark_as_skin)) {
        // With face and fingers, the body is nearly always the skinned mesh with the most triangles.
        const auto weight = [](const Part& part) {
            return std::pair(part.role != Role::rigid, part.mesh.triangles.size());
        };
        mark_as_skin(*std::max_element(character.parts.begin(), character.parts.end(),
                                       [&](const Part& a, const Part& b) { return weight(a) < weight(b); }));
    }
    // Eyes sit in the skin by design; taken for garments, they would be buried ones.
    mark_matches(
        character.parts,
        [](const Part& part, const Material& material) {
            const auto is_feature = [](const std::string& name) {
                return has_word(name,
                                {"eye", "eyes", "eyebrow", "eyebrows", "eyelash", "eyelashes", "teeth", "tongue"}) &&
                       !has_word(name, {"patch", "glasses"});
            };
            return part.role != Role::skin && (is_feature(part.name) || is_feature(material.name));
        },
        mark_as_skin);
}

}  // namespace

void assign_roles(Character& character, const Selection& selection, std::span<const std::string> files,
                  std::vector<std::string>& notes) {
    std::vector<Part>& parts = character.parts;
    const auto declares_skin = [](const Part& part) { return part.declared.role == Role::skin; };
    const bool is_declared = std::any_of(parts.begin(), parts.end(), declares_skin);
    const auto in_first_file = [&](const Part& part, const Material&) { return part.file == files[0]; };
    const bool body_names_first_file =
        std::any_of(selection.body.begin(), selection.body.end(), [&](const std::string& glob) {
            return std::any_of(parts.begin(), parts.end(),
                               [&](const Part& part) { return part.file == files[0] && part_matches(glob, part); });
        });

    for (Part& part : parts) part.role = part.declared.role.value_or(part.declared.culled ? Role::skin : part.role);
    apply_globs(parts, selection.body, "--body", mark_as_skin);
    apply_globs(parts, selection.allow_through, "--allow-through",
                [](Part& part) { part.declared.allow_through = true; });
    apply_globs(parts, selection.exclude, "--exclude", [](Part& part) { part.mesh.triangles.clear(); });
    std::erase_if(parts, [](const Part& part) { return part.mesh.triangles.empty(); });

    const bool is_undecided = !is_declared && !body_names_first_file && !parts.empty();
    if (is_undecided && files.size() > 1) mark_matches(parts, in_first_file, mark_as_skin);
    if (is_undecided && files.size() == 1) guess_skin(character);

    std::vector<std::string> skin_names;
    for (const Part& part : parts) {
        if (part.role == Role::skin) skin_names.push_back(part.name);
    }
    if (skin_names.empty()) {
        throw InputError(
            fmt::format("{}: --exclude leaves no skin to check.\nNarrow it, or name the skin with --body.", files[0]));
    }
    if (is_undecided && files.size() == 1) {
        notes.push_back(
            fmt::format("Guessed that the skin is {}. If that is wrong, name it with --body.", join(skin_names)));
    }
}

}  // namespace fitgate
