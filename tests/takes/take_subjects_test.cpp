#include "qa/io/installation.h"
#include "qa/io/rig_family_file.h"
#include "tests/support/harness.h"
#include "tests/support/takes.h"

namespace fitgate::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class TakeSuite : public ::testing::Test {
protected:
    TakeSuite() {
        for (const std::string name : {"mixamo", "bstyle"}) {
            folder.write("takes/" + name + ".bvh", read_file(fixtures_folder() / "takes" / (name + ".bvh")));
        }
        folder.write("rigs/mixamo.json", encode_rig_family(shipped_family("mixamo")));
        folder.write("suite.json",
                     R"({"subjects": [{"kind": "takes", "takes": "takes/*.bvh", "known": "known", "rigs": "rigs"}]})");
    }

    void make_known_good() const {
        for (const std::string name : {"mixamo", "bstyle"}) {
            run_fitgate({"retarget", "--src", folder / ("takes/" + name + ".bvh"), "--out",
                         folder / ("known/" + name + ".glb")});
        }
    }

    Outcome run() const {
        return run_fitgate({"run", folder / "suite.json", "--out", folder / "out", "--cache", folder / "cache"});
    }

    ScratchFolder folder;
};

TEST_F(TakeSuite, SwappingTwoLinesOfAMapTurnsItRedAndNamesThoseBones) {
    make_known_good();
    ASSERT_EQ(run().exit_code, 0);
    RigFamily family = shipped_family("mixamo");
    for (auto& [from, to] : family.bone_map)
        to = to == "index_02_l" ? "ring_02_l" : to == "ring_02_l" ? "index_02_l" : to;
    folder.write("rigs/mixamo.json", encode_rig_family(family));
    const Outcome outcome = run();
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_THAT(outcome.out, HasSubstr("LeftHandRing2, index_02_l"));
    EXPECT_THAT(outcome.out, HasSubstr("LeftHandIndex2, ring_02_l"));
    EXPECT_THAT(outcome.out, Not(::testing::AnyOf(HasSubstr("index_03_l"), HasSubstr("bstyle"))));

    folder.write("rigs/mixamo.json", encode_rig_family(shipped_family("mixamo")));
    EXPECT_EQ(run().exit_code, 0);
}

TEST_F(TakeSuite, ATakeWithoutAKnownGoodClipIsAnErrorThatSaysHowToMakeOne) {
    const Outcome outcome = run();
    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_THAT(outcome.err, HasSubstr("fitgate retarget --src"));
    make_known_good();
    EXPECT_EQ(run().exit_code, 0);
}

TEST_F(TakeSuite, NoTwoTakesShareAKnownGoodClip) {
    std::filesystem::rename(folder / "takes/mixamo.bvh", folder / "takes/歩く.bvh");
    std::filesystem::rename(folder / "takes/bstyle.bvh", folder / "takes/走る.bvh");
    EXPECT_THAT(run().err, ::testing::AllOf(HasSubstr("歩く.glb"), HasSubstr("走る.glb")));
    std::filesystem::rename(folder / "takes/歩く.bvh", folder / "takes/a b.bvh");
    std::filesystem::rename(folder / "takes/走る.bvh", folder / "takes/a_b.bvh");
    EXPECT_THAT(run().err, HasSubstr("would share its known-good clip, a_b.glb"));
}

TEST_F(TakeSuite, TheShippedTakesMatchTheirKnownGoodClips) {
    const Outcome outcome = run_fitgate({"run", "--filter", "take-*", "--no-cache", "--out", folder / "out"});
    EXPECT_EQ(outcome.exit_code, 0) << outcome.out << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr("8 pass"));
}

}  // namespace
}  // namespace fitgate::testing
