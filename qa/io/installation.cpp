#include "qa/io/installation.h"

namespace fitgate {

std::string_view fitgate_version() {
    return FITGATE_VERSION;
}

Path fixtures_folder() {
    return Path(FITGATE_SOURCE_DIR) / "fixtures";
}

Path image_module_path() {
    std::error_code error;
    return std::filesystem::read_symlink("/proc/self/exe", error).parent_path() / FITGATE_IMAGE_MODULE;
}

}  // namespace fitgate
