#include "qa/report/board.h"

#include <algorithm>
#include <fstream>

#include <fmt/format.h>

#include "qa/io/hash.h"
#include "qa/report/board/files.h"
#include "qa/report/results_json.h"

namespace fitgate {
namespace {

constexpr std::string_view viewer_path = "images/three.js";

std::string base64_of(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < count; ++i) bits |= static_cast<unsigned char>(bytes[at + i]) << (16 - 8 * i);
        for (std::size_t i = 0; i < 4; ++i) text += i > count ? '=' : digits[bits >> (18 - 6 * i) & 63U];
    }
    return text;
}

std::string publish_file(const Path& folder, std::string_view stem, std::string_view extension,
                         std::string_view bytes) {
    std::string path = fmt::format("images/{}-{:.8}.{}", stem, content_hash(bytes), extension);
    write_atomically(folder / path, bytes);
    return path;
}

}  // namespace

std::string board_html(const RunRecord& record) {
    const std::string script = fmt::format("{}{}{}{}", board_file("dom.js"), board_file("viewer.js"),
                                           board_file("cause.js"), board_file("board.js"));
    return fmt::format(fmt::runtime(board_file("index.html")), fmt::arg("style", board_file("board.css")),
                       fmt::arg("data", board_json(record)), fmt::arg("script", script));
}

std::string publish_picture(const Path& folder, std::string_view stem, std::string_view png) {
    return png.empty() ? "" : publish_file(folder, stem, "png", png);
}

void publish_evidence(const Path& folder, const Evidence& evidence, Cause& cause) {
    if (!evidence.png.empty()) cause.image = publish_picture(folder, cause.fault_id, evidence.png);
    cause.series = evidence.series;
    if (evidence.glb.empty()) return;
    // A page opened from a disk may load a script beside it, but may not fetch a file.
    cause.scene = publish_file(folder, cause.fault_id, "js",
                               fmt::format("document.currentScript.glb = \"{}\";\n", base64_of(evidence.glb)));
}

std::vector<std::string> publish_viewer(const Path& folder, const RunRecord& record) {
    std::vector<std::string> files{record.contact_sheet};
    bool has_scene = false;
    for (const Cause& cause : record.digest.causes) {
        files.insert(files.end(), {cause.image, cause.image_before, cause.scene});
        has_scene = has_scene || !cause.scene.empty();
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
