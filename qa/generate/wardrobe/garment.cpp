#include "qa/generate/wardrobe/garment.h"

namespace fitgate::gen {

std::span<const Slot> slots() {
    const auto one_layer = [](const char* name, Layer layer) { return Slot{name, {name}, {layer}}; };
    static const std::vector<Slot> all{
        one_layer("hair", Layer::hair),
        one_layer("beard", Layer::beard),
        one_layer("eyes", Layer::eyes),
        one_layer("hat", Layer::hat),
        one_layer("top", Layer::top),
        one_layer("vest", Layer::vest),
        one_layer("coat", Layer::coat),
        Slot{"legs", {"trousers", "skirt", "dungarees"}, {Layer::trousers, Layer::skirt, Layer::dungarees}},
        Slot{"hands", {"gloves", "gauntlets"}, {Layer::gloves, Layer::gauntlets}},
        one_layer("feet", Layer::footwear),
        one_layer("waist", Layer::belt),
        one_layer("shoulders", Layer::shoulders),
        one_layer("back", Layer::back),
        one_layer("neck", Layer::neck),
    };
    return all;
}

std::span<const std::string> slot_names() {
    static const std::vector<std::string> names = [] {
        std::vector<std::string> all;
        for (const Slot& slot : slots()) all.push_back(slot.name);
        return all;
    }();
    return names;
}

}  // namespace fitgate::gen
