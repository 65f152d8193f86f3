#include "tests/armor/support.h"

#include "qa/armor/draft/shapes.h"
#include "qa/model/canonical_rig.h"
#include "qa/motion/builtin_clips.h"

namespace fitgate::testing {

armor::Wearer generated_wearer(const Config& config, const std::vector<std::string>& clips, float fps) {
    armor::Wearer wearer{.files = {"body.json"}, .fps = fps};
    regenerate(wearer, config);
    for (const Clip& clip : builtin_clips()) {
        if (std::find(clips.begin(), clips.end(), clip.name) != clips.end())
            wearer.clips.push_back(
                {{.file = clip.name, .character = {.skeleton = canonical_skeleton()}, .clips = {clip}}});
    }
    return wearer;
}

Config stout_child() {
    return {.age = Age::child, .figure = Figure::feminine, .build = 1.4};
}

armor::Piece tube_piece(armor::SlotType slot, float radius) {
    const Vec3 size_m = Vec3::Constant(0.2F);
    const armor::PieceShape tube{armor::Rings{{{0.3F, radius}, {0.5F, radius}, {0.7F, radius}}, 32}};
    return {.name = "tube", .slot = slot, .size_m = size_m, .mesh = armor::build_shapes({&tube, 1}, size_m)};
}

}  // namespace fitgate::testing
