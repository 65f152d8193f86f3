#pragma once

#include <mutex>

#include "qa/generate/wardrobe/garment.h"
#include "qa/io/json_value.h"

namespace fitgate::gen {

/// The scripts in one folder. Each is read when it is first asked for, so a mistake in one troubles only its wearers.
class GarmentFolder {
public:
    /// Throws `InputError` if it is no folder, or holds no script.
    explicit GarmentFolder(Path path);

    const Path& path() const { return path_; }
    std::vector<std::string> names() const;
    /// Null if it has no such script. Throws `InputError` for a broken one. May be called from many threads.
    const Garment* find(std::string_view name) const;

private:
    Path path_;
    mutable std::mutex mutex_;
    mutable std::map<std::string, std::optional<Garment>, std::less<>> garments_;
};

/// Adds the folders that a "garments" key names, if it is given. Their paths start from `base`.
void add_garment_folders(const JsonValue& folders, const Path& base, Wardrobe& wardrobe);
Wardrobe wardrobe_of(std::span<const std::string> folders);

/// Sorted, with those that are built in.
std::vector<std::string> garment_names(const Wardrobe& wardrobe);

/// From the last folder that has it, else from those built in, else null.
const Garment* find_garment(const Wardrobe& wardrobe, std::string_view name);

}  // namespace fitgate::gen
