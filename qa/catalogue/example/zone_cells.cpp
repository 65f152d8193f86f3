#include <algorithm>

#include "qa/catalogue/example/pieces.h"
#include "qa/generate/palette.h"
#include "qa/io/image_file.h"
#include "qa/raster/shading.h"
#include "qa/shells/cell_atlas.h"

namespace fitgate::catalogue::example {
namespace {

constexpr int zones_across = 8;
constexpr int plain_size_px = 64;

std::uint32_t cell_of(const std::string& zone) {
    return std::ranges::find(gen::zone_names(), zone) - gen::zone_names().begin();
}

}  // namespace

Part in_zone_cells(Part part, const std::shared_ptr<const Texture>& albedo, const std::optional<Box>& logo_m) {
    std::vector<std::uint32_t> cells;
    for (const std::uint32_t material : part.mesh.triangle_materials)
        cells.push_back(cell_of(part.mesh.materials[material].name));
    part.mesh = shell::lay_out_in_cells(part.mesh, cells, zones_across, logo_m);
    part.mesh.materials[0] = {
        .name = part.name, .base_colour_texture = albedo, .double_sided = part.role != Role::skin};
    return part;
}

std::shared_ptr<const Texture> zone_albedo(const Config& config, std::span<const std::string> tinted, bool is_woven) {
    std::vector<Rgba> colours;
    for (const Material& material : gen::make_materials(config))
        colours.push_back(to_srgb(material.base_colour.head<3>()));
    for (const std::string& zone : tinted) colours.at(cell_of(zone)) = {255, 255, 255};
    colours.push_back(colours[cell_of("skin")]);
    if (is_woven) return woven_albedo(colours, zones_across);
    return std::make_shared<Texture>(
        Texture{"albedo", "image/png", encode_png(shell::paint_cells(colours, zones_across, plain_size_px))});
}

std::string zone_mask_png(std::span<const std::string> tinted, bool are_regions) {
    const std::size_t regions = are_regions ? tinted.size() : 1;
    std::vector<Rgba> colours(gen::zone_count + 1, regions == 1 ? Rgba{} : Rgba{0, 0, 0, 0});
    for (std::size_t i = 0; i < tinted.size(); ++i) colours.at(cell_of(tinted[i])) = shell::mask_colour(i, regions);
    return encode_png(shell::paint_cells(colours, zones_across, plain_size_px));
}

const Part& part_named(const Character& character, std::string_view name) {
    return character.parts.at(std::ranges::find(character.parts, name, &Part::name) - character.parts.begin());
}

}  // namespace fitgate::catalogue::example
