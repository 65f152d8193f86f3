#include "qa/catalogue/catalogue.h"

#include <algorithm>
#include <array>

namespace fitgate::catalogue {

std::vector<std::string> Catalogue::files_in(const std::string& folder, std::string_view ending) const {
    const std::string start = folder + "/";
    std::vector<std::string> found;
    for (auto file = files.lower_bound(start); file != files.end() && file->starts_with(start); ++file) {
        if (file->ends_with(ending) && file->find('/', start.size()) == std::string::npos) found.push_back(*file);
    }
    return found;
}

const Item* Catalogue::find_item(const std::string& name) const {
    const auto item = std::ranges::find(items, name, &Item::name);
    return item == items.end() ? nullptr : &*item;
}

bool Catalogue::go_together(const Item& first, const Item& second) const {
    const auto holds_both = [&](const std::vector<std::string>& group) {
        const auto holds = [&](const Item& item) {
            return std::ranges::count(group, item.category) + std::ranges::count(group, item.name) > 0;
        };
        // Within one category, the slots decide.
        const bool by_name = std::ranges::count(group, first.name) + std::ranges::count(group, second.name) > 0;
        return holds(first) && holds(second) && (by_name || first.category != second.category);
    };
    return first.slot() != second.slot() && std::ranges::none_of(conventions.never_together, holds_both);
}

std::string Catalogue::accessory_slot_of(const std::string& file) const {
    std::string longest;
    for (const auto& [slot, bone] : conventions.accessory_bones) {
        if (file.starts_with("accessories/" + slot + "_") && slot.size() > longest.size()) longest = slot;
    }
    return longest;
}

std::string Catalogue::bone_of(const std::string& file) const {
    if (const std::string slot = accessory_slot_of(file); !slot.empty()) return conventions.accessory_bones.at(slot);
    const auto is_in = [&](const char* folder) { return file.starts_with(folder); };
    return std::ranges::any_of(std::array{head_folder, "hair/", "facial_hair/", "eyebrows/"}, is_in)
               ? conventions.head_bone
               : "";
}

std::string Catalogue::head_file(const std::string& id) const {
    return std::string(head_folder) + (id.starts_with("head_") ? "/" : "/head_") + id + ".glb";
}

std::string Catalogue::accessory_file(const std::string& slot, const std::string& name) const {
    const std::string prefixed = "accessories/" + slot + "_" + name + ".glb";
    return name.starts_with(slot + "_") && !has(prefixed) ? "accessories/" + name + ".glb" : prefixed;
}

std::string Catalogue::logo_file(const std::string& name) const {
    return has(name) ? name : "logos/" + name + (name.ends_with(".png") ? "" : ".png");
}

std::string Catalogue::mask_file(const std::string& item, const std::string& body) const {
    for (const std::string& owner : {body, std::string("reference")}) {
        if (std::string file = mask_beside(variant_file(item, owner)); has(file)) return file;
    }
    return {};
}

}  // namespace fitgate::catalogue
