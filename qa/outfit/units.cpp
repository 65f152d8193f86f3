#include "qa/outfit/units.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/model/error.h"
#include "qa/motion/skinning.h"
#include "qa/outfit/tolerances.h"

namespace fitgate {
namespace {

constexpr std::string_view remedy = "Export it in metres, with its scale applied.";

/// Of the bones that lead some vertex of the part.
float bone_spread_m(const Mesh& mesh, const Posture& rest) {
    Box bones;
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex)
        bones.extend(rest.world[mesh.joints[mesh.influences_of(vertex)[0].joint].bone].translation());
    return bones.sizes().maxCoeff();
}

void require_size_of_figure(const Part& part, const Posture& rest, float span_m) {
    constexpr float most_spans = 6;
    constexpr float most_bone_spreads = 15;
    Box bounds;
    for (const Vec3& point : skin_mesh(part.mesh, rest)) bounds.extend(point);
    const float size_m = bounds.sizes().maxCoeff();
    const bool is_tiny = size_m > 0 && most_bone_spreads * size_m < bone_spread_m(part.mesh, rest);
    if (!is_tiny && !(size_m > most_spans * span_m)) return;
    throw InputError(fmt::format(
        "{}: \"{}\" is {:.3g} m across, on a figure of {:.3g} m, so its units differ from the body's.\n{} If it is "
        "no part of the character, leave it out with --exclude.",
        part.file, part.name, size_m, span_m, remedy));
}

}  // namespace

void require_plausible_units(const Character& character, std::vector<std::string>& notes) {
    constexpr float least_span_m = 0.05F;
    constexpr float greatest_span_m = 50;
    const float span_m = figure_span_m(character);
    if (!(span_m > 0)) return;
    if (span_m < least_span_m || span_m > greatest_span_m) {
        throw InputError(fmt::format("{}: the figure is {:.3g} m tall, so its units are wrong.\n{}",
                                     character.parts[0].file, span_m, remedy));
    }
    const Posture rest = rest_posture(character.skeleton);
    for (const Part& part : character.parts) {
        if (part.role != Role::skin) require_size_of_figure(part, rest, span_m);
    }
    if (const float size = figure_size(span_m); size != 1) {
        notes.push_back(
            fmt::format("The figure is {:.3g} m tall, so default lengths are {:.3g} times the usual. If it is meant to "
                        "be of human size, check its units.",
                        span_m, size));
    }
}

}  // namespace fitgate
