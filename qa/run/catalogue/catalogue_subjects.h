#pragma once

#include "qa/analysis/catalogue/catalogue.h"
#include "qa/run/suite/suite_entry.h"

namespace fitgate {

/// The subjects of a suite's entry of the kind "catalogue".
void add_catalogue_subjects(const SuiteEntry& entry);

/// The suite that a catalogue's folder stands for.
std::shared_ptr<const Json> suite_of_catalogue();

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
