#pragma once

#include <span>

#include "qa/generate/config.h"
#include "qa/model/mesh.h"

namespace fitgate::gen {

/// What a face is made of. Each zone is one material.
enum class Zone : std::uint8_t {
    skin,
    lips,
    eyes,
    eye_white,
    lashes,
    hair,
    brows,
    beard,
    underwear,
    top,
    top_trim,
    vest,
    vest_trim,
    coat,
    coat_trim,
    legs,
    legs_trim,
    feet,
    soles,
    hands,
    hat,
    hat_trim,
    neck,
    back,
    waist,
    shoulders,
    leather,
    steel,
    brass,
};
inline constexpr std::size_t zone_count = static_cast<std::size_t>(Zone::brass) + 1;

/// In the order of `Zone`.
std::span<const std::string> zone_names();

/// One material per zone. Lips that are not given follow the skin; brows and beard follow the hair.
std::vector<Material> make_materials(const Config& config);

}  // namespace fitgate::gen
