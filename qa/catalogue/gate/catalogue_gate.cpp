#include "qa/catalogue/gate/catalogue_gate.h"

#include <algorithm>

#include "qa/catalogue/gate/audit.h"

namespace fitgate {
namespace catalogue {
namespace {

constexpr std::array<CodeInfo, 30> catalogue_codes{{
    {code::missing_file, "The armature, the manifest, or a garment's reference or coverage.json is not there."},
    {code::missing_body, "A body has no folder. Only a warning if neither catalogue.json nor any garment names it."},
    {code::missing_segment, "A body lacks one of its segments."},
    {code::missing_variant, "A garment has no file for one of the bodies."},
    {code::unreadable, "A model, a picture or a JSON file cannot be read."},
    {code::bad_name, "A garment, accessory, head or body is not named as the conventions ask."},
    {code::stray_file, "A model or mask is in a place where the game never looks. A warning."},
    {code::symlink, "A garment's file is a symbolic link."},
    {code::reference_differs, "The reference body's file of a garment is not a copy of reference.glb."},
    {code::unknown_segment, "A coverage.json, or the name of a body's file, has a segment that does not exist."},
    {code::no_ankle_overlap, "A foot shares no ring of faces with its lower leg."},
    {code::mesh_count, "A segment has other than one mesh, the armature has one, or a garment has none."},
    {code::no_skin, "A segment or garment was exported without its skin weights."},
    {code::skeleton_mismatch, "A file's bone names or hierarchy are not the armature's."},
    {code::units, "A skeleton or mesh is far too large or small to be in metres."},
    {code::up_axis, "A skeleton does not stand along Y."},
    {code::misplaced, "A mesh lies far from the bones that it follows."},
    {code::stray_animation, "A file outside the folder of animations has one."},
    {code::no_animation, "A file in the folder of animations has none."},
    {code::bad_weights, "Vertices have more than four weights, or weights that do not add up to 1."},
    {code::missing_albedo, "A garment has no albedo, or a material names one that is not there."},
    {code::external_texture, "A texture is a file of its own, and not embedded."},
    {code::bad_mask, "A mask has a mesh without UVs, leaves a region empty, or has lost its alpha."},
    {code::missing_mask, "A garment with regions has no mask. Only a warning for other things that are given a tint."},
    {code::no_logo_uvs, "A garment that takes a logo has no TEXCOORD_1."},
    {code::skin_tones, "There are more or fewer skin tones than the conventions say. A warning."},
    {code::wrongly_nested, "The garments of the manifest are not directly under \"clothing\"."},
    {code::bad_entry, "A value in a JSON file is wrong, or at odds with another. A misspelt key is a warning."},
    {code::dangling_entry, "The manifest or an outfit names something that is not there."},
    {code::unlisted_item, "A garment is not in the manifest."},
}};

constexpr std::array<LimitInfo, 1> catalogue_limits{{
    {"scale_ratio", 2.3, 1.01, 1000,
     "A skeleton may be this many times as large or small as its body's, and twice that for a body or the armature."},
}};

}  // namespace

void Audit::add(Severity severity, std::string_view code, const std::string& place, const std::string& problem,
                const std::string& remedy) {
    const auto is_same = [&](const Finding& known) { return known.code == code && known.inner == place; };
    const auto known = std::ranges::find_if(findings, is_same);
    if (known == findings.end()) {
        findings.push_back({std::string(code), severity, place + ": " + problem + ".", remedy + ".", place});
    } else if (known->message.find(problem) == std::string::npos) {
        known->message += " Also, " + problem + ".";
        known->severity = std::max(known->severity, severity);
    }
}

const ModelFacts* Audit::model(const std::string& file) const {
    const auto found = inventory.models.find(file);
    return found == inventory.models.end() || !found->second.problem.empty() ? nullptr : &found->second;
}

const PictureFacts* Audit::picture(const std::string& file) const {
    const auto found = inventory.pictures.find(file);
    return found == inventory.pictures.end() || !found->second.problem.empty() ? nullptr : &found->second;
}

}  // namespace catalogue

const GateInfo catalogue_gate{"catalogue", 1, "Holds every file of a catalogue to its conventions.",
                              catalogue::catalogue_codes, catalogue::catalogue_limits};

CaseResult check_catalogue(const catalogue::Inventory& inventory, const Limits& limits) {
    catalogue::Audit audit{inventory, inventory.catalogue, limits, {}};
    audit_layout(audit);
    audit_entries(audit);
    audit_models(audit);
    audit_masks(audit);
    std::ranges::stable_sort(audit.findings, std::greater(), &Finding::severity);
    return {.clip = std::string(rest_clip_name),
            .gate = std::string(catalogue_gate.name),
            .metrics = {{"bodies", inventory.catalogue.bodies.size()},
                        {"garments", inventory.catalogue.items.size()},
                        {"outfits", inventory.catalogue.outfits.size()},
                        {"models", inventory.models.size()},
                        {"pictures", inventory.pictures.size()}},
            .findings = std::move(audit.findings)};
}

}  // namespace fitgate
