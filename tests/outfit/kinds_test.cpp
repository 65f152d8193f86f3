#include "qa/outfit/kinds.h"

#include "qa/io/glb_writer.h"
#include "qa/outfit/assemble.h"
#include "tests/support/mannequin.h"
#include "tests/support/mesh_edit.h"

namespace fitgate::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

Part renamed(Part part, const std::string& name) {
    part.name = part.mesh_name = part.mesh.materials[0].name = name;
    return part;
}

/// A shirt, eyes, hair, the body and a hat, with names that say nothing.
std::vector<Part> nameless_parts() {
    const Vec3 skull(0, skull_height_m, 0);
    return {trunk_wear("Object.001", 0.15F),
            turned_part("Object.002", {dome(skull + Vec3(0.035F, 0.01F, 0.083F), 0.014F)}),
            turned_part("Object.003", {dome(skull, 0.106F, 95)}), renamed(whole_body(), "Object.004"),
            turned_part("Object.005", {dome(skull, 0.116F, 80)})};
}

std::vector<std::string> kinds_of(std::vector<Part> parts, const Selection& selection = {}, bool keeps_bones = true) {
    Asset asset;
    asset.file = "figure.glb";
    asset.character = mannequin(std::move(parts));
    for (Part& part : asset.character.parts) part.file = asset.file;
    for (BoneIndex bone = 0; !keeps_bones && bone < asset.character.skeleton.size(); ++bone)
        asset.character.skeleton.bones[bone].name = "骨" + std::to_string(bone);
    std::vector<std::string> kinds;
    for (const Part& part : assemble_outfit({&asset, 1}, selection).character.parts)
        kinds.emplace_back(to_string(kind_of(part)));
    return kinds;
}

TEST(Kinds, AreWorkedOutWithoutNames) {
    EXPECT_THAT(kinds_of(nameless_parts()), ElementsAre("cloth", "feature", "hair", "skin", "cloth"));
    EXPECT_THAT(kinds_of(nameless_parts(), {}, false), ElementsAre("cloth", "feature", "hair", "skin", "cloth"));
}

TEST(Kinds, OneMeshIsSplitWhereItsMaterialsDiffer) {
    Part merged = renamed(whole_body(), "Material.001");
    merge_into(merged.mesh, trunk_wear("Material.002", 0.15F).mesh);
    EXPECT_THAT(kinds_of({merged}), ElementsAre("cloth", "skin"));
}

TEST(Kinds, HandsOfTheFacesColourAreSkinAndOthersAreGloves) {
    const Vec3 tan(0.6F, 0.4F, 0.3F);
    const auto with_hands = [&](const Vec3& colour) {
        return kinds_of({coloured(turned_part("a", {neck_and_head(1.48F)}), tan), trunk_wear("b", 0.15F, 0.9F, 1.5F),
                         coloured(turned_part("c", {bare_arm(1, 0.6F), bare_arm(-1, 0.6F)}), colour)});
    };
    EXPECT_THAT(with_hands(0.9F * tan), ElementsAre("skin", "cloth", "skin"));
    EXPECT_THAT(with_hands(Vec3(0.05F, 0.1F, 0.5F)), ElementsAre("skin", "cloth", "cloth"));
}

TEST(Kinds, ASuitCalledBodyIsStillOverTheSkin) {
    EXPECT_THAT(kinds_of({trunk_wear("Body", 0.15F), renamed(whole_body(), "Object")}), ElementsAre("cloth", "skin"));
}

TEST(Kinds, TheLastRoleThatMatchesWins) {
    const Selection selection{.roles = {{"*.003", Kind::gear}, {"*.005", Kind::gear}, {"*5", Kind::hair}}};
    EXPECT_THAT(kinds_of(nameless_parts(), selection), ElementsAre("cloth", "feature", "gear", "skin", "hair"));
}

TEST(Kinds, ARoleThatIsMistypedOrMatchesNothingIsRefused) {
    EXPECT_THAT(check_figure(nameless_parts(), {"--role", "Object.001=shirt"}).outcome.err,
                HasSubstr("skin, feature, hair, cloth"));
    const Outcome unmatched = check_figure(nameless_parts(), {"--role", "Cape=cloth"}).outcome;
    EXPECT_EQ(unmatched.exit_code, 2);
    EXPECT_THAT(unmatched.err, HasSubstr("Cape"));
}

TEST(Kinds, InspectAndTheReportSayWhatWasConcluded) {
    const ScratchFolder folder;
    const std::string file = folder.write("figure.glb", encode_glb(mannequin(nameless_parts())));
    EXPECT_THAT(run_fitgate({"inspect", file}).out, ::testing::ContainsRegex("Object.003[^\n]*\n  taken for hair"));
    ASSERT_EQ(run_fitgate({"check", file, "--no-images", "--out", folder / "out"}).exit_code, 0);
    EXPECT_THAT(read_file(folder / "out/report.md"),
                ::testing::ContainsRegex("hair[^\n]*Object.003|Object.003[^\n]*hair"));
}

TEST(Kinds, LayersSayWhichGarmentIsMeantToBeOutside) {
    const std::vector<Part> parts{whole_body(), trunk_wear("vest", 0.157F), trunk_wear("coat", 0.147F)};
    EXPECT_THAT(check_figure(parts).failures, IsEmpty());
    EXPECT_THAT(check_figure(parts, {"--layers", "coat,vest"}).failures, IsEmpty());
    EXPECT_THAT(check_figure(parts, {"--layers", "vest,coat"}).failures,
                ::testing::Contains("poke.cloth-through-cloth"));
}

}  // namespace
}  // namespace fitgate::testing
