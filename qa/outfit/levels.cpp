#include "qa/outfit/levels.h"

#include <algorithm>
#include <cctype>
#include <set>

#include "qa/model/names.h"

namespace fitgate {
namespace {

struct LevelName {
    std::string family;  ///< The letters and digits before the level.
    std::optional<int> level;
};

LevelName split_level(std::string_view name) {
    const std::string lower = to_lower(name);
    const auto is_digit = [&](std::size_t at) {
        return at < lower.size() && std::isdigit(static_cast<unsigned char>(lower[at])) != 0;
    };
    LevelName split{lower};
    if (const std::size_t word = lower.rfind("lod"); word != std::string::npos) {
        const std::size_t digit = word + (is_digit(word + 3) ? 3 : 4);
        if (is_digit(digit) && !is_digit(digit + 2) && std::isalpha(static_cast<unsigned char>(lower[word + 3])) == 0)
            split = {lower.substr(0, word), std::stoi(lower.substr(digit, 2))};
    }
    std::erase_if(split.family,
                  [](char letter) { return std::string_view("_-. ").find(letter) != std::string_view::npos; });
    return split;
}

LevelName level_name_of(const Part& part, const Skeleton& own) {
    LevelName found = split_level(part.name);
    if (!found.level) found.level = split_level(part.mesh_name).level;
    for (BoneIndex node = find_bone(own, part.name); !found.level && node != no_bone; node = own[node].parent) {
        if (!own[node].is_joint) found.level = split_level(own[node].name).level;
    }
    return found;
}

}  // namespace

void read_levels_from_names(std::vector<Part>& parts, std::span<const Asset> assets) {
    std::vector<LevelName> names;
    std::set<std::string> families;
    for (const Part& part : parts) {
        const auto asset = std::ranges::find(assets, part.file, &Asset::file);
        const bool is_given = part.first_level > 0 || part.last_level != Part().last_level || asset == assets.end();
        names.push_back(is_given ? LevelName() : level_name_of(part, asset->character.skeleton));
        if (names.back().level > 0) families.insert(names.back().family);
    }
    for (LevelName& name : names) {
        if (!name.level && !name.family.empty() && families.contains(name.family)) name.level = 0;
    }
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const std::optional<int> level = names[index].level;
        for (std::size_t other = 0; level && other < parts.size(); ++other) {
            const std::optional<int> others = names[other].level;
            if (!others || (parts[other].file != parts[index].file && names[other].family != names[index].family))
                continue;
            if (*others < *level) parts[index].first_level = *level;
            if (*others > *level) parts[index].last_level = std::min(parts[index].last_level, *others - 1);
        }
    }
}

std::vector<int> levels_of(std::span<const Part> parts) {
    std::set<int> levels{0};
    for (const Part& part : parts) levels.insert(part.first_level);
    return {levels.begin(), levels.end()};
}

}  // namespace fitgate
