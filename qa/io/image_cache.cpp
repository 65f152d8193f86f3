#include "qa/io/image_cache.h"

namespace fitgate {

std::shared_ptr<const Image> ImageCache::keep(const std::string& key, const std::function<Image()>& make) {
    constexpr std::size_t most_pixels = 100'000'000;
    const std::lock_guard lock(mutex_);
    if (const auto known = images_.find(key); known != images_.end()) return known->second;
    if (pixels_ > most_pixels) {
        images_.clear();
        pixels_ = 0;
    }
    auto image = std::make_shared<const Image>(make());
    pixels_ += image->pixels.size();
    return images_[key] = std::move(image);
}

}  // namespace fitgate
