#include "qa/suite/subjects/wear_slots.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/suite/subjects/replaced_parts.h"

namespace fitgate {
namespace {

WearSlot read_wear_slot(const SuiteEntry& entry, const JsonValue& field) {
    WearSlot slot;
    if (field.is_object()) {
        field.require_keys({"files", "replaces"});
        field["files"].require_given();
        slot.replaces = field["replaces"].texts();
    }
    for (const JsonValue& item : (field.is_object() ? field["files"] : field).items()) {
        for (const Path& file : item.is_null() ? std::vector<Path>(1) : entry.files(item)) {
            if (std::ranges::find(slot.choices, file) == slot.choices.end()) slot.choices.push_back(file);
        }
    }
    if (slot.choices.empty()) field.refuse("the slot is empty", "List globs, and null for wearing nothing there");
    return slot;
}

/// A misspelt glob would leave the part under its replacement, and blame the garment.
void require_a_replaced_part(const JsonValue& glob, std::span<const Path> files, AssetCache& cache) {
    std::vector<std::string> names;
    bool are_all_read = true;
    for (const Path& file : files) {
        Asset asset;
        try {
            asset = cache.read(file);
        } catch (const InputError&) {
            // Its own outfits report that, and the part may be in it.
            are_all_read = false;
        }
        if (!remove_replaced_parts(asset, glob.text()).empty()) return;
        for (const Part& part : asset.character.parts) names.push_back(part.name);
    }
    if (!are_all_read) return;
    glob.refuse(fmt::format("\"{}\" matches no node, mesh or material of the body or of another slot (nearest: \"{}\")",
                            glob.text(), nearest_name(glob.text(), names)),
                fmt::format("Run fitgate inspect {} for the names", files[0].string()));
}

}  // namespace

std::vector<WearSlot> read_wear_slots(const SuiteEntry& entry, AssetCache& cache) {
    std::vector<WearSlot> slots{{entry.files(entry.own["body"])}};
    const std::vector<JsonValue> fields = entry.own["wear"].items();
    for (const JsonValue& field : fields) slots.push_back(read_wear_slot(entry, field));
    for (std::size_t own = 1; own < slots.size(); ++own) {
        if (slots[own].replaces.empty()) continue;
        std::vector<Path> others;
        for (std::size_t other = 0; other < slots.size(); ++other) {
            if (other != own) others.insert(others.end(), slots[other].choices.begin(), slots[other].choices.end());
        }
        std::erase(others, Path());
        for (const JsonValue& glob : fields[own - 1]["replaces"].items()) require_a_replaced_part(glob, others, cache);
    }
    return slots;
}

}  // namespace fitgate
