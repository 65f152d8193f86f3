#include "qa/io/staged_file.h"

#include <cerrno>

#include <fmt/format.h>

#include "qa/model/error.h"

namespace fitgate {
namespace {

[[noreturn]] void fail_to_write(const Path& path, const std::error_code& error) {
    throw EnvironmentError(fmt::format("{}: cannot write it ({}).\nCheck the folder's permissions and the free space.",
                                       path.string(), error.message()));
}

}  // namespace

StagedFile::StagedFile(Path path) : path_(std::move(path)), temporary_(path_.parent_path()) {
    const Uninterrupted creating;
    std::error_code error;
    if (path_.has_parent_path()) std::filesystem::create_directories(path_.parent_path(), error);
    if (error) fail_to_write(path_, error);
    stream_.open(temporary_.path(), std::ios::binary);
    require_success();
}

void StagedFile::require_success() const {
    if (!stream_) fail_to_write(path_, {errno == 0 ? EIO : errno, std::generic_category()});
}

void StagedFile::write(std::string_view bytes) {
    stream_.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    require_success();
}

const Path& StagedFile::close() {
    if (stream_.is_open()) stream_.close();
    require_success();
    return temporary_.path();
}

void StagedFile::commit() {
    std::error_code error;
    std::filesystem::rename(close(), path_, error);
    if (error) fail_to_write(path_, error);
}

void StagedFiles::add(Path path, std::string_view bytes) {
    StagedFile& file = files_.emplace_back(std::move(path));
    file.write(bytes);
    file.close();
}

void StagedFiles::commit() {
    const Uninterrupted renaming;
    for (StagedFile& file : files_) file.commit();
    files_.clear();
}

void remove_leftovers(const Path& folder, std::chrono::hours age) {
    const auto latest = std::filesystem::file_time_type::clock::now() - age;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
        if (TemporaryName::is_of_another_run(entry.path()) && entry.last_write_time(ignored) <= latest)
            std::filesystem::remove(entry.path(), ignored);
    }
}

}  // namespace fitgate
