#include "qa/io/installation.h"

#include <cstdlib>
#include <vector>

#include "qa/io/platform.h"
#include "qa/model/error.h"

namespace fitgate {
namespace {

struct Installation {
    Path data;
    Path modules;
};

Path& fallback_home() {
    static Path folder;
    return folder;
}

Installation find_installation() {
    const char* chosen = std::getenv("FITGATE_HOME");
    const std::vector<Path> homes = chosen != nullptr && *chosen != '\0'
                                        ? std::vector<Path>{chosen}
                                        : std::vector<Path>{program_path().parent_path(), fallback_home()};
    std::error_code ignored;
    for (const Path& home : homes) {
        if (home.empty()) continue;
        if (const Path note = home / "fitgate-sources.txt"; std::filesystem::exists(note, ignored))
            return {read_file(note), home};
        const Path data = std::filesystem::canonical(home / FITGATE_BIN_TO_DATA, ignored);
        if (!data.empty()) return {data, home / FITGATE_BIN_TO_MODULES};
    }
    throw EnvironmentError((homes[0] / FITGATE_BIN_TO_DATA).string() +
                           ": fitgate's own files are not there.\nInstall it whole, or set FITGATE_HOME to the folder "
                           "that its program was built or installed in.");
}

}  // namespace

std::string_view fitgate_version() {
    return FITGATE_VERSION;
}

void set_fallback_home(const Path& folder) {
    fallback_home() = folder;
}

Path data_folder() {
    return find_installation().data;
}

Path fixtures_folder() {
    return data_folder() / "fixtures";
}

Path image_module_path() {
    return find_installation().modules / FITGATE_IMAGE_MODULE;
}

Path reader_program_path() {
    return find_installation().modules / "fitgate_reader";
}

}  // namespace fitgate
