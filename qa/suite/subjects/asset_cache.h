#pragma once

#include <deque>
#include <future>
#include <map>
#include <mutex>

#include "qa/io/files.h"
#include "qa/model/asset.h"

namespace fitgate {

/// Keeps the files that were used last, without their clips, so that a body is not read again for each outfit.
class AssetCache {
public:
    /// May be called from many threads. Throws what `read_asset` throws.
    Asset read(const Path& path);

    /// `stored_key_of`, worked out once.
    std::string stored_key(const Path& path);

private:
    std::mutex mutex_;
    std::deque<std::pair<Path, std::shared_future<Asset>>> recent_;
    std::map<Path, std::shared_future<std::string>> stored_keys_;
};

}  // namespace fitgate
