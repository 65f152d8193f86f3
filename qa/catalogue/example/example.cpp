#include "qa/catalogue/example/example.h"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/catalogue/example/pieces.h"
#include "qa/io/file_glob.h"
#include "qa/io/glb_writer.h"
#include "qa/io/image_file.h"
#include "qa/io/installation.h"
#include "qa/io/json.h"
#include "qa/model/canonical_rig.h"
#include "qa/model/names.h"
#include "qa/motion/builtin_clips.h"
#include "qa/raster/canvas.h"
#include "qa/shells/recipe_file.h"

namespace fitgate::catalogue {
namespace {

/// The colour, as opaque as the stencil is white.
std::string logo_png(Image stencil, Rgba colour) {
    for (Rgba& pixel : stencil.pixels) pixel = {colour.r, colour.g, colour.b, pixel.r};
    return encode_png(stencil);
}

void add_logos(NewFiles& files) {
    constexpr Rgba white{255, 255, 255};
    constexpr int size_px = 64;
    Image target(size_px, size_px, {0, 0, 0, 0});
    draw_ring(target, {32, 32}, 24, 8, white);
    draw_ring(target, {32, 32}, 6, 10, white);
    files["logos/target.png"] = logo_png(target, {214, 58, 48});
    Image peak(size_px, size_px, {0, 0, 0, 0});
    for (const float foot_x : {8.0F, 56.0F}) draw_line(peak, {32, 10}, {foot_x, 54}, 10, white);
    files["logos/peak.png"] = logo_png(peak, {240, 200, 70});
}

}  // namespace

NewFiles make_example_catalogue(const std::vector<std::string>& bodies) {
    std::vector<std::string> names = Conventions().bodies;
    for (const std::string& body : bodies) require_one_of(body, names, "body", "--body");
    std::erase_if(names,
                  [&](const std::string& name) { return !bodies.empty() && std::ranges::count(bodies, name) == 0; });

    NewFiles files;
    files[conventions_file] = to_text({{"schema", 1}, {"bodies", names}});
    const Character armature{"armature", canonical_skeleton(), {}};
    files[armature_file] = encode_glb(armature);
    files["animations/builtin.glb"] = encode_glb(armature, builtin_clips());
    example::add_skin_tones(files);
    example::add_headwear(files);
    add_logos(files);

    std::vector<Character> segmented;
    for (const std::string& name : names) {
        // A lowered arm folds the faces of the armpit over, and their skin would come through any sleeve.
        constexpr float armpit_ease_m = 0.008F;
        add_segment_files(files, "bodies/" + name, example::make_body(name, armpit_ease_m));
        segmented.push_back(example::make_body(name, 0));
    }
    std::vector<MadeGarment> garments = example::make_wardrobe(names);
    const Path sources = fixtures_folder() / "catalogue";
    for (const Path& recipe : expand_glob(sources, "recipes/*.json"))
        garments.push_back(make_shells(shell::read_recipe(recipe), segmented));
    std::vector<Item> items;
    for (const MadeGarment& garment : garments) {
        add_garment_files(files, garment);
        items.push_back(garment.item);
    }
    files[manifest_file] = manifest_with({}, items).value_or("");
    files[outfits_file] = read_file(sources / outfits_file);
    return files;
}

}  // namespace fitgate::catalogue
