#include "qa/armor/draft/slots.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/model/names.h"
#include "qa/model/traits.h"

namespace fitgate::armor {

const std::vector<std::string>& slot_type_names() {
    static const std::vector<std::string> names{"head",     "neck",     "chest",   "back", "waist", "belt", "hips",
                                                "shoulder", "upperarm", "forearm", "hand", "thigh", "shin", "foot"};
    return names;
}

const std::vector<std::string>& region_names() {
    static const std::vector<std::string> names{"helmet", "chest", "legs", "hands", "feet"};
    return names;
}

const std::string& to_string(SlotType type) {
    return slot_type_names()[static_cast<std::size_t>(type)];
}

Region region_of(SlotType type) {
    using enum SlotType;
    if (type == head || type == neck) return Region::helmet;
    if (type == belt || type == hips || type == thigh || type == shin) return Region::legs;
    if (type == forearm || type == hand) return Region::hands;
    return type == foot ? Region::feet : Region::chest;
}

bool is_followed(SlotType type) {
    using enum SlotType;
    return type != head && type != neck && type != back && type != shoulder && type != hand;
}

std::span<const SlotId> all_slots() {
    static const std::vector<SlotId> slots = [] {
        std::vector<SlotId> list;
        for (std::size_t i = 0; i < slot_type_names().size(); ++i) {
            const auto type = static_cast<SlotType>(i);
            if (type < SlotType::shoulder) {
                list.push_back({type, Side::middle});
            } else {
                list.insert(list.end(), {{type, Side::left}, {type, Side::right}});
            }
        }
        return list;
    }();
    return slots;
}

std::string to_string(SlotId slot) {
    return to_string(slot.type) + (slot.side == Side::middle ? "" : slot.side == Side::left ? "_l" : "_r");
}

bool are_hinged(SlotId a, SlotId b) {
    using enum SlotType;
    if (a.side != b.side && a.side != Side::middle && b.side != Side::middle) return false;
    const std::pair<SlotType, SlotType> types = std::minmax(a.type, b.type);
    // Any slot of the trunk may be empty, or have a piece that reaches past it.
    const bool are_on_trunk = (types.first <= neck && types.second <= back) ||  //
                              (types.first >= chest && types.second <= hips);
    constexpr std::array<std::pair<SlotType, SlotType>, 8> limb_hinges{{{neck, shoulder},
                                                                        {chest, shoulder},
                                                                        {shoulder, upperarm},
                                                                        {upperarm, forearm},
                                                                        {forearm, hand},
                                                                        {hips, thigh},
                                                                        {thigh, shin},
                                                                        {shin, foot}}};
    return a.type != b.type && (are_on_trunk || std::ranges::find(limb_hinges, types) != limb_hinges.end());
}

std::optional<SlotId> declared_slot(const Part& part) {
    if (!is_armor(part)) return std::nullopt;
    const std::string& name = part.declared.traits.at(slot_trait);
    std::vector<std::string> names;
    for (const SlotId slot : all_slots()) {
        if (names.emplace_back(to_string(slot)) == name) return slot;
    }
    require_one_of(name, names, "armour slot", fmt::format("{}: \"{}\"", part.file, part.name));
    return std::nullopt;
}

}  // namespace fitgate::armor
