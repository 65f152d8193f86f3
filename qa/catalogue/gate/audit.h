#pragma once

#include "qa/catalogue/gate/catalogue_gate.h"

namespace fitgate::catalogue {

namespace code {
inline constexpr std::string_view missing_file = "catalogue.missing-file";
inline constexpr std::string_view missing_body = "catalogue.missing-body";
inline constexpr std::string_view missing_segment = "catalogue.missing-segment";
inline constexpr std::string_view missing_variant = "catalogue.missing-variant";
inline constexpr std::string_view unreadable = "catalogue.unreadable";
inline constexpr std::string_view bad_name = "catalogue.bad-name";
inline constexpr std::string_view stray_file = "catalogue.stray-file";
inline constexpr std::string_view symlink = "catalogue.symlink";
inline constexpr std::string_view reference_differs = "catalogue.reference-differs";
inline constexpr std::string_view unknown_segment = "catalogue.unknown-segment";
inline constexpr std::string_view no_ankle_overlap = "catalogue.no-ankle-overlap";
inline constexpr std::string_view mesh_count = "catalogue.mesh-count";
inline constexpr std::string_view no_skin = "catalogue.no-skin";
inline constexpr std::string_view skeleton_mismatch = "catalogue.skeleton-mismatch";
inline constexpr std::string_view units = "catalogue.units";
inline constexpr std::string_view up_axis = "catalogue.up-axis";
inline constexpr std::string_view misplaced = "catalogue.misplaced";
inline constexpr std::string_view stray_animation = "catalogue.stray-animation";
inline constexpr std::string_view no_animation = "catalogue.no-animation";
inline constexpr std::string_view bad_weights = "catalogue.bad-weights";
inline constexpr std::string_view missing_albedo = "catalogue.missing-albedo";
inline constexpr std::string_view external_texture = "catalogue.external-texture";
inline constexpr std::string_view bad_mask = "catalogue.bad-mask";
inline constexpr std::string_view missing_mask = "catalogue.missing-mask";
inline constexpr std::string_view no_logo_uvs = "catalogue.no-logo-uvs";
inline constexpr std::string_view skin_tones = "catalogue.skin-tones";
inline constexpr std::string_view wrongly_nested = "catalogue.wrongly-nested";
inline constexpr std::string_view bad_entry = "catalogue.bad-entry";
inline constexpr std::string_view dangling_entry = "catalogue.dangling-entry";
inline constexpr std::string_view unlisted_item = "catalogue.unlisted-item";
}  // namespace code

/// One going-over of an inventory.
struct Audit {
    /// A second finding of one code at one place adds its message to the first.
    void add(Severity severity, std::string_view code, const std::string& place, const std::string& problem,
             const std::string& remedy);
    void fail(std::string_view code, const std::string& place, const std::string& problem, const std::string& remedy) {
        add(Severity::fail, code, place, problem, remedy);
    }
    void warn(std::string_view code, const std::string& place, const std::string& problem, const std::string& remedy) {
        add(Severity::warn, code, place, problem, remedy);
    }

    /// Null if the file is not there, or could not be read.
    const ModelFacts* model(const std::string& file) const;
    const PictureFacts* picture(const std::string& file) const;

    const Inventory& inventory;
    const Catalogue& catalogue;
    const Limits& limits;
    std::vector<Finding> findings;
};

void audit_layout(Audit& audit);
void audit_models(Audit& audit);
void audit_masks(Audit& audit);
void audit_entries(Audit& audit);

}  // namespace fitgate::catalogue
