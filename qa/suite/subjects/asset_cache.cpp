#include "qa/suite/subjects/asset_cache.h"

#include <algorithm>

#include "qa/io/asset_file.h"

namespace fitgate {

Asset AssetCache::read(const Path& path) {
    constexpr std::size_t most_kept = 24;
    std::unique_lock lock(mutex_);
    std::shared_future<Asset> asset;
    const auto kept =
        std::find_if(recent_.begin(), recent_.end(), [&](const auto& entry) { return entry.first == path; });
    if (kept == recent_.end()) {
        asset = std::async(std::launch::deferred, [path] {
            Asset read = read_asset(path);
            read.clips.clear();
            return read;
        });
    } else {
        asset = kept->second;
        recent_.erase(kept);
    }
    recent_.emplace_back(path, asset);
    if (recent_.size() > most_kept) recent_.pop_front();
    lock.unlock();
    return asset.get();
}

std::string AssetCache::stored_key(const Path& path) {
    std::unique_lock lock(mutex_);
    const std::shared_future<std::string> key =
        stored_keys_.try_emplace(path, std::async(std::launch::deferred, stored_key_of, path)).first->second;
    lock.unlock();
    return key.get();
}

}  // namespace fitgate
