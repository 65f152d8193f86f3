#include "qa/generate/wardrobe/wardrobe.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "qa/generate/script/garment_script.h"
#include "qa/generate/wardrobe/hair.h"
#include "qa/io/file_glob.h"
#include "qa/io/installation.h"
#include "qa/model/error.h"

namespace fitgate::gen {
namespace {

const GarmentFolder& builtin_scripts() {
    static const GarmentFolder folder(fixtures_folder() / "garments");
    return folder;
}

}  // namespace

GarmentFolder::GarmentFolder(Path path) : path_(std::move(path)) {
    for (const Path& file : expand_glob(path_, "*.lua")) garments_[file.stem().string()];
    if (garments_.empty())
        throw InputError(path_.generic_string() +
                         ": there is no folder with .lua files here.\nName one that has some.");
}

std::vector<std::string> GarmentFolder::names() const {
    std::vector<std::string> names;
    names.reserve(garments_.size());
    for (const auto& entry : garments_) names.push_back(entry.first);
    return names;
}

const Garment* GarmentFolder::find(std::string_view name) const {
    const auto found = garments_.find(name);
    if (found == garments_.end()) return nullptr;
    const std::scoped_lock lock(mutex_);
    std::optional<Garment>& garment = found->second;
    return garment ? &*garment : &garment.emplace(read_garment_script(path_ / (found->first + ".lua")));
}

void add_garment_folders(const JsonValue& folders, const Path& base, Wardrobe& wardrobe) {
    for (const JsonValue& folder : folders.items()) {
        const Path path = from_working_folder(base / folder.text());
        if (expand_glob(path, "*.lua").empty())
            folder.refuse(fmt::format("\"{}\" holds no .lua file", folder.text()),
                          "Paths start from this file's folder");
        wardrobe.push_back(std::make_shared<GarmentFolder>(path));
    }
}

Wardrobe wardrobe_of(std::span<const std::string> folders) {
    Wardrobe wardrobe;
    for (const std::string& folder : folders) wardrobe.push_back(std::make_shared<GarmentFolder>(folder));
    return wardrobe;
}

std::vector<std::string> garment_names(const Wardrobe& wardrobe) {
    std::vector<std::string> names = builtin_scripts().names();
    for (const Garment& style : hair_styles()) names.push_back(style.name);
    for (const auto& folder : wardrobe) std::ranges::move(folder->names(), std::back_inserter(names));
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

const Garment* find_garment(const Wardrobe& wardrobe, std::string_view name) {
    for (auto folder = wardrobe.rbegin(); folder != wardrobe.rend(); ++folder) {
        if (const Garment* garment = (*folder)->find(name)) return garment;
    }
    const auto style = std::ranges::find(hair_styles(), name, &Garment::name);
    return style == hair_styles().end() ? builtin_scripts().find(name) : &*style;
}

}  // namespace fitgate::gen
