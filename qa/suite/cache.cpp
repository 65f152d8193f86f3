#include "qa/suite/cache.h"

#include <fmt/format.h>

#include "qa/io/hash.h"
#include "qa/io/installation.h"
#include "qa/io/staged_file.h"
#include "qa/model/error.h"
#include "qa/suite/content_keys.h"
#include "qa/suite/detail/archive.h"

namespace fitgate {
namespace {

constexpr std::size_t checksum_size = 32;
constexpr std::string_view entry_extension = ".fitgate-cache";
using FileClock = std::filesystem::file_time_type::clock;

}  // namespace

Path Cache::path_of(std::string_view key) const {
    const std::string hash =
        content_hash(fmt::format("{} {} {} {}", fitgate_version(), analysis_, archive_version, key));
    return folder_ / hash.substr(0, 2) / (hash + std::string(entry_extension));
}

std::optional<std::string> Cache::find(std::string_view key) const {
    if (!is_on()) return std::nullopt;
    const Path path = path_of(key);
    std::error_code error;
    const auto written = std::filesystem::last_write_time(path, error);
    if (error) return std::nullopt;
    std::string bytes;
    try {
        bytes = read_file(path);
    } catch (const InputError&) {
        return std::nullopt;
    }
    if (bytes.size() < checksum_size) return std::nullopt;
    const std::size_t size = bytes.size() - checksum_size;
    if (!bytes.ends_with(content_hash({bytes.data(), size}))) return std::nullopt;
    if (FileClock::now() - written > std::chrono::days(1))
        std::filesystem::last_write_time(path, FileClock::now(), error);
    bytes.resize(size);
    return bytes;
}

void Cache::keep(std::string_view key, std::string_view bytes) const {
    if (!is_on() || has_failed_) return;
    try {
        write_atomically(path_of(key), std::string(bytes) + content_hash(bytes));
    } catch (const EnvironmentError& error) {
        if (!has_failed_.exchange(true)) problem_ = error.what();
    }
}

std::string Cache::remember(std::string_view key, const std::function<std::string()>& make) const {
    if (!is_on() || program_key().empty()) return make();
    const std::string whole_key = program_key() + std::string(key);
    if (std::optional<std::string> found = find(whole_key)) return std::move(*found);
    std::string made = make();
    keep(whole_key, made);
    return made;
}

void Cache::prune() const {
    if (!is_on()) return;
    const auto oldest_kept = FileClock::now() - std::chrono::weeks(2);
    std::error_code ignored;
    for (const auto& drawer : std::filesystem::directory_iterator(folder_, ignored)) {
        if (drawer.path().filename().string().size() != 2) continue;
        remove_leftovers(drawer.path());
        for (const auto& entry : std::filesystem::directory_iterator(drawer.path(), ignored)) {
            if (entry.path().extension() == entry_extension && entry.last_write_time(ignored) < oldest_kept)
                std::filesystem::remove(entry.path(), ignored);
        }
    }
}

}  // namespace fitgate
