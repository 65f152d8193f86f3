#include "tests/catalogue/small_catalogue.h"

#include <cstring>
#include <fstream>

#include "qa/catalogue/example/example.h"
#include "qa/catalogue/files/catalogue_folder.h"
#include "qa/catalogue/files/inventory.h"
#include "qa/io/asset_file.h"
#include "qa/io/glb_writer.h"
#include "qa/model/names.h"

namespace fitgate::testing {
namespace {

catalogue::NewFiles small_catalogue_files() {
    catalogue::NewFiles files = catalogue::make_example_catalogue({"average_m", "child"});
    std::erase_if(files, [](const auto& file) {
        return std::ranges::none_of(
            std::array{"catalogue.json", "bodies/*", "skeleton/*", "skin_tones/*", "animations/*", "logos/*",
                       "*/shirt_tee/*", "*/pants_leggings/*", "*/gloves_thin/*", "*/uniform_crew/*", "*/head_001*",
                       "hair/short*", "accessories/hat_cap*"},
            [&](const char* glob) { return glob_matches(glob, file.first.generic_string()); });
    });
    files["manifest.json"] = R"({"clothing": {
        "shirt_tee": {"slot": "shirt", "style": "tee", "logo_capable": true, "regions": ["top", "trim"], "default_tints": ["#FFFFFF", "#0000FF"]},
        "pants_leggings": {"slot": "pants", "style": "plain"},
        "gloves_thin": {"slot": "gloves", "style": "thin"},
        "uniform_crew": {"slot": "uniform", "style": "crew", "regions": ["a", "b", "c", "d"],
                         "default_tints": ["#FF0000", "#00FF00", "#0000FF", "#FFFF00"]}}})";
    files["outfits.json"] =
        R"({"casual": {"head_id": 1, "hair_id": "short", "hair_tint": [0.3, 0.2, 0.1], "skin_tone": 8,
        "items": [{"item": "shirt_tee", "tints": "#00FF00", "logo": "target"}, "pants_leggings"]}})";
    return files;
}

}  // namespace

SmallCatalogue::SmallCatalogue() {
    static const catalogue::NewFiles files = small_catalogue_files();
    for (const auto& [file, bytes] : files) write(file.string(), bytes);
}

void SmallCatalogue::write(const std::string& file, std::string_view bytes) const {
    std::filesystem::create_directories(Path(*this / file).parent_path());
    std::ofstream(*this / file, std::ios::binary) << bytes;
}

void SmallCatalogue::remove(const std::string& file) const {
    EXPECT_GT(std::filesystem::remove_all(*this / file), 0U) << file;
}

void SmallCatalogue::copy(const std::string& from, const std::string& to) const {
    write(to, read_file(*this / from));
}

void SmallCatalogue::replace(const std::string& file, const std::string& text, const std::string& with) const {
    std::string bytes = read_file(*this / file);
    write(file, bytes.replace(bytes.find(text), text.size(), with));
}

void SmallCatalogue::edit(const std::string& model, const std::function<void(Asset&)>& change) const {
    Asset asset = read_asset(*this / model);
    change(asset);
    write(model, encode_glb(asset.character, asset.clips));
}

void SmallCatalogue::replace_in_table(const std::string& model, const std::string& text,
                                      const std::string& with) const {
    const std::string bytes = read_file(*this / model);
    std::array<std::uint32_t, 5> header{};
    std::memcpy(header.data(), bytes.data(), sizeof header);
    std::string table = bytes.substr(sizeof header, header[3]);
    const std::string rest = bytes.substr(sizeof header + header[3]);
    table.replace(table.find(text), text.size(), with);
    table.resize((table.size() + 3) / 4 * 4, ' ');
    header[3] = table.size();
    header[2] = sizeof header + table.size() + rest.size();
    write(model, std::string(reinterpret_cast<const char*>(header.data()), sizeof header) + table + rest);
}

std::vector<Finding> SmallCatalogue::audit() const {
    const catalogue::Store store(catalogue::read_catalogue(root()));
    return check_catalogue(take_inventory(store), {}).findings;
}

Outcome SmallCatalogue::check(std::vector<std::string> flags) const {
    flags.insert(flags.begin(), {"catalogue", root(), "--no-cache", "--no-images", "--out", scratch("out")});
    return run_fitgate(flags);
}

}  // namespace fitgate::testing
