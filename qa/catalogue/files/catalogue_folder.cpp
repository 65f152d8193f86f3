#include "qa/catalogue/files/catalogue_folder.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/catalogue/files/conventions_file.h"
#include "qa/catalogue/files/game_files.h"
#include "qa/catalogue/references.h"
#include "qa/io/file_glob.h"
#include "qa/io/text.h"

namespace fitgate::catalogue {
namespace {

namespace fs = std::filesystem;

/// Lists `folder` to `depth` levels, and returns the folders directly in it.
std::vector<std::string> list_files(Catalogue& catalogue, const std::string& folder, int depth) {
    std::vector<std::string> folders;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(catalogue.root / folder, error)) {
        const std::string name = entry.path().filename().string();
        if (name.starts_with('.')) continue;
        if (name != printable(name)) {
            throw InputError(printable(entry.path().string()) + ": the name is not plain UTF-8 text.\nRename it.");
        }
        const std::string path = folder.empty() ? name : fmt::format("{}/{}", folder, name);
        if (entry.is_symlink(error)) catalogue.links.insert(path);
        if (entry.is_regular_file(error)) catalogue.files.insert(path);
        if (!entry.is_directory(error)) continue;
        folders.push_back(name);
        if (depth > 1) list_files(catalogue, path, depth - 1);
    }
    std::ranges::sort(folders);
    return folders;
}

}  // namespace

bool is_catalogue(const Path& folder) {
    return !expand_glob(folder, "bodies/*/seg_*.glb").empty();
}

Catalogue read_catalogue(const Path& folder) {
    if (!is_catalogue(folder)) {
        throw InputError(
            fmt::format("{}: there is no bodies/<body>/seg_<segment>.glb here.\nName a catalogue's top folder. fitgate "
                        "segment starts one, and fitgate example-catalogue makes a whole one.",
                        folder.string()));
    }
    Catalogue catalogue{folder, read_conventions(folder / conventions_file)};
    list_files(catalogue, "", 1);
    for (const char* own : {"skeleton", "animations", "skin_tones", head_folder, "hair", "facial_hair", "eyebrows",
                            "accessories", "logos"})
        list_files(catalogue, own, 1);
    catalogue.bodies = list_files(catalogue, "bodies", 2);
    Conventions& conventions = catalogue.conventions;
    std::ranges::stable_sort(catalogue.bodies, {}, [&](const std::string& body) {
        return body == conventions.reference_body
                   ? -1
                   : std::ranges::find(conventions.bodies, body) - conventions.bodies.begin();
    });
    conventions.reference_body = catalogue.bodies.at(0);

    const std::vector<std::string> garments = list_files(catalogue, "clothing", 2);
    read_game_files(catalogue, garments);
    return catalogue;
}

std::vector<std::string> asset_paths(const Catalogue& catalogue) {
    std::vector<std::string> paths;
    for (const std::string& file : catalogue.files) {
        if (Path(file).has_parent_path()) paths.push_back((catalogue.root / file).string());
    }
    return paths;
}

}  // namespace fitgate::catalogue
