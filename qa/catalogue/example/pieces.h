#pragma once

#include "qa/catalogue/making.h"
#include "qa/generate/config.h"

namespace fitgate::catalogue::example {

/// The generator's config for one of the default bodies.
Config body_config(const std::string& body);

/// In segments. All bodies have the same head, so that all share their hair and hats.
/// Its armpits are `armpit_ease_m` deeper than those of the body that garments are cut on.
Character make_body(const std::string& body, float armpit_ease_m);

void add_skin_tones(NewFiles& files);
void add_headwear(NewFiles& files);

/// Every garment that the generator makes, on these bodies.
std::vector<MadeGarment> make_wardrobe(std::span<const std::string> bodies);

// The generator gives each zone a material. Here each has a cell of one texture instead.

/// The part with UVs, and one material that has this albedo.
Part in_zone_cells(Part part, const std::shared_ptr<const Texture>& albedo, const std::optional<Box>& logo_m = {});
/// The config's colours, but white for the zones that are to be tinted.
std::shared_ptr<const Texture> zone_albedo(const Config& config, std::span<const std::string> tinted, bool is_woven);
/// Each of the zones is a region, or all are one.
std::string zone_mask_png(std::span<const std::string> tinted, bool are_regions);

const Part& part_named(const Character& character, std::string_view name);

}  // namespace fitgate::catalogue::example
