#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "qa/model/image.h"

namespace fitgate {

/// Makes each picture once, and starts afresh when it holds too many pixels. Any thread may call it.
class ImageCache {
public:
    std::shared_ptr<const Image> keep(const std::string& key, const std::function<Image()>& make);

private:
    std::mutex mutex_;
    std::map<std::string, std::shared_ptr<const Image>> images_;
    std::size_t pixels_ = 0;
};

}  // namespace fitgate
