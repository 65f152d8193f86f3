#pragma once

#include <atomic>
#include <functional>
#include <optional>

#include "qa/io/files.h"
#include "qa/model/analysis_version.h"

namespace fitgate {

/// Bytes by key, in a folder that any number of runs may share. An entry is written atomically and carries a
/// checksum, so one that is damaged is only a miss.
class Cache {
public:
    /// With an empty path, nothing is found and nothing kept. What one analysis keeps, no other finds.
    explicit Cache(Path folder, int analysis = analysis_version) : folder_(std::move(folder)), analysis_(analysis) {}

    bool is_on() const { return !folder_.empty(); }

    std::optional<std::string> find(std::string_view key) const;
    /// Once an entry cannot be written, no more are tried, and `problem` says why.
    void keep(std::string_view key, std::string_view bytes) const;

    /// Empty while all is well. Ask when no other thread uses the cache.
    const std::string& problem() const { return problem_; }

    /// What `make` returns, remembered under `key` until fitgate is built again.
    std::string remember(std::string_view key, const std::function<std::string()>& make) const;

    /// Removes the entries that no run has used for two weeks.
    void prune() const;

private:
    Path path_of(std::string_view key) const;

    Path folder_;
    int analysis_;
    mutable std::atomic<bool> has_failed_ = false;
    mutable std::string problem_;
};

}  // namespace fitgate
