#include "qa/suite/subjects/replaced_parts.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "qa/io/files.h"
#include "qa/model/error.h"
#include "qa/model/names.h"

namespace fitgate {

std::vector<std::string> remove_replaced_parts(Asset& asset, const std::string& glob) {
    std::vector<Part>& parts = asset.character.parts;
    if (std::erase_if(parts, [&](const Part& part) { return part.name == glob; }) > 0) return {glob};

    std::vector<std::string> removed;
    for (Part& part : parts) {
        const Mesh& mesh = part.mesh;
        const bool is_named = glob_matches(glob, part.name) || glob_matches(glob, part.mesh_name);
        std::vector<bool> goes;
        for (const Material& material : mesh.materials) goes.push_back(is_named || glob_matches(glob, material.name));
        std::vector<std::uint32_t> kept;
        for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
            if (!goes[mesh.triangle_materials[triangle]]) kept.push_back(triangle);
        }
        if (kept.size() == mesh.triangles.size()) continue;
        removed.push_back(kept.empty() ? part.name : "some of " + part.name);
        part.mesh = kept.empty() ? Mesh{} : select_triangles(mesh, kept);
    }
    std::erase_if(parts, [](const Part& part) { return part.mesh.triangles.empty(); });
    return removed;
}

std::vector<std::string> leave_out_replaced(std::vector<Asset>& assets, std::span<const Replacement> replacements) {
    std::vector<std::string> notes;
    std::set<std::string> emptied;
    for (const auto& [file, globs] : replacements) {
        std::vector<std::string> names;
        for (const std::string& glob : globs) {
            for (Asset& asset : assets) {
                if (&asset == &assets[file]) continue;
                const std::vector<std::string> removed = remove_replaced_parts(asset, glob);
                names.insert(names.end(), removed.begin(), removed.end());
                if (!removed.empty() && asset.character.parts.empty()) emptied.insert(asset.file);
            }
        }
        if (!names.empty())
            notes.push_back(fmt::format("{} replaces {}.", Path(assets[file].file).filename().string(), join(names)));
    }
    if (emptied.contains(assets[0].file)) {
        throw InputError(fmt::format("{}: the slots replace every part of this body.\nNarrow the suite's \"replaces\".",
                                     assets[0].file));
    }
    std::erase_if(assets, [&](const Asset& asset) { return emptied.contains(asset.file); });
    return notes;
}

}  // namespace fitgate
