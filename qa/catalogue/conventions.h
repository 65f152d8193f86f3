#pragma once

#include <map>
#include <string>
#include <vector>

#include "qa/shells/segment.h"

namespace fitgate::catalogue {

/// What a studio's catalogue is held to. The defaults are those of the game Settled Reach.
struct Conventions {
    std::vector<std::string> bodies{"average_m", "average_f", "thin_m",  "thin_f",  "muscular_m", "muscular_f",
                                    "teen_m",    "teen_f",    "heavy_m", "heavy_f", "child"};
    bool bodies_are_declared = false;  ///< By the studio, so that each must be there.
    std::string reference_body = "average_m";
    std::vector<std::string> segments = segments::default_segments;
    std::vector<std::string> categories{"coveralls", "jacket", "shirt", "pants",  "boots",
                                        "gloves",    "vest",   "dress", "uniform"};
    /// Each holds categories or items of which only one is worn at a time, whatever their slots.
    std::vector<std::vector<std::string>> never_together{{"coveralls", "dress", "uniform", "shirt"},
                                                         {"coveralls", "dress", "uniform", "pants"}};
    std::string head_bone = "Head";
    /// By slot.
    std::map<std::string, std::string> accessory_bones{
        {"hat", "Head"},           {"goggles", "Head"},       {"mask", "Head"},         {"earring_l", "Head"},
        {"earring_r", "Head"},     {"necklace", "Head"},      {"backpack", "spine_03"}, {"belt", "pelvis"},
        {"wrist_l", "lowerarm_l"}, {"wrist_r", "lowerarm_r"}, {"held_l", "hand_l"},     {"held_r", "hand_r"}};
    int skin_tones = 9;
    bool require_albedo = true;
};

// Paths from the catalogue's folder follow from names.

inline constexpr const char* conventions_file = "catalogue.json";
inline constexpr const char* manifest_file = "manifest.json";
inline constexpr const char* outfits_file = "outfits.json";
using segments::armature_file;
using segments::segment_part_name;
inline constexpr const char* head_folder = "heads/templates";

inline std::string segment_file(const std::string& body, const std::string& segment) {
    return "bodies/" + body + "/" + segment_part_name(segment) + ".glb";
}
/// `body` may be "reference".
inline std::string variant_file(const std::string& item, const std::string& body) {
    return "clothing/" + item + "/" + body + ".glb";
}
inline std::string coverage_file(const std::string& item) {
    return "clothing/" + item + "/coverage.json";
}
inline std::string mask_beside(const std::string& model_file) {
    return model_file.substr(0, model_file.rfind('.')) + "_mask.png";
}

}  // namespace fitgate::catalogue
