#include "qa/generate/wardrobe/wardrobe.h"

#include <algorithm>

namespace fitgate::gen {

std::span<const Garment> wardrobe() {
    static const std::vector<Garment> garments = [] {
        std::vector<Garment> all;
        for (const auto section :
             {hair_garments, face_garments, hat_garments, close_hat_garments, top_garments, vest_garments,
              coat_garments, leg_garments, hand_and_foot_garments, accessory_garments}) {
            std::ranges::move(section(), std::back_inserter(all));
        }
        return all;
    }();
    return garments;
}

std::span<const std::string> slot_names() {
    static const std::vector<std::string> names = [] {
        std::vector<std::string> all;
        for (const Garment& garment : wardrobe()) {
            if (std::ranges::find(all, garment.slot) == all.end()) all.push_back(garment.slot);
        }
        return all;
    }();
    return names;
}

const Garment* find_garment(std::string_view slot, std::string_view name) {
    const auto found = std::ranges::find_if(
        wardrobe(), [&](const Garment& garment) { return garment.slot == slot && garment.name == name; });
    return found == wardrobe().end() ? nullptr : &*found;
}

}  // namespace fitgate::gen
