#include "qa/shells/segment.h"

#include "qa/generate/generator.h"
#include "qa/io/asset_file.h"
#include "qa/model/error.h"
#include "qa/motion/skinning.h"
#include "tests/support/harness.h"

namespace fitgate::testing {
namespace {

using FaceAtRest = std::array<std::array<float, 3>, 3>;

std::multiset<FaceAtRest> faces_at_rest(const Character& character,
                                        const std::function<bool(const std::string&)>& counts) {
    std::multiset<FaceAtRest> faces;
    for (const Part& part : character.parts) {
        const std::vector<Vec3> rest_m = skin_mesh(part.mesh, rest_posture(character.skeleton));
        for (std::size_t i = 0; counts(part.name) && i < part.mesh.triangles.size(); ++i) {
            FaceAtRest face;
            for (int corner = 0; corner < 3; ++corner)
                std::copy_n(rest_m[part.mesh.triangles[i][corner]].data(), 3, face[corner].begin());
            faces.insert(face);
        }
    }
    return faces;
}

void expect_sound_segments(const Character& body) {
    const Character segmented = segments::segment_body(body);
    ASSERT_EQ(segmented.parts.size(), 18U);
    const auto of = [&](const std::string& segment) {
        return faces_at_rest(segmented, [&](const std::string& name) { return name == "seg_" + segment; });
    };
    std::multiset<FaceAtRest> drawn =
        faces_at_rest(segmented, [](const std::string& name) { return name != "seg_torso_upper"; });
    for (const std::string side : {"_l", "_r"}) {
        std::vector<FaceAtRest> shared;
        std::ranges::set_intersection(of("foot" + side), of("leg_lower" + side), std::back_inserter(shared));
        EXPECT_GE(shared.size(), 16U);
        EXPECT_LT(shared.size(), of("leg_lower" + side).size() / 2);
        for (const FaceAtRest& face : shared) drawn.erase(drawn.find(face));
    }
    EXPECT_TRUE(drawn == faces_at_rest(body, [](const std::string&) { return true; }));
    EXPECT_TRUE(std::ranges::includes(of("torso"), of("torso_upper")));
    EXPECT_LT(of("torso_upper").size(), of("torso").size());
    for (const FaceAtRest& face : of("arm_lower_l")) EXPECT_GT(face[0][0], 0.2F);
    for (const FaceAtRest& face : of("leg_upper_r")) EXPECT_LE(face[0][0] + face[1][0] + face[2][0], 1e-4F);
}

}  // namespace

TEST(Segment, KeepsEveryFaceOnceButForTheAnklesAndTheSecondTorso) {
    expect_sound_segments(build_character({}));
    expect_sound_segments(build_character({.age = Age::child, .build = 1.4}));
}

TEST(Segment, CutsTheRealBodiesInEitherFormat) {
    SKIP_WITHOUT_CORPUS();
    for (const char* file : {"bodies/Superhero_Male_FullBody.gltf", "bodies/Superhero_Female_FullBody.fbx"})
        expect_sound_segments(read_asset(corpus_file(file)).character);
}

TEST(Segment, KnowsAnotherRigsNamesAndRefusesThoseThatSayNothing) {
    Character body = build_character({});
    const std::size_t forearm_faces = segments::segment_body(body).parts[8].mesh.triangles.size();
    const auto rename = [&](const char* from, const char* to) {
        body.skeleton.bones[find_bone(body.skeleton, from)].name = to;
    };
    rename("upperarm_l", "mixamorig:LeftArm");
    rename("lowerarm_l", "mixamorig:LeftForeArm");
    rename("thigh_l", "mixamorig:LeftUpLeg");
    rename("calf_l", "mixamorig:LeftLeg");
    EXPECT_EQ(segments::segment_body(body).parts[8].mesh.triangles.size(), forearm_faces);
    rename("hand_r", "Bone.017");
    EXPECT_THAT([&] { segments::segment_body(body); },
                ::testing::ThrowsMessage<InputError>(::testing::HasSubstr("hand_r")));
}

}  // namespace fitgate::testing
