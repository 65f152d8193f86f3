#include "qa/catalogue/references.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/model/names.h"

namespace fitgate::catalogue {

std::vector<Mount> mounts_of(const Catalogue& catalogue, const Descriptor& descriptor) {
    const Conventions& conventions = catalogue.conventions;
    std::vector<Mount> mounts;
    if (!descriptor.head.empty()) mounts.push_back({catalogue.head_file(descriptor.head), conventions.head_bone});
    const auto add_hair = [&](const std::string& folder, const Attachment& hair) {
        if (!hair.name.empty()) mounts.push_back({folder + hair.name + ".glb", conventions.head_bone, hair.tint});
    };
    if (descriptor.hair.name != "bald") add_hair("hair/", descriptor.hair);
    add_hair("facial_hair/", descriptor.facial_hair);
    add_hair("eyebrows/", descriptor.eyebrows);
    for (const auto& [slot, accessory] : descriptor.accessories) {
        const auto bone = conventions.accessory_bones.find(slot);
        mounts.push_back({catalogue.accessory_file(slot, accessory.name),
                          bone == conventions.accessory_bones.end() ? "" : bone->second, accessory.tint});
    }
    return mounts;
}

std::vector<std::string> dangling_names(const Catalogue& catalogue, const Descriptor& descriptor) {
    std::vector<std::string> dangling;
    const auto require = [&](std::string_view kind, const std::string& name, const std::vector<std::string>& known) {
        if (std::ranges::count(known, name) > 0) return;
        const std::string nearest = known.empty() ? "" : fmt::format(" (nearest: \"{}\")", nearest_name(name, known));
        dangling.push_back(fmt::format("there is no {} \"{}\"{}", kind, name, nearest));
    };
    const auto require_file = [&](const std::filesystem::path& file) {
        require("file", file.generic_string(),
                catalogue.has(file.generic_string())
                    ? std::vector{file.generic_string()}
                    : catalogue.files_in(file.parent_path().generic_string(), file.extension().string()));
    };
    if (!descriptor.body.empty()) require("body", descriptor.body, catalogue.bodies);

    std::vector<std::string> names;
    for (const Item& item : catalogue.items) names.push_back(item.name);
    for (const Wearing& worn : descriptor.clothing) {
        require("garment", worn.item, names);
        if (!worn.logo.empty()) require_file(catalogue.logo_file(worn.logo));
    }
    names.clear();
    for (const auto& [slot, bone] : catalogue.conventions.accessory_bones) names.push_back(slot);
    for (const auto& [slot, accessory] : descriptor.accessories) require("accessory slot", slot, names);
    for (const Mount& mount : mounts_of(catalogue, descriptor)) {
        if (!mount.bone.empty()) require_file(mount.file);
    }
    const auto tones = std::ssize(catalogue.files_in("skin_tones", ".png"));
    if (descriptor.skin_tone && *descriptor.skin_tone >= tones) {
        dangling.push_back(
            fmt::format("there is no skin tone {}: skin_tones holds {}, counted from 0", *descriptor.skin_tone, tones));
    }
    return dangling;
}

}  // namespace fitgate::catalogue
