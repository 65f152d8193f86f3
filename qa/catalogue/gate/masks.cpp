#include <algorithm>

#include <fmt/format.h>

#include "qa/catalogue/gate/audit.h"
#include "qa/catalogue/references.h"

namespace fitgate::catalogue {
namespace {

constexpr std::string_view mask_ending = "_mask.png";

void audit_channels(Audit& audit, const std::string& mask, std::span<const std::string> regions) {
    const PictureFacts* picture = audit.picture(mask);
    if (picture == nullptr) return;
    for (std::size_t channel = 0; channel < std::clamp<std::size_t>(regions.size(), 1, 4); ++channel) {
        if (picture->lit[channel] > 0) continue;
        audit.add(regions.empty() ? Severity::warn : Severity::fail, code::bad_mask, mask,
                  fmt::format("channel {} is dark all over, so {} is never tinted", "RGBA"[channel],
                              regions.empty() ? "the mesh" : "\"" + regions[channel] + "\""),
                  "Paint it white where the tint goes");
    }
    if (regions.size() == 4 && picture->lit[3] == 1) {
        audit.fail(code::bad_mask, mask,
                   fmt::format("its alpha is full all over, so \"{}\" tints everything", regions[3]),
                   "Save it as RGBA, with the fourth region in its alpha");
    }
}

void require_uvs(Audit& audit, const std::string& file, const std::string& mask) {
    if (audit.model(file) == nullptr || audit.model(file)->has_uvs || !audit.catalogue.has(mask)) return;
    audit.fail(code::bad_mask, file, "it has a mask, but no UVs", "Export it with its UVs");
}

void audit_garment_masks(Audit& audit, const Item& item) {
    std::vector<std::string> unmasked;
    for (const std::string& body : audit.catalogue.bodies) {
        const std::string file = variant_file(item.name, body);
        const std::string mask = audit.catalogue.mask_file(item.name, body);
        if (audit.model(file) == nullptr) continue;
        if (mask.empty()) unmasked.push_back(body);
        require_uvs(audit, file, mask);
        audit_channels(audit, mask, item.hiding.multi_region ? item.listing.regions : std::vector<std::string>());
        if (item.listing.logo_capable && !audit.model(file)->has_logo_uvs) {
            audit.fail(code::no_logo_uvs, file, "it is logo_capable, but has no TEXCOORD_1",
                       "Export it with its second UV map");
        }
    }
    if (unmasked.empty() || (!item.hiding.multi_region && item.listing.default_tints.empty())) return;
    audit.add(item.hiding.multi_region ? Severity::fail : Severity::warn, code::missing_mask,
              mask_beside(variant_file(item.name, "reference")),
              fmt::format("it is not there, so {} bodies go without their tints", unmasked.size()), "Add it");
}

void audit_outfit_tints(Audit& audit, const Descriptor& outfit) {
    const Catalogue& catalogue = audit.catalogue;
    const auto note = [&](const std::string& model) {
        if (!catalogue.has(model)) return;
        audit.warn(code::missing_mask, mask_beside(model), "it is not there, so the tints of outfits do not show",
                   "Add it");
    };
    for (const Mount& mount : mounts_of(catalogue, outfit)) {
        if (mount.tint && !catalogue.has(mask_beside(mount.file))) note(mount.file);
    }
    for (const Wearing& worn : outfit.clothing) {
        const std::string& body = outfit.body.empty() ? catalogue.bodies.at(0) : outfit.body;
        if (!worn.tints.empty() && catalogue.mask_file(worn.item, body).empty())
            note(variant_file(worn.item, "reference"));
    }
}

}  // namespace

void audit_masks(Audit& audit) {
    const Catalogue& catalogue = audit.catalogue;
    for (const auto& [file, picture] : audit.inventory.pictures) {
        if (!picture.problem.empty()) audit.fail(code::unreadable, file, picture.problem, "Save it again as a PNG");
        if (!file.ends_with(mask_ending)) continue;
        const std::string model = file.substr(0, file.size() - mask_ending.size()) + ".glb";
        if (!catalogue.has(model)) {
            audit.warn(code::stray_file, file, "there is no " + model, "Rename it, or move it out of the catalogue");
        } else if (!catalogue.bone_of(model).empty()) {
            require_uvs(audit, model, file);
            audit_channels(audit, file, {});
        }
    }
    for (const Item& item : catalogue.items) audit_garment_masks(audit, item);
    for (const Descriptor& outfit : catalogue.outfits) audit_outfit_tints(audit, outfit);
}

}  // namespace fitgate::catalogue
