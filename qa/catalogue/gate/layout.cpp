#include <algorithm>

#include <fmt/format.h>

#include "qa/catalogue/gate/audit.h"
#include "qa/model/names.h"

namespace fitgate::catalogue {
namespace {

std::string stem_of(const std::string& file) {
    return std::filesystem::path(file).stem().string();
}

void audit_body_list(Audit& audit) {
    const Catalogue& catalogue = audit.catalogue;
    const Conventions& conventions = catalogue.conventions;
    std::vector<std::string> unused;
    for (const std::string& body : conventions.bodies) {
        if (std::ranges::count(catalogue.bodies, body) > 0) continue;
        const auto is_cut_for_it = [&](const Item& item) { return catalogue.has(variant_file(item.name, body)); };
        if (conventions.bodies_are_declared || std::ranges::any_of(catalogue.items, is_cut_for_it)) {
            audit.fail(code::missing_body, "bodies/" + body, "the body has no folder", "Make it with fitgate segment");
        } else {
            unused.push_back(body);
        }
    }
    if (!unused.empty()) {
        audit.warn(code::missing_body, "bodies", "of the usual bodies, there is no " + join(unused),
                   fmt::format("List the studio's own under \"bodies\" in {}", conventions_file));
    }
    for (const std::string& body : catalogue.bodies) {
        if (!conventions.bodies_are_declared || std::ranges::count(conventions.bodies, body) > 0) continue;
        audit.fail(code::bad_name, "bodies/" + body, fmt::format("{} does not list this body", conventions_file),
                   "List it, or rename its folder");
    }
}

void audit_segments(Audit& audit, const std::string& body) {
    std::vector<std::string> expected;
    for (const std::string& segment : audit.catalogue.conventions.segments) {
        if (audit.catalogue.has(expected.emplace_back(segment_file(body, segment)))) continue;
        audit.fail(code::missing_segment, expected.back(), "the segment is not there",
                   "Export it, or run fitgate segment");
    }
    for (const std::string& file : audit.catalogue.files_in("bodies/" + body, ".glb")) {
        if (std::ranges::count(expected, file) > 0) continue;
        if (stem_of(file).starts_with("seg_")) {
            audit.fail(code::unknown_segment, file,
                       fmt::format("there is no such segment (nearest: {})", stem_of(nearest_name(file, expected))),
                       "Rename it, or list it under \"segments\" in catalogue.json");
        } else {
            audit.warn(code::stray_file, file, "this is no segment", "Move it out of the catalogue");
        }
    }
}

void audit_garment_files(Audit& audit, const Item& item) {
    const Catalogue& catalogue = audit.catalogue;
    const std::string folder = "clothing/" + item.name;
    if (item.category.empty()) {
        audit.fail(code::bad_name, folder, "the name starts with no category",
                   "Call it <category>_<name>, with one of: " + join(catalogue.conventions.categories));
    }
    const std::string reference = variant_file(item.name, "reference");
    for (const std::string& file : {reference, coverage_file(item.name)}) {
        if (!catalogue.has(file)) audit.fail(code::missing_file, file, "the file is not there", "Add it");
    }
    std::vector<std::string> expected{reference};
    for (const std::string& body : catalogue.bodies) {
        if (catalogue.has(expected.emplace_back(variant_file(item.name, body)))) continue;
        audit.fail(code::missing_variant, expected.back(), fmt::format("{} has no file for body {}", item.name, body),
                   "Export one, or make it with fitgate shell or fitgate refit");
    }
    for (const std::string& file : catalogue.files_in(folder, ".glb")) {
        if (std::ranges::count(expected, file) + std::ranges::count(catalogue.conventions.bodies, stem_of(file)) > 0)
            continue;
        audit.warn(code::stray_file, file,
                   fmt::format("there is no such body (nearest: {})", stem_of(nearest_name(file, expected))),
                   "Rename it, or move it out of the catalogue");
    }
    const std::string copy = variant_file(item.name, catalogue.conventions.reference_body);
    if (audit.model(copy) != nullptr && audit.model(reference) != nullptr &&
        audit.model(copy)->hash != audit.model(reference)->hash) {
        audit.fail(code::reference_differs, copy, "it is not a copy of reference.glb", "Copy the newer over the other");
    }
}

void audit_rigid_names(Audit& audit) {
    const Catalogue& catalogue = audit.catalogue;
    std::vector<std::string> slots;
    for (const auto& [slot, bone] : catalogue.conventions.accessory_bones) slots.push_back(slot);
    for (const std::string& file : catalogue.files_in("accessories", ".glb")) {
        if (!catalogue.accessory_slot_of(file).empty()) continue;
        audit.fail(code::bad_name, file, "the name starts with no slot",
                   "Call it <slot>_<name>, with one of: " + join(slots));
    }
    for (const std::string& file : catalogue.files_in(head_folder, ".glb")) {
        const std::string stem = stem_of(file);
        if (glob_matches("head_???", stem) && stem.find_first_not_of("0123456789", 5) == std::string::npos) continue;
        audit.fail(code::bad_name, file, "a head is called head_ and three digits", "Rename it");
    }
}

}  // namespace

void audit_layout(Audit& audit) {
    const Catalogue& catalogue = audit.catalogue;
    for (const char* file : {armature_file, manifest_file}) {
        if (!catalogue.has(file)) audit.fail(code::missing_file, file, "the file is not there", "Add it");
    }
    audit_body_list(audit);
    for (const std::string& body : catalogue.bodies) audit_segments(audit, body);
    for (const Item& item : catalogue.items) audit_garment_files(audit, item);
    for (const std::string& link : catalogue.links) {
        if (link.starts_with("clothing/") && link.ends_with(".glb"))
            audit.fail(code::symlink, link, "it is a symbolic link, which an export may lose",
                       "Replace it with a copy");
    }
    audit_rigid_names(audit);
    if (const auto tones = std::ssize(catalogue.files_in("skin_tones", ".png"));
        tones != catalogue.conventions.skin_tones) {
        audit.warn(code::skin_tones, "skin_tones",
                   fmt::format("it holds {} pictures, not {}", tones, catalogue.conventions.skin_tones),
                   fmt::format("Descriptors pick one by its number, so restore them or set \"skin_tones\" in {}",
                               conventions_file));
    }
}

}  // namespace fitgate::catalogue
