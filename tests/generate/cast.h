#pragma once

#include <algorithm>

#include "qa/generate/config_file.h"
#include "qa/model/character.h"

namespace fitgate::testing {

/// The configs of fixtures/cast, by name.
inline const std::vector<Config>& cast_configs() {
    static const std::vector<Config> configs = [] {
        std::vector<Config> all;
        for (const auto& entry : std::filesystem::directory_iterator("fixtures/cast"))
            all.push_back(read_config(entry));
        std::ranges::sort(all, {}, &Config::name);
        return all;
    }();
    return configs;
}

/// The config on each of the 4 x 2 x 8 bodies.
inline std::vector<Config> on_every_body(Config config) {
    std::vector<Config> configs;
    for (const Age age : all_ages) {
        for (const Figure figure : all_figures) {
            for (const double build : sweep_builds) {
                config.age = age;
                config.figure = figure;
                config.build = build;
                configs.push_back(config);
            }
        }
    }
    return configs;
}

inline Config wearing(std::map<std::string, Worn, std::less<>> wear) {
    return {.wear = std::move(wear)};
}

/// `AnyCharacter` lets the part be changed if the character can be.
template <class AnyCharacter>
auto& generated_part(AnyCharacter& character, std::string_view name) {
    const auto found = std::ranges::find(character.parts, name, &Part::name);
    if (found == character.parts.end()) throw std::out_of_range("no part " + std::string(name));
    return *found;
}

}  // namespace fitgate::testing
