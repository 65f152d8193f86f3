#include "qa/catalogue/files/store.h"

#include "qa/io/asset_file.h"

namespace fitgate::catalogue {

std::shared_ptr<const Asset> Store::model(const std::string& file) const {
    constexpr std::uintmax_t most_bytes = std::uintmax_t{1} << 30U;
    std::unique_lock lock(mutex_);
    const auto [entry, is_new] = by_file_.try_emplace(file);
    if (is_new) {
        const Path path = catalogue.root / file;
        std::error_code error;
        const std::uintmax_t bytes = std::filesystem::file_size(path, error);
        kept_.push_front({file, error ? 0 : bytes, std::async(std::launch::deferred, [path] {
                              return std::make_shared<const Asset>(read_asset(path));
                          })});
        kept_bytes_ += kept_.front().bytes;
        entry->second = kept_.begin();
    }
    kept_.splice(kept_.begin(), kept_, entry->second);
    const auto asset = kept_.front().asset;
    for (; kept_bytes_ > most_bytes; kept_.pop_back()) {
        kept_bytes_ -= kept_.back().bytes;
        by_file_.erase(kept_.back().file);
    }
    lock.unlock();
    return asset.get();
}

Assembly Store::assemble(const Descriptor& descriptor) const {
    return fitgate::catalogue::assemble(catalogue, descriptor, [this](const std::string& file) { return model(file); });
}

Descriptor wearing(const std::string& body, std::span<const std::string> items) {
    Descriptor descriptor{.body = body};
    for (const std::string& item : items) descriptor.clothing.push_back({item});
    return descriptor;
}

}  // namespace fitgate::catalogue
