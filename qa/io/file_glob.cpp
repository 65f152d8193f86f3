#include "qa/io/file_glob.h"

#include <algorithm>

#include "qa/model/names.h"

namespace fitgate {
namespace {

void collect_matches(const Path& at, std::span<const std::string> steps, std::vector<Path>& found) {
    std::error_code ignored;
    if (steps.empty()) {
        if (std::filesystem::is_regular_file(at, ignored)) found.push_back(at);
        return;
    }
    const std::string& step = steps[0];
    if (step.find_first_of("*?") == std::string::npos) return collect_matches(at / step, steps.subspan(1), found);
    if (step == "**") collect_matches(at, steps.subspan(1), found);
    for (const auto& entry : std::filesystem::directory_iterator(at.empty() ? "." : at, ignored)) {
        const std::string name = entry.path().filename().string();
        if (name.starts_with('.')) continue;
        // A linked folder may lead back to its parent.
        if (step == "**" && entry.is_directory(ignored) && !entry.is_symlink(ignored))
            collect_matches(at / name, steps, found);
        if (step != "**" && glob_matches(step, name)) collect_matches(at / name, steps.subspan(1), found);
    }
}

}  // namespace

std::vector<Path> expand_glob(const Path& folder, std::string glob) {
    std::replace(glob.begin(), glob.end(), '\\', '/');
    std::vector<std::string> steps;
    for (const Path& step : Path(glob)) steps.push_back(step.string());
    if (!steps.empty() && steps.back() == "**") steps.emplace_back("*");
    std::vector<Path> found;
    collect_matches(folder, steps, found);
    for (Path& path : found) path = from_working_folder(path);
    std::sort(found.begin(), found.end());
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

Path from_working_folder(const Path& path) {
    // The file's own name is kept even if it is a link, since ids are made from it.
    std::error_code error;
    const Path folder = std::filesystem::proximate(std::filesystem::absolute(path).parent_path(), error);
    return error ? path : (folder / path.filename()).lexically_normal();
}

}  // namespace fitgate
