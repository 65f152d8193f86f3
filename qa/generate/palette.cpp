#include "qa/generate/palette.h"

#include "qa/raster/shading.h"

namespace fitgate::gen {
namespace {

struct Swatch {
    const char* zone;
    Rgba colour;
};

constexpr std::array<Swatch, zone_count> swatches{{
    {"skin", {232, 178, 140}},
    {"lips", {}},
    {"eyes", {84, 56, 38}},
    {"eye_white", {252, 250, 245}},
    {"lashes", {36, 26, 26}},
    {"hair", {92, 60, 40}},
    {"brows", {}},
    {"beard", {}},
    {"underwear", {226, 222, 212}},
    {"top", {236, 230, 214}},
    {"top_trim", {190, 178, 152}},
    {"vest", {122, 84, 56}},
    {"vest_trim", {86, 58, 40}},
    {"coat", {62, 88, 122}},
    {"coat_trim", {226, 206, 160}},
    {"legs", {74, 82, 102}},
    {"legs_trim", {150, 156, 170}},
    {"feet", {104, 70, 48}},
    {"soles", {52, 42, 38}},
    {"hands", {112, 78, 52}},
    {"hat", {62, 54, 56}},
    {"hat_trim", {214, 172, 84}},
    {"neck", {192, 66, 58}},
    {"back", {126, 104, 70}},
    {"waist", {78, 52, 38}},
    {"shoulders", {142, 60, 54}},
    {"leather", {92, 62, 42}},
    {"steel", {178, 188, 198}},
    {"brass", {228, 182, 76}},
}};

}  // namespace

std::span<const std::string> zone_names() {
    static const std::vector<std::string> names = [] {
        std::vector<std::string> all;
        all.reserve(zone_count);
        for (const Swatch& swatch : swatches) all.emplace_back(swatch.zone);
        return all;
    }();
    return names;
}

std::vector<Material> make_materials(const Config& config) {
    std::vector<Material> materials(zone_count);
    const auto of = [&](Zone zone) -> Material& { return materials[static_cast<std::size_t>(zone)]; };
    for (std::size_t zone = 0; zone < zone_count; ++zone) {
        const auto given = config.palette.find(swatches[zone].zone);
        materials[zone].name = swatches[zone].zone;
        materials[zone].base_colour.head<3>() =
            to_linear(given == config.palette.end() ? swatches[zone].colour : given->second);
    }
    const auto follow = [&](Zone zone, Zone leader, const Vec4& tint) {
        if (!config.palette.contains(of(zone).name)) of(zone).base_colour = of(leader).base_colour.cwiseProduct(tint);
    };
    follow(Zone::lips, Zone::skin, {0.42, 0.15, 0.2, 1});
    follow(Zone::brows, Zone::hair, {0.6, 0.6, 0.6, 1});
    follow(Zone::beard, Zone::hair, Vec4::Ones());
    for (const Zone metal : {Zone::steel, Zone::brass}) {
        of(metal).metallic = 0.6F;
        of(metal).roughness = 0.45F;
    }
    return materials;
}

}  // namespace fitgate::gen
