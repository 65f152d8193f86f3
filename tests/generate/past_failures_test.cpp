// Faults that a generator of this kind has shipped. Each is planted in a generated character, which is its sound twin.

#include "qa/exam/exam.h"
#include "qa/generate/generator.h"
#include "qa/io/asset_file.h"
#include "qa/io/glb_writer.h"
#include "qa/model/canonical_rig.h"
#include "qa/motion/builtin_clips.h"
#include "qa/motion/sampling.h"
#include "qa/outfit/assemble.h"
#include "tests/generate/cast.h"
#include "tests/support/harness.h"

namespace fitgate::testing {
namespace {

using ::testing::Contains;
using ::testing::IsEmpty;

Playback builtin_walk_on(const Character& character) {
    const Clip& walk = builtin_clips()[1];
    return {bind_clip(walk, canonical_skeleton(), character.skeleton, Proportions::from_body), frame_times(walk, 4)};
}

/// Each failure as "code inner outer bone".
std::vector<std::string> named_failures(const Character& character, const std::vector<std::string>& gates,
                                        const Playback& playback = rest_playback()) {
    std::vector<std::string> failures;
    bool was_examined = false;
    for (const CaseResult& result :
         Exam(dress({character}), {registry().gates.select(gates, "test")}).run({&playback, 1})) {
        EXPECT_NE(result.status, Status::error) << result.reason;
        was_examined |= result.status != Status::skipped;
        for (const Finding& finding : result.findings) {
            if (finding.severity != Severity::fail) continue;
            failures.push_back(finding.code + " " + finding.inner + " " + finding.outer + " " + finding.bone);
        }
    }
    EXPECT_TRUE(was_examined);
    return failures;
}

Box bounds_of_mesh(const Mesh& mesh) {
    Box bounds;
    for (const Vec3& position : mesh.positions) bounds.extend(position);
    return bounds;
}

/// Ties the vertices between two heights to one bone.
void stiffen(Character& character, std::string_view part, std::string_view bone_name, float low_m, float high_m) {
    Mesh& mesh = generated_part(character, part).mesh;
    const BoneIndex bone = find_bone(character.skeleton, bone_name);
    const auto joint =
        static_cast<std::uint32_t>(std::ranges::find(mesh.joints, bone, &Joint::bone) - mesh.joints.begin());
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        if (mesh.positions[vertex].y() < low_m || mesh.positions[vertex].y() > high_m) continue;
        for (std::uint32_t i = mesh.influence_starts[vertex]; i < mesh.influence_starts[vertex + 1]; ++i) {
            mesh.influences[i].joint = joint;
        }
    }
}

/// Swaps the cap for a liner that ends exactly where the scalp's culling does, and is `scale` times as tall.
Character with_hat_liner(Age age, float scale) {
    Character character = build_character({.age = age, .wear = {{"hat", {"cap"}}}});
    Part& liner = generated_part(character, "cap");
    liner.name = "liner";
    liner.mesh = generated_part(character, "skin.under-cap").mesh;
    const std::vector<Vec3>& drawn = generated_part(character, "skin.head").mesh.positions;
    const Box bounds = bounds_of_mesh(liner.mesh);
    const Vec3 base(0, bounds.min().y(), bounds.center().z());
    for (Vec3& position : liner.mesh.positions) {
        if (std::ranges::find(drawn, position) == drawn.end()) position += 0.006F * (position - base).normalized();
        position.y() = bounds.max().y() + scale * (position.y() - bounds.max().y());
    }
    return character;
}

TEST(PastFailure, LayerFindsAWaistbandThroughTheShirt) {
    Character character = build_character(wearing({{"legs", {"trousers"}}, {"top", {"t-shirt"}}}));
    EXPECT_THAT(named_failures(character, {"layer"}), IsEmpty());
    for (Vec3& position : generated_part(character, "trousers").mesh.positions) {
        if (position.y() > 1.02F) position += 0.03F * Vec3(position.x(), 0, position.z() + 0.03F).normalized();
    }
    EXPECT_THAT(named_failures(character, {"layer"}),
                Contains(::testing::MatchesRegex("layer.* trousers t-shirt (spine_01|pelvis)")));
}

TEST(PastFailure, FitFindsAHelmetLikeABucket) {
    Character character = build_character(wearing({{"hat", {"helmet"}}, {"hair", {"bob"}}}));
    EXPECT_THAT(named_failures(character, {"fit"}), IsEmpty());
    Mesh& helmet = generated_part(character, "helmet").mesh;
    const Vec3 centre = bounds_of_mesh(helmet).center();
    // Out to 23 mm, as though the hair were still there.
    for (Vec3& position : helmet.positions) position += 0.011F * (position - centre).normalized();
    EXPECT_THAT(named_failures(character, {"fit"}), Contains(::testing::MatchesRegex("fit.too-loose .* helmet Head")));
}

TEST(PastFailure, FitAndPokeFindTheBackOfTheHeadThroughAHelmet) {
    Character character = build_character(wearing({{"hat", {"helmet"}}}));
    generated_part(character, "skin.under-helmet").declared.culled = false;
    generated_part(character, "helmet").declared.covers.clear();
    EXPECT_THAT(named_failures(character, {"fit", "poke"}), IsEmpty());
    Mesh& helmet = generated_part(character, "helmet").mesh;
    const Vec3 centre = bounds_of_mesh(helmet).center();
    for (Vec3& position : helmet.positions) {
        if (position.y() > 1.71F && position.z() < centre.z())
            position.z() = centre.z() + 0.7F * (position.z() - centre.z());
    }
    EXPECT_THAT(named_failures(character, {"fit"}), Contains("fit.cloth-behind skin.under-helmet helmet Head"));
    EXPECT_THAT(named_failures(character, {"poke"}), Contains("poke.skin-through-cloth skin.under-helmet helmet Head"));
}

TEST(PastFailure, CullFindsAHatLinerThatIsShortOnTheElderOnly) {
    // An elder has the adult's head, so a liner that is scaled by stature is about 3% short from ear to ear.
    EXPECT_THAT(named_failures(with_hat_liner(Age::adult, 1), {"cull"}), IsEmpty());
    EXPECT_THAT(named_failures(with_hat_liner(Age::elder, 1), {"cull"}), IsEmpty());
    EXPECT_THAT(named_failures(with_hat_liner(Age::elder, 1.64F / 1.76F), {"cull"}),
                Contains(::testing::MatchesRegex("cull.* skin.under-cap liner Head")));
}

TEST(PastFailure, PoseFindsARigidBibGrindingOnTheShirt) {
    Character character = build_character(wearing({{"legs", {"dungarees"}}, {"top", {"t-shirt"}}}));
    const Playback walk = builtin_walk_on(character);
    EXPECT_THAT(named_failures(character, {"pose"}, walk), IsEmpty());
    stiffen(character, "dungarees", "spine_03", 1.05, 2);
    EXPECT_THAT(named_failures(character, {"fit", "layer"}), IsEmpty());
    EXPECT_THAT(named_failures(character, {"pose"}, walk),
                Contains(::testing::MatchesRegex("pose.* t-shirt dungarees spine_0.")));
}

TEST(PastFailure, PoseFindsATrouserLegThroughALongCoat) {
    Character character = build_character(wearing({{"legs", {"trousers"}}, {"coat", {"coat", {{"style", "trench"}}}}}));
    const Playback walk = builtin_walk_on(character);
    EXPECT_THAT(named_failures(character, {"pose"}, walk), IsEmpty());
    stiffen(character, "coat", "pelvis", 0, 0.95);
    EXPECT_THAT(named_failures(character, {"fit", "layer"}), IsEmpty());
    EXPECT_THAT(named_failures(character, {"pose"}, walk),
                Contains(::testing::MatchesRegex("pose.* trousers coat thigh_.")));
}

TEST(Cast, PassesAtRestInASampleOfMembersAndBodies) {
    std::size_t body = 0;
    for (std::size_t index = 0; index < cast_configs().size(); index += 6) {
        const Config& member = cast_configs()[index];
        body = (body + 7) % 64;
        const Character character = build_character(on_every_body(member)[body]);
        EXPECT_THAT(named_failures(character, {"poke", "fit", "layer", "seam"}), IsEmpty())
            << member.name << " " << body;
    }
}

TEST(GeneratedGlb, GetsTheSameVerdictsAsItsConfig) {
    Character built = build_character(read_config("fixtures/cast/detective.json"));
    stiffen(built, "coat", "pelvis", 0, 0.95);
    const ScratchFolder folder;
    std::vector<Asset> files{read_asset(folder.write("x.glb", encode_glb(built)))};
    const Character loaded = assemble_outfit(files, {}).character;
    const std::vector<std::string> gates{"poke", "pose", "seam"};
    const std::vector<std::string> failures = named_failures(built, gates, builtin_walk_on(built));
    EXPECT_THAT(failures, ::testing::Not(IsEmpty()));
    EXPECT_EQ(named_failures(loaded, gates, builtin_walk_on(loaded)), failures);
}

}  // namespace
}  // namespace fitgate::testing
