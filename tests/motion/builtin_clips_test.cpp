#include "qa/motion/builtin_clips.h"

#include "qa/generate/generator.h"
#include "qa/io/asset_file.h"
#include "qa/model/canonical_rig.h"
#include "qa/motion/clip_binding.h"
#include "qa/motion/skinning.h"
#include "tests/generate/cast.h"
#include "tests/support/harness.h"

namespace fitgate::testing {
namespace {

/// The height of the lowest skin in each frame.
std::vector<float> lowest_skin_m(const Config& config, const Clip& clip, const Skeleton& from) {
    const Character character = build_character(config);
    const Clip bound = bind_clip(clip, from, character.skeleton, Proportions::from_body);
    std::vector<float> lows_m;
    for (const float time_s : frame_times(bound, 10)) {
        Box bounds;
        for (const Vec3& point :
             skin_mesh(character.parts[0].mesh, sample_posture(character.skeleton, bound, time_s))) {
            bounds.extend(point);
        }
        lows_m.push_back(bounds.min().y());
    }
    return lows_m;
}

TEST(BuiltinClips, MoveAndLoopWithoutAJump) {
    std::vector<std::string> names;
    for (const Clip& clip : builtin_clips()) {
        names.push_back(clip.name);
        float largest_step_deg = 0;
        for (const Track& track : clip.tracks) {
            const std::vector<Quat>& keys = track.rotation.values;
            EXPECT_EQ(keys.front().coeffs(), keys.back().coeffs()) << clip.name;
            for (std::size_t i = 1; i < keys.size(); ++i) {
                largest_step_deg = std::max(largest_step_deg, degrees(keys[i].angularDistance(keys[i - 1])));
            }
        }
        EXPECT_GT(largest_step_deg, 0.1F) << clip.name;
        EXPECT_LT(largest_step_deg, clip.name == "run" ? 35 : 20) << clip.name;
    }
    EXPECT_THAT(names, ::testing::ElementsAre("idle", "walk", "run", "crouch", "reach", "sit"));
}

TEST(BuiltinClips, KeepAFootOnTheGroundAtEveryAge) {
    for (const Clip& clip : builtin_clips()) {
        for (const Age age : all_ages) {
            const std::vector<float> lows_m = lowest_skin_m({.age = age}, clip, canonical_skeleton());
            EXPECT_GT(std::ranges::min(lows_m), -0.02F) << clip.name;
            EXPECT_LT(std::ranges::max(lows_m), clip.name == "run" ? 0.2F : 0.02F) << clip.name;
        }
    }
}

TEST(RealWalk, StaysOnTheGroundOnEveryGeneratedBody) {
    SKIP_WITHOUT_CORPUS();
    const Asset walk = read_asset(corpus_file("clips/Walk_Loop.glb"));
    for (const Config& config : on_every_body({})) {
        const std::vector<float> lows_m = lowest_skin_m(config, walk.clips[0], walk.character.skeleton);
        EXPECT_GT(std::ranges::min(lows_m), -0.03F);
        EXPECT_LT(std::ranges::max(lows_m), 0.03F);
    }
}

}  // namespace
}  // namespace fitgate::testing
