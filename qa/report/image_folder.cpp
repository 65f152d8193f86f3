#include "qa/report/image_folder.h"

#include <algorithm>
#include <fstream>

#include <fmt/format.h>

#include "qa/io/hash.h"
#include "qa/report/board/files.h"

namespace fitgate {
namespace {

constexpr std::string_view viewer_path = "images/three.js";

std::string publish_file(const Path& folder, std::string_view stem, std::string_view extension,
                         std::string_view bytes) {
    std::string path = fmt::format("images/{}-{:.8}.{}", stem, content_hash(bytes), extension);
    write_atomically(folder / path, bytes);
    return path;
}

}  // namespace

std::string publish_picture(const Path& folder, std::string_view stem, std::string_view png) {
    return png.empty() ? "" : publish_file(folder, stem, "png", png);
}

std::string publish_scene(const Path& folder, std::string_view stem, const SceneFiles& scene) {
    return scene.own.empty() ? "" : publish_file(folder, stem, "js", scene.own);
}

std::vector<std::string> publish_viewer(const Path& folder, const RunRecord& record) {
    std::vector<std::string> files(record.shared_files.begin(), record.shared_files.end());
    const bool has_scene = !files.empty();
    const auto add = [&](const Illustration& shown) {
        files.insert(files.end(), {shown.image, shown.image_before, shown.scene});
    };
    files.push_back(record.contact_sheet);
    for (const FamilyDigest& family : record.digest.families) add(family.portrait);
    for (const Site& site : record.digest.sites) {
        for (const Example& example : site.examples) add(example.shown);
    }
    for (const CaseResult& result : record.cases) {
        for (const Finding& finding : result.findings) files.push_back(finding.image);
    }
    std::erase(files, "");
    if (!has_scene) return files;
    write_atomically(folder / viewer_path,
                     fmt::format("/*\n{}*/\n{}", board_file("vendor/LICENSE"), board_file("vendor/three.min.js")));
    files.emplace_back(viewer_path);
    return files;
}

void retire_old_images(const Path& folder, std::span<const std::string> images) {
    const Path list = folder / "images" / ".written-by-fitgate";
    std::error_code ignored;
    std::ifstream old_names(list);
    for (std::string name; std::getline(old_names, name);) {
        const bool is_kept = std::find(images.begin(), images.end(), "images/" + name) != images.end();
        if (!is_kept && (name.ends_with(".png") || name.ends_with(".js")))
            std::filesystem::remove(folder / "images" / Path(name).filename(), ignored);
    }
    old_names.close();

    std::string names;
    for (const std::string& image : images) names += Path(image).filename().string() + "\n";
    if (names.empty()) {
        std::filesystem::remove(list, ignored);
    } else {
        write_atomically(list, names);
    }
}

}  // namespace fitgate
