
#include <memory>

#include <fmt/format.h>

#include "gates/character_gates.h"
#include "gates/skin/study.h"
#include "qa/model/area_text.h"

namespace fitgate {
namespace {

constexpr std::array<CodeInfo, 7> skin_codes{{
    {skin_code::unweighted, "Vertices of a skinned mesh have no weights."},
    {skin_code::unnormalised,
     "A vertex's weights do not add up to 1 in the file. Only for information in an FBX, where that is usual and "
     "importers put it right."},
    {skin_code::far_weight, "Vertices give weight to a bone that is far from them, while another is near."},
    {skin_code::stretched, "In a clip, an edge grows to many times its length."},
    {skin_code::flipped, "In a clip, skin turns inside out where it can be seen."},
    {skin_code::collapsed_joint, "In a clip, a twist wrings the surface at a joint."},
    {skin_code::automatic_weights, "For information: fitgate autoskin made these weights."},
}};

constexpr std::array<LimitInfo, 7> skin_limits{{
    {"sum_error", 0.02, 0.001, 1e6, "Weights may add up to this much more or less than 1."},
    {"far_mm", 300, 0, 1e6, "A bone is far if it is this much further off than the nearest, on a figure 1.8 m tall."},
    {"far_weight", 0.05, 0, 1, "A far bone counts from this weight."},
    {"stretch_ratio", 6, 1, 1e6, "An edge of skin may grow this many times; one under 20 mm counts as 20 mm."},
    {"cloth_stretch_ratio", 12, 1, 1e6, "The same for garments, whose skirts span the legs."},
    {"flipped_mm2", 5000, 0, 1e8, "This much flipped skin in sight at one bone fails, on a figure 1.8 m tall."},
    {"girth_ratio", 0.5, 0, 1, "A joint must keep this share of its thickness."},
}};

PreparedGate prepare_skin(const GateInput& input) {
    const Fitting& fitting = input.fitting;
    const auto study = std::make_shared<SkinStudy>(SkinStudy{input.limits});
    Box figure;
    std::size_t points = 0;
    for (PartIndex part = 0; part < fitting.part_count(); ++part) {
        if (fitting.is_skin(part)) figure.extend(fitting.surfaces[part].rest_tree.bounds());
        if (fitting.part(part).role == Role::rigid || fitting.part(part).mesh.joints.size() < 2 ||
            !fitting.is_drawn(part))
            continue;
        figure.extend(fitting.surfaces[part].rest_tree.bounds());
        study->parts.push_back(part);
        points += fitting.surfaces[part].vertices.size();
    }
    if (points == 0) return {"no part has skin weights"};

    // A file of only trousers, or only a head, is not a small person.
    study->rest = rest_world_transforms(fitting.character.skeleton);
    for (const Affine& bone : study->rest) study->from_rest.emplace_back(bone.linear().inverse());
    constexpr float usual_height_m = 1.8F;
    constexpr float shortest_edge_m = 0.02F;
    study->size = std::max(figure.sizes().maxCoeff(), figure.max().y()) / usual_height_m;
    study->flipped_mm2 = input.limits.get(skin_gate.info, "flipped_mm2") * study->size * study->size;
    study->girth_ratio = input.limits.get(skin_gate.info, "girth_ratio");
    std::size_t faces = 0;
    for (const PartIndex part : study->parts) {
        Strain strain(fitting, part, study->rest, study->size * shortest_edge_m);
        if (strain.face_count() == 0) continue;
        faces += strain.face_count();
        study->strains.push_back(std::move(strain));
        study->stretch_limits.push_back(static_cast<float>(input.limits.get(
            skin_gate.info, fitting.is_skin(part) ? "stretch_ratio" : "cloth_stretch_ratio", fitting.part(part).name)));
    }
    const auto measure = [study](Frame& frame, Marks) {
        Reading reading;
        (frame.is_at_rest() ? check_weights : check_strain)(frame, *study, reading);
        return reading;
    };
    return {{},
            {{"vertices", points}, {"deforming_triangles", faces}},
            measure,
            faces == 0 ? "no triangle follows more than one bone" : ""};
}

void describe_skin(Finding& finding, const std::string& /*blamed_bone*/) {
    const auto figure = [&](const char* name) { return finding.figures.at(name); };
    const std::string& part = finding.inner;
    if (finding.code == skin_code::unweighted) {
        finding.message = fmt::format("{:.0f} vertices of {} have no weights", figure("vertices"), part);
        finding.remedy = "Paint them, or bind the mesh again with fitgate autoskin --weights heat.";
    } else if (finding.code == skin_code::unnormalised) {
        finding.message = fmt::format("The weights of {:.0f} vertices of {} do not add up to 1 (the worst make {:.2f})",
                                      figure("vertices"), part, figure("weight_sum"));
        finding.remedy = "Normalise the weights before export.";
    } else if (finding.code == skin_code::far_weight) {
        finding.message = fmt::format("{:.0f} vertices of {} follow a bone up to {:.0f} mm away,", figure("vertices"),
                                      part, figure("distance_mm"));
        finding.remedy = fmt::format("Take {} out of the weights there.", finding.bone);
    } else if (finding.code == skin_code::stretched) {
        finding.message = fmt::format("{} stretches to {:.1f} times its length", part, figure("stretch_ratio"));
        finding.remedy = "Smooth the weights there, and look for weight on a limb that is only near.";
    } else if (finding.code == skin_code::flipped) {
        finding.message = fmt::format("{} of {} turns inside out", area_text(figure("area_mm2")), part);
        finding.remedy = "Smooth the weights there, and check that the joint is inside the limb.";
    } else if (finding.code == skin_code::collapsed_joint) {
        finding.message = fmt::format("{} loses {:.0f}% of its thickness", part, 100 * figure("girth_lost_ratio"));
        finding.remedy = "Share the twist with the bone above, or add a twist bone.";
    } else {
        finding.message = fmt::format("The weights of {} are automatic", part);
        finding.remedy = "Look at its joints in motion before shipping it.";
    }
}

}  // namespace

const FrameGate skin_gate{
    {"skin", 1, "Checks skin weights at rest, and what they do to the surface in clips.", skin_codes, skin_limits},
    Poses::all,
    false,
    prepare_skin,
    describe_skin};

}  // namespace fitgate
