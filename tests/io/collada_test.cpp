#include "qa/exam/playlist.h"
#include "qa/model/error.h"
#include "tests/support/collada_text.h"
#include "tests/support/harness.h"

namespace fitgate::testing {
namespace {

TEST(Collada, IsSkinnedAndPlayedInMetresWithYUp) {
    const ScratchFolder folder;
    const Asset asset = read_clip_file(folder.write("rise.dae", collada_text())).asset;
    const Character& character = asset.character;
    EXPECT_EQ(joint_names(character.skeleton), std::vector<std::string>{"elbow"});
    const Posture halfway = sample_posture(character.skeleton, asset.clips.at(0), 0.5F);
    EXPECT_LT((skin_mesh(character.parts.at(0).mesh, halfway)[0] - Vec3(1, 1, 0)).norm(), 1e-5);
}

TEST(Collada, CurvedKeysAreRefusedWithTheAdviceToBake) {
    const ScratchFolder folder;
    EXPECT_THAT([&] { read_clip_file(folder.write("rise.dae", collada_text("BEZIER"))); },
                ::testing::ThrowsMessage<InputError>(::testing::HasSubstr("bake")));
}

}  // namespace
}  // namespace fitgate::testing
