#include <algorithm>
#include <ostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/catalogue/example/example.h"
#include "qa/catalogue/feature.h"
#include "qa/catalogue/files/catalogue_folder.h"
#include "qa/catalogue/files/game_json.h"
#include "qa/catalogue/files/store.h"
#include "qa/io/text.h"
#include "qa/model/names.h"
#include "qa/outfit/assemble.h"
#include "qa/report/quoting.h"
#include "qa/shells/recipe_file.h"

namespace fitgate {
namespace {

using catalogue::NewFiles;

struct MakingArguments {
    std::string source;
    std::vector<std::string> recipes;
    std::vector<std::string> names;
    std::string out;
    bool force = false;
};

/// Every segment as its file has it, both torsos too.
std::vector<Character> segmented_bodies(const catalogue::Store& store) {
    std::vector<Character> bodies;
    for (const std::string& name : store.catalogue.bodies) {
        std::vector<Asset> assets;
        for (const std::string& segment : store.catalogue.conventions.segments) {
            if (!store.catalogue.has(catalogue::segment_file(name, segment))) continue;
            for (Part& part : assets.emplace_back(*store.model(catalogue::segment_file(name, segment))).character.parts)
                part.name = fmt::format("{}.{}", catalogue::segment_part_name(segment), part.name);
        }
        if (assets.empty())
            throw InputError(
                fmt::format("bodies/{}: the body has no segments.\nMake them with fitgate segment.", name));
        bodies.push_back(assemble_outfit(assets, {}).character);
        bodies.back().name = name;
    }
    return bodies;
}

void print_hiding(const catalogue::Item& item, const Console& console) {
    console.out << printable(fmt::format("{} hides {}{}.", item.name,
                                         item.hiding.hides.empty() ? "no segment" : join(item.hiding.hides),
                                         item.hiding.swaps_in_upper_torso ? ", and swaps in torso_upper" : ""))
                << '\n';
}

int make_shell_for_file(const MakingArguments& given, const Console& console) {
    if (given.recipes.size() != 1 || to_lower(Path(given.out).extension().string()) != ".glb")
        throw InputError("shell: a body's file takes one recipe and an output.\nGive one RECIPE, and -o NAME.glb.");
    const catalogue::MadeGarment made = catalogue::make_shells(
        shell::read_recipe(given.recipes[0]), std::array{segments::read_segmented_body(given.source, given.names)});
    segments::write_new_files(
        {}, {{given.out, made.glb_by_body[0].second}, {catalogue::mask_beside(given.out), made.mask_png}}, given.force);
    print_hiding(made.item, console);
    console.out << fmt::format("Wrote {} and its mask.\n", given.out);
    return exit_passed;
}

int run_shell(const MakingArguments& given, const Console& console) {
    if (!std::filesystem::is_directory(given.source)) return make_shell_for_file(given, console);
    if (!given.out.empty() || !given.names.empty())
        throw InputError(
            "shell: a catalogue's garments go into its own folders, and fit its segments.\nLeave out -o and "
            "--exclude.");
    const catalogue::Store store(catalogue::read_catalogue(given.source));
    const std::vector<std::string>& categories = store.catalogue.conventions.categories;
    const std::vector<Character> bodies = segmented_bodies(store);
    NewFiles files;
    std::vector<catalogue::Item> items;
    for (const std::string& file : given.recipes) {
        const shell::Recipe recipe = shell::read_recipe(file);
        if (std::ranges::none_of(
                categories, [&](const std::string& category) { return recipe.name.starts_with(category + "_"); })) {
            throw InputError(
                fmt::format("{}: \"{}\" starts with no category.\nCall it <category>_<name>, with one of: {}.", file,
                            recipe.name, join(categories)));
        }
        if (std::ranges::count(items, recipe.name, &catalogue::Item::name) > 0)
            throw InputError(fmt::format("{}: another recipe is called {} too.\nRename one.", file, recipe.name));
        const catalogue::MadeGarment made = catalogue::make_shells(recipe, bodies);
        catalogue::add_garment_files(files, made);
        items.push_back(made.item);
    }
    const Path manifest = store.catalogue.root / catalogue::manifest_file;
    const std::optional<std::string> manifest_text = catalogue::manifest_with(manifest, items);
    segments::write_new_files(store.catalogue.root, files, given.force);
    if (manifest_text) write_atomically(manifest, *manifest_text);
    for (const catalogue::Item& item : items) {
        print_hiding(item, console);
        if (manifest_text) continue;
        console.err << fmt::format("{} has comments, so it was left alone. List under \"clothing\": \"{}\": {}\n",
                                   manifest.string(), item.name, to_line(listing_json(item.listing)));
    }
    console.out << fmt::format("Wrote {} garments for {} bodies in {}.\n", items.size(), bodies.size(),
                               (store.catalogue.root / "clothing").string());
    return exit_passed;
}

Action declare_shell(Arguments& arguments) {
    const auto given = std::make_shared<MakingArguments>();
    arguments.required("BODIES", given->source, "A catalogue's top folder, or one skinned body");
    arguments.required("RECIPE", given->recipes, "Garments' JSON recipes");
    arguments.option("-o,--output,--out", given->out, "For one body: the GLB file to write");
    arguments.option("--exclude", given->names,
                     "For one body: drop the nodes, meshes or materials that match this glob");
    arguments.flag("--force", given->force, "Replace files that exist");
    return [given](const Console& console) { return run_shell(*given, console); };
}

Action declare_example_catalogue(Arguments& arguments) {
    const auto given = std::make_shared<MakingArguments>();
    arguments.required("DIR", given->out, "The folder to make it in");
    arguments.option("--body", given->names, "Only this one of the 11 bodies; may be repeated");
    arguments.flag("--force", given->force, "Replace files that exist");
    return [given](const Console& console) {
        const NewFiles files = catalogue::make_example_catalogue(given->names);
        segments::write_new_files(given->out, files, given->force);
        console.out << fmt::format("Wrote {} files. Check them with: {}\n", files.size(),
                                   shell_command(std::vector<std::string>{"fitgate", "catalogue", given->out}));
        return exit_passed;
    };
}

}  // namespace

Command shell_garment_command() {
    return {"shell", "Make a garment for each body from a recipe, as an offset of its skin",
            "fitgate shell characters shirt_plain.json", declare_shell};
}

Command example_catalogue_command() {
    return {"example-catalogue", "Generate a catalogue of 11 bodies, 24 garments and 12 outfits",
            "fitgate example-catalogue characters", declare_example_catalogue};
}

}  // namespace fitgate
