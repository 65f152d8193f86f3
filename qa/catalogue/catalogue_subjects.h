#pragma once

#include "qa/catalogue/catalogue.h"

namespace fitgate {

namespace catalogue {

// The families of a catalogue's subjects, before any prefix. A garment's is its own name.
inline constexpr const char* conventions_family = "catalogue";
inline std::string pair_family(const Item& first, const Item& second) {
    return first.name + "+" + second.name;
}
inline std::string outfit_family(const Descriptor& outfit) {
    return "outfit." + outfit.name;
}

}  // namespace catalogue
}  // namespace fitgate
