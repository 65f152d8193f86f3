#pragma once

#include <future>
#include <list>
#include <mutex>

#include "qa/catalogue/assembly.h"
#include "qa/io/files.h"

namespace fitgate::catalogue {

/// A catalogue and its models. Each file is read once, until those kept pass a gibibyte; then the least lately used
/// make room. Any thread may call any method.
class Store {
public:
    explicit Store(Catalogue listed) : catalogue(std::move(listed)) {}

    /// Throws what `read_asset` throws.
    std::shared_ptr<const Asset> model(const std::string& file) const;

    Assembly assemble(const Descriptor& descriptor) const;

    const Catalogue catalogue;

private:
    struct Kept {
        std::string file;
        std::uintmax_t bytes;
        std::shared_future<std::shared_ptr<const Asset>> asset;
    };

    mutable std::mutex mutex_;
    mutable std::list<Kept> kept_;  ///< The latest first.
    mutable std::map<std::string, std::list<Kept>::iterator> by_file_;
    mutable std::uintmax_t kept_bytes_ = 0;
};

/// Just these garments on a body.
Descriptor wearing(const std::string& body, std::span<const std::string> items);

}  // namespace fitgate::catalogue
