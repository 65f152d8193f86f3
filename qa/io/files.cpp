#include "qa/io/files.h"

#include <cerrno>
#include <fstream>

#include <fmt/format.h>

#include "qa/io/staged_file.h"
#include "qa/model/error.h"

namespace fitgate {
namespace {

std::string last_system_error() {
    return std::generic_category().message(errno);
}

}  // namespace

std::string read_file(const Path& path) {
    const auto reject = [&](std::string_view problem) {
        return InputError(fmt::format("{}: {}", path.string(), problem));
    };
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(path, error);
    if (status.type() == std::filesystem::file_type::not_found) throw reject("no such file.\nCheck the path.");
    if (error) throw reject(error.message() + ".\nCheck the path and its permissions.");
    if (!std::filesystem::is_regular_file(status)) throw reject("this is a folder or a device.\nName a file.");

    const std::uintmax_t size = std::filesystem::file_size(path);
    if (size == 0) throw reject("the file is empty.\nExport or copy it again.");
    if (size > largest_file_bytes) throw reject("the file is larger than the limit of 2 GiB.\nSplit it.");

    std::string bytes(size, '\0');
    std::ifstream stream(path, std::ios::binary);
    if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) {
        throw reject("cannot read it (" + last_system_error() + ").\nCheck its permissions.");
    }
    if (bytes.starts_with("version https://git-lfs.")) {
        throw reject(
            "this is a Git LFS pointer, not the file itself.\nRun `git lfs pull`, or turn LFS on in the CI checkout.");
    }
    return bytes;
}

void write_atomically(const Path& path, std::string_view bytes) {
    const Uninterrupted writing;
    StagedFile file(path);
    file.write(bytes);
    file.commit();
}

std::string safe_file_name(std::string_view name) {
    constexpr std::size_t longest_name = 120;
    std::string safe(name.substr(0, longest_name));
    for (char& letter : safe) {
        const bool is_plain = (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
                              (letter >= '0' && letter <= '9') ||
                              std::string_view("._+-").find(letter) != std::string::npos;
        if (!is_plain) letter = '_';
    }
    if (safe.empty() || safe.front() == '.' || safe.front() == '-') safe.insert(0, "_");
    return safe;
}

}  // namespace fitgate
