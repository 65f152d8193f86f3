// Pictures that look only where skin may show, against pictures of everything.

#include <random>

#include "qa/analysis/analysed_frame.h"
#include "qa/analysis/reuse/rest_cache.h"
#include "qa/exam/check.h"
#include "qa/generate/generator.h"
#include "qa/model/canonical_rig.h"
#include "qa/motion/builtin_clips.h"
#include "qa/motion/sampling.h"
#include "tests/generate/cast.h"
#include "tests/support/harness.h"

namespace fitgate::testing {
namespace {

struct KeyedTally {
    std::size_t keyed_px = 0;
    std::size_t missed_px = 0;
    std::size_t confined_frames = 0;

    void add(const Character& character, const Clip& clip, std::span<const float> times_s) {
        RestCache rest(character, nullptr);
        const SkinClaim culled = claim_culled_skin(rest.fitting());
        AnalysedFrame frame(rest.fitting());
        for (const float time_s : times_s) {
            frame.pose(sample_posture(character.skeleton, clip, time_s));
            for (const SkinClaim* claim : {&rest.skin_claim(), &culled}) {
                if (claim->area_m2() == 0 || frame.doubts_of(*claim) == nullptr) continue;
                ++confined_frames;
                for (const Vec3& toward : {view_direction(0), view_direction(90), view_direction(120, 40)})
                    compare(frame, *claim, toward);
            }
        }
    }

    void compare(AnalysedFrame& frame, const SkinClaim& claim, const Vec3& toward) {
        const auto pixels_in = [](const KeyedViews::Runs& sides) {
            std::size_t count = 0;
            for (const KeyBuffer::Runs& side : sides) {
                for (const auto* runs : {&side.close, &side.far}) {
                    for (const PixelRun& run : *runs) count += run.size();
                }
            }
            return count;
        };
        const std::size_t all = pixels_in(KeyedViews(frame, claim, toward, 0.002F, 0.03F).find_runs());
        const std::size_t found = pixels_in(frame.keyed_views(claim, toward, 0.002F, 0.03F).runs);
        ASSERT_LE(found, all);
        keyed_px += all;
        missed_px += all - found;
    }
};

TEST(Enclosure, LosesNoPixelOfTheCastWithSeededDents) {
    std::mt19937 random(5);
    KeyedTally tally;
    for (const Config& config : cast_configs()) {
        Character character = build_character(config);
        for (Part& part : character.parts) {
            if (part.role != Role::garment) continue;
            // Towards the body's axis, which takes cloth under the skin; a part of it also gets the wrong bone.
            Vec3& dented = part.mesh.positions[random() % part.mesh.positions.size()];
            dented -= 0.04F * Vec3(dented.x(), 0, dented.z()).normalized();
            part.mesh.influences[random() % part.mesh.influences.size()].joint = 0;
        }
        const Clip& clip = builtin_clips()[random() % 6];
        tally.add(character, bind_clip(clip, canonical_skeleton(), character.skeleton, Proportions::from_body),
                  std::array{0.1F * static_cast<float>(random() % 8)});
    }
    EXPECT_GT(tally.confined_frames, 20U);
    EXPECT_GT(tally.keyed_px, 1000U);
    EXPECT_EQ(tally.missed_px, 0U);
}

TEST(Enclosure, LosesNoPixelOfARealBodyInShells) {
    SKIP_WITHOUT_CORPUS();
    const DressedSubject subject = load_subject({{corpus_file("bodies/Superhero_Male_FullBody.gltf"),
                                                  corpus_file("shells/trousers.glb"), corpus_file("shells/shirt.glb")},
                                                 {corpus_file("clips/Roll.glb"), corpus_file("clips/Sword_Attack.glb")},
                                                 {},
                                                 {8}});
    const auto dressed = dress(subject.outfit);
    KeyedTally tally;
    for (const Playback& playback : std::span(subject.playlist).subspan(1))
        tally.add(dressed.character(), playback.clip, playback.times_s);
    EXPECT_GT(tally.confined_frames, 15U);
    EXPECT_GT(tally.keyed_px, 1000U);
    EXPECT_EQ(tally.missed_px, 0U);
}

}  // namespace
}  // namespace fitgate::testing
