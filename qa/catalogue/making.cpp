#include "qa/catalogue/making.h"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/catalogue/files/game_json.h"
#include "qa/geometry/parallel.h"
#include "qa/io/glb_writer.h"
#include "qa/io/image_file.h"
#include "qa/io/text.h"
#include "qa/shells/cell_atlas.h"
#include "qa/shells/segment.h"
#include "qa/shells/shell.h"

namespace fitgate::catalogue {

MadeGarment make_shells(const shell::Recipe& recipe, std::span<const Character> bodies) {
    std::string mask = encode_png(shell::shell_mask(recipe));
    MadeGarment made{{recipe.name, {}, {}, {recipe.slot, recipe.style, recipe.logo}}, {}, std::move(mask)};
    for (const shell::TintRegion& region : recipe.regions) {
        made.item.listing.regions.push_back(region.name);
        made.item.listing.default_tints.push_back(region.tint);
    }
    const std::shared_ptr<const Texture> albedo = woven_albedo(std::array{Rgba{255, 255, 255}}, 1);
    std::vector<Hiding> hidings(bodies.size());
    made.glb_by_body.resize(bodies.size());
    for_each_index(bodies.size(), [&](std::size_t i) {
        shell::Shell shell = shell::make_shell(bodies[i], recipe);
        shell.garment.mesh.materials[0].base_colour_texture = albedo;
        made.glb_by_body[i] = {bodies[i].name, encode_glb({recipe.name, bodies[i].skeleton, {shell.garment}})};
        hidings[i] = std::move(shell.hiding);
    });
    made.item.hiding = hidings.at(0);
    for (const Hiding& hiding : hidings) made.item.hiding = shell::common_hiding(made.item.hiding, hiding);
    return made;
}

void add_garment_files(NewFiles& files, const MadeGarment& garment) {
    const std::string& name = garment.item.name;
    for (const auto& [body, glb] : garment.glb_by_body) files[variant_file(name, body)] = glb;
    files[variant_file(name, "reference")] = garment.glb_by_body.at(0).second;
    files[mask_beside(variant_file(name, "reference"))] = garment.mask_png;
    files[coverage_file(name)] = segments::coverage_json(garment.item.hiding);
}

std::shared_ptr<const Texture> woven_albedo(std::span<const Rgba> colours, int cells_across) {
    constexpr int size_px = 384;
    Image image = shell::paint_cells(colours, cells_across, size_px);
    for (int y = 0; y < size_px; ++y) {
        for (int x = 0; x < size_px; ++x) {
            const auto shaded = [&](std::uint8_t value) {
                return static_cast<std::uint8_t>((x + y) % 2 == 0 ? value : value * 24 / 25);
            };
            Rgba& pixel = image.at(x, y);
            pixel = {shaded(pixel.r), shaded(pixel.g), shaded(pixel.b)};
        }
    }
    return std::make_shared<Texture>(Texture{"albedo", "image/png", encode_png(image)});
}

std::optional<std::string> manifest_with(const Path& manifest, std::span<const Item> items) {
    Json document = Json::object();
    if (std::filesystem::exists(manifest)) {
        document = JsonValue(manifest, manual_page).json();
        if (!Json::accept(read_text(manifest))) return std::nullopt;
    }
    const JsonValue clothing = JsonValue(document, manifest.string(), manual_page)["clothing"];
    if (clothing.is_given() && !clothing.is_object())
        clothing.refuse("this is not an object", "List garments by their names");
    for (const Item& item : items) {
        Json& entry = document["clothing"][item.name];
        if (!entry.is_object()) entry = Json::object();
        entry.erase("regions");
        entry.update(listing_json(item.listing));
    }
    return to_text(document);
}

}  // namespace fitgate::catalogue
