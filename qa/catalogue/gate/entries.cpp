#include <algorithm>

#include <fmt/format.h>

#include "qa/catalogue/gate/audit.h"
#include "qa/catalogue/references.h"
#include "qa/model/names.h"

namespace fitgate::catalogue {
namespace {

std::string entry_in(const std::string& file, const std::string& entry) {
    return entry.empty() ? file : file + "#" + entry;
}

void audit_flaw(Audit& audit, const Flaw& flaw) {
    const std::string_view flaw_code = flaw.kind == Flaw::Kind::unreadable       ? code::unreadable
                                       : flaw.kind == Flaw::Kind::wrongly_nested ? code::wrongly_nested
                                                                                 : code::bad_entry;
    audit.add(flaw.kind == Flaw::Kind::misspelt_key ? Severity::warn : Severity::fail, flaw_code,
              entry_in(flaw.file, flaw.entry), flaw.problem, flaw.remedy);
}

void audit_hides(Audit& audit, const Item& item) {
    const std::vector<std::string>& segments = audit.catalogue.conventions.segments;
    for (const std::string& name : item.hiding.hides) {
        if (std::ranges::count(segments, name) > 0) continue;
        audit.fail(code::unknown_segment, entry_in(coverage_file(item.name), name),
                   fmt::format("there is no such segment (nearest: \"{}\")", nearest_name(name, segments)),
                   "Name one of these, without seg_: " + join(segments));
    }
}

void audit_listing(Audit& audit, const Item& item) {
    const Listing& listing = item.listing;
    const std::string place = entry_in(manifest_file, item.name);
    const auto refuse = [&](const std::string& problem, const std::string& remedy) {
        audit.fail(code::bad_entry, place, problem, remedy);
    };
    if (listing.slot.empty()) refuse("it has no \"slot\"", "Add one");
    if (listing.style.empty()) audit.warn(code::bad_entry, place, "it has no \"style\"", "Add one");
    if (!item.hiding.multi_region) {
        if (listing.regions.size() > 1)
            refuse("it has regions, but its coverage.json is not multi_region",
                   "Set \"multi_region\", or drop the regions");
    } else if (listing.regions.empty() || listing.regions.size() > 4) {
        refuse(fmt::format("it is multi_region, and has {} regions", listing.regions.size()),
               "Name one to four \"regions\"");
    } else if (listing.default_tints.size() != listing.regions.size()) {
        refuse(
            fmt::format("it has {} regions and {} default tints", listing.regions.size(), listing.default_tints.size()),
            "Give one tint for each region");
    }
}

void audit_outfit(Audit& audit, const Descriptor& outfit) {
    const Catalogue& catalogue = audit.catalogue;
    const std::string place = entry_in(outfits_file, outfit.name);
    for (const std::string& problem : dangling_names(catalogue, outfit))
        audit.fail(code::dangling_entry, place, problem, "Correct the name, or add it to the catalogue");
    std::vector<const Item*> earlier;
    for (const Wearing& worn : outfit.clothing) {
        const Item* item = catalogue.find_item(worn.item);
        if (item == nullptr) continue;
        for (const Item* other : earlier) {
            if (catalogue.go_together(*other, *item)) continue;
            audit.fail(code::bad_entry, place, fmt::format("{} and {} are not worn together", other->name, item->name),
                       "Leave one out, or change their slots");
        }
        earlier.push_back(item);
        if (!catalogue.manifest.contains(item->name)) continue;
        if (!worn.logo.empty() && !item->listing.logo_capable)
            audit.fail(code::bad_entry, place, item->name + " is not logo_capable", "Leave its logo out");
        if (worn.tints.size() > std::max<std::size_t>(item->listing.regions.size(), 1))
            audit.fail(code::bad_entry, place, item->name + " has more tints than regions", "Leave the last ones out");
    }
}

}  // namespace

void audit_entries(Audit& audit) {
    const Catalogue& catalogue = audit.catalogue;
    for (const Flaw& flaw : catalogue.flaws) audit_flaw(audit, flaw);
    // What could not be read has its one finding already.
    const auto is_sound = [&](const std::string& file, const std::string& entry) {
        return catalogue.has(file) && std::ranges::none_of(catalogue.flaws, [&](const Flaw& flaw) {
                   return flaw.file == file && flaw.kind != Flaw::Kind::misspelt_key &&
                          (flaw.entry.empty() || flaw.entry == entry);
               });
    };
    for (const Item& item : catalogue.items) {
        audit_hides(audit, item);
        if (!is_sound(manifest_file, item.name)) continue;
        if (!catalogue.manifest.contains(item.name)) {
            audit.fail(code::unlisted_item, "clothing/" + item.name, "the manifest does not list it",
                       "Add it under \"clothing\", with its slot");
        } else if (is_sound(coverage_file(item.name), "")) {
            audit_listing(audit, item);
        }
    }
    for (const auto& [name, listing] : catalogue.manifest) {
        if (catalogue.find_item(name) != nullptr) continue;
        audit.fail(code::dangling_entry, entry_in(manifest_file, name), "there is no folder clothing/" + name,
                   "Remove the entry, or restore the folder");
    }
    for (const Descriptor& outfit : catalogue.outfits) audit_outfit(audit, outfit);
}

}  // namespace fitgate::catalogue
