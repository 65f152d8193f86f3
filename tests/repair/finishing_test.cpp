// What `fix` promises beyond a repair: masks, locks, a morph target, suites, and never making things worse.
#include <random>

#include "qa/io/asset_file.h"
#include "qa/io/image_file.h"
#include "tests/repair/repair_commands.h"
#include "tests/suite/studio.h"
#include "tests/support/gltf_edit.h"
#include "tests/support/schemas.h"

namespace fitgate::testing {
namespace {

using ::testing::HasSubstr;

/// Closed on the arm at both ends, so that nobody sees in.
Part cuffed_tube(const std::string& name, float from_m, float to_m, float radius_m = 0.06F) {
    const Radius cuffed = [=](float x_m, float) {
        return x_m > from_m + 0.005F && x_m < to_m - 0.005F ? radius_m : 0.049F;
    };
    return tube_part(name, {cuffed, from_m, to_m, static_cast<int>(std::lround(100 * (to_m - from_m))) + 1});
}

Mesh mesh_in(const std::string& file) {
    return read_asset(file).character.parts[0].mesh;
}

std::set<std::string> failures_in(const std::string& results_file) {
    std::set<std::string> kinds;
    const nlohmann::json results = nlohmann::json::parse(read_file(results_file));
    for (const auto& one : results["cases"]) {
        for (const auto& finding : one["findings"]) {
            const std::string code = finding["code"];
            const bool is_patch =
                finding.contains("footprint") && !code.starts_with("cull") && !code.starts_with("seam");
            const std::set<std::string> parts{finding["inner"], finding["outer"]};
            if (finding["severity"] == "fail") kinds.insert((is_patch ? "patch" : code) + nlohmann::json(parts).dump());
        }
    }
    return kinds;
}

TEST_F(RepairCommands, FixIsNeverWorseAndFixingTwiceChangesNothing) {
    std::mt19937 random(19);
    const auto between = [&](float low, float high) {
        return std::lerp(low, high, static_cast<float>(random() % 1000) / 1000);
    };
    std::map<int, int> by_exit_code;
    for (int trial = 0; trial < 8; ++trial) {
        const float lump_m = between(0, 0.04F);
        const float inner_m = between(0.047F, 0.06F);
        std::vector<std::string> files{
            save("a.glb", arm_part(with_lump(arm_radius_m, lump_m, between(0.06F, 0.5F)), 36, 16)),
            save("b.glb", tube_part("shirt", {constant_radius(inner_m), 0.05F, 0.45F, 21, 16, false,
                                              trial % 3 == 0 ? "upper" : ""})),
            save("c.glb",
                 tube_part("coat", {with_lump(inner_m + 0.006F, -between(0, 0.015F), 0.36F), 0.25F, 0.55F, 16, 16}))};
        // Every other repair is starved, so that some cannot succeed.
        const std::vector<std::string> flags{"--clips",
                                             save("k.glb", limb_character({}), {elbow_bend(between(10, 70))}),
                                             "--fps",
                                             "12",
                                             "--no-images",
                                             "--max-push",
                                             trial % 2 == 0 ? "80" : "4",
                                             "--only",
                                             trial % 2 == 0 ? "hide,weights,push" : "weights,push"};
        const auto fix_into = [&](const std::string& out) {
            std::vector<std::string> words{"fix", "--out", folder / out};
            words.insert(words.end(), files.begin(), files.end());
            words.insert(words.end(), flags.begin(), flags.end());
            for (std::string& file : files) file = folder / (Path(out) / Path(file).filename()).string();
            return run_fitgate(words).exit_code;
        };
        const int exit_code = fix_into("out");
        ++by_exit_code[exit_code];
        EXPECT_THAT(failures_in(written("after/results.json")),
                    ::testing::IsSubsetOf(failures_in(written("before/results.json"))))
            << trial;
        EXPECT_LE(report()["after"]["poke_area_mm2"], report()["before"]["poke_area_mm2"]) << trial;
        // What passes needs no record to be left alone.
        if (exit_code == 0) std::filesystem::remove(written("fix.json"));
        const std::vector<std::string> once = files;
        EXPECT_EQ(fix_into("again"), exit_code) << trial;
        for (std::size_t i = 0; i < files.size(); ++i) EXPECT_TRUE(read_file(files[i]) == read_file(once[i])) << trial;
    }
    EXPECT_GE(by_exit_code[0], 3);
    EXPECT_GE(by_exit_code[1], 1);
}

TEST_F(RepairCommands, FixGivesBackAnOutfitThatPasses) {
    const std::string body = save("body.glb", arm_part());
    EXPECT_EQ(run("fix", {body, sleeve, "--no-images"}).exit_code, 0);
    EXPECT_TRUE(read_file(written("body.glb")) == read_file(body) &&
                read_file(written("sleeve.glb")) == read_file(sleeve));
    EXPECT_EQ(report()["changed"], false);
}

TEST_F(RepairCommands, FixHidesWhereThatWillDoAndLeavesTheClothAsItWasMade) {
    const std::string cuffed = save("cuffed.glb", cuffed_tube("cuffed", 0.05F, 0.55F));
    const Radius muscular = [](float x_m, float) {
        return arm_radius_m + std::max(0.05F - 0.4F * std::abs(x_m - 0.3F), 0.0F);
    };
    EXPECT_EQ(run("fix", {save("strong.glb", arm_part(muscular)), cuffed, "--no-images"}).exit_code, 0);
    EXPECT_LT(report()["cloth"]["max_displacement_mm"], 5);
}

class TwoMasks : public RepairCommands {
protected:
    TwoMasks() {
        Part arm = arm_part(with_lump(arm_radius_m, 0.02F));
        for (const Vec3& point : arm.mesh.positions) arm.mesh.uvs.emplace_back(point.x(), 0.5F + 4 * point.z());
        const Outcome outcome =
            run("fix", {save("body.glb", arm), save("upper.glb", cuffed_tube("upper", 0.05F, 0.28F)),
                        save("lower.glb", cuffed_tube("lower", 0.34F, 0.55F)), "--clips", bend, "--no-images", "--only",
                        "hide"});
        EXPECT_EQ(outcome.exit_code, 0) << outcome.out << outcome.err;
    }

    std::string modular(const std::string& name) const { return written("modular/" + name); }

    /// How many of the body's triangles are culled with these on.
    int culled_under(std::vector<std::string> garments) const {
        for (std::string& garment : garments) garment = modular(garment.append(".glb"));
        garments.insert(garments.begin(), modular("body.glb"));
        garments.insert(garments.end(), {"--clips", bend, "--gates", "cull,seam"});
        EXPECT_EQ(check(garments), 0);
        const nlohmann::json part =
            nlohmann::json::parse(read_file(folder / "check/results.json"))["subjects"][0]["parts"].back();
        return part["role"] == "culled skin" ? part["triangles"].get<int>() : 0;
    }
};

TEST_F(TwoMasks, EachHideTheirOwnFacesAloneAndTogether) {
    const int upper = culled_under({"upper"});
    const int lower = culled_under({"lower"});
    EXPECT_GT(std::min(upper, lower), 500);
    EXPECT_EQ(culled_under({"upper", "lower"}), upper + lower);
    EXPECT_EQ(mesh_in(modular("body.glb")).triangles.size(),
              mesh_in(written("body.glb")).triangles.size() + upper + lower);

    const std::string text = read_file(modular("upper.mask.json"));
    EXPECT_EQ(schema_problems("mask", text), "");
    const Image image = read_image(modular(nlohmann::json::parse(text)["masks"][0]["hides"][0]["images"].front()));
    EXPECT_EQ(image.at(image.width * 22 / 100, image.height / 2).r, 0);
    EXPECT_EQ(image.at(image.width * 45 / 100, image.height / 2).r, 255);

    folder.write("out/modular/suite.json",
                 R"({"gates": "poke", "subjects": {"kind": "files", "body": "body.glb", "wear": "upper.glb"}})");
    const std::vector<std::string> words{"run",   modular("suite.json"), "--cache", folder / "cache", "--no-images",
                                         "--out", folder / "run"};
    EXPECT_EQ(run_fitgate(words).exit_code, 0);
    std::filesystem::remove(modular("upper.mask.json"));
    EXPECT_EQ(run_fitgate(words).exit_code, 1);
}

TEST_F(TwoMasks, AreRefusedOnceEitherMeshHasChangedAndAreKeptForAnotherBody) {
    const auto check_upper = [&](const std::string& body) {
        return run_fitgate({"check", body, modular("upper.glb"), "--no-images", "--out", folder / "check"});
    };
    const std::string thin = save("thin.glb", arm_part(constant_radius(0.0495F), 36));
    EXPECT_THAT(check_upper(thin).err, HasSubstr("upper has no mask for this body"));
    ASSERT_EQ(
        run_fitgate({"fix", thin, modular("upper.glb"), "--only", "hide", "--no-images", "--out", folder / "second"})
            .exit_code,
        0);
    EXPECT_EQ(nlohmann::json::parse(read_file(folder / "second/modular/upper.mask.json"))["masks"][0]["hides"].size(),
              2U);

    const Outcome edited_body = check_upper(save("edited/body.glb", arm_part()));
    EXPECT_EQ(edited_body.exit_code, 2);
    EXPECT_THAT(edited_body.err, AllOf(HasSubstr("upper.mask.json"), HasSubstr("the mask is stale: body has changed")));
    save("out/modular/upper.glb", cuffed_tube("upper", 0.05F, 0.2F));
    EXPECT_THAT(check_upper(modular("body.glb")).err, HasSubstr("the mask is stale: upper has changed"));
}

TEST_F(RepairCommands, FixHidesAnInnerGarmentUnderAnOuterOne) {
    const std::string shirt = save("shirt.glb", tube_part("shirt", {with_lump(0.055F, 0.02F, 0.2F), 0.02F, 0.6F, 59}));
    Part coat = tube_part(
        "coat", {[](float x_m, float) { return std::abs(x_m - 0.25F) < 0.145F ? 0.065F : 0.054F; }, 0.1F, 0.4F, 31});
    ASSERT_EQ(fix({save("body.glb", arm_part()), shirt, save("coat.glb", coat), "--only", "hide"}).exit_code, 0);
    EXPECT_THAT(read_file(written("modular/coat.mask.json")), HasSubstr(R"("mesh":"shirt")"));
    EXPECT_LT(mesh_in(written("shirt.glb")).triangles.size(), mesh_in(shirt).triangles.size());
    EXPECT_EQ(check({written("modular/body.glb"), written("modular/shirt.glb"), written("modular/coat.glb")}), 0);
}

TEST_F(RepairCommands, FixLeavesLockedVerticesAsTheyAre) {
    Part part = sleeve_part();
    Mesh& mesh = part.mesh;
    const auto is_trim = [](const Vec3& point) { return point.x() > 0.195F; };
    mesh.materials.push_back({"trim"});
    for (std::size_t face = 0; face < mesh.triangles.size(); ++face)
        mesh.triangle_materials[face] =
            std::ranges::all_of(corners_of(mesh.positions, mesh.triangles[face]), is_trim) ? 1 : 0;
    for (const Vec3& point : mesh.positions)
        mesh.colours.push_back(is_trim(point) ? Vec4(1, 0, 0, 1) : Vec4(0, 0, 1, 1));
    GltfEdit gltf(encode_glb(limb_character({part})));
    for (nlohmann::json& primitive : gltf.json["meshes"][0]["primitives"])
        primitive["attributes"]["_LOCK"] = primitive["attributes"]["COLOR_0"].get<int>();
    const std::string file = folder.write("trimmed.glb", gltf.glb());
    const std::vector<Vec3> before = mesh_in(file).positions;
    const auto moved_with = [&](std::vector<std::string> words) {
        words.insert(words.end(), {"--only", "push"});
        words.insert(words.begin(), {lumpy, file});
        EXPECT_EQ(fix(words).exit_code, 0);
        const std::vector<Vec3> after = mesh_in(written("trimmed.glb")).positions;
        int moved = 0;
        for (std::size_t i = 0; i < before.size(); ++i) moved += is_trim(before[i]) && after[i] != before[i] ? 1 : 0;
        return moved;
    };
    EXPECT_GT(moved_with({}), 0);
    for (const char* rule : {"material:tr*", "colour:#FF0000", "attribute:_LOCK"})
        EXPECT_EQ(moved_with({"--lock", rule}), 0) << rule;
    EXPECT_THAT(fix({lumpy, file, "--lock", "material:silk"}).err, HasSubstr("matches no vertex"));
    EXPECT_THAT(fix({lumpy, file, "--lock", "trim"}).err, HasSubstr("Write material:GLOB"));
}

TEST_F(RepairCommands, FixWritesThePushAsAMorphTarget) {
    ASSERT_EQ(fix({lumpy, sleeve, "--only", "push", "--as-morph"}).exit_code, 0);
    const Mesh mesh = mesh_in(written("sleeve.glb"));
    EXPECT_EQ(mesh.positions, mesh_in(sleeve).positions);
    ASSERT_EQ(mesh.morphs.size(), 1U);
    EXPECT_EQ(mesh.morphs[0].name, "fitgate_fit");
    EXPECT_EQ(check({lumpy, written("sleeve.glb")}), 0);
}

TEST(FixSuite, RepairsWhatFailsAndLeavesWhatIsKnown) {
    const Studio studio;
    studio.write_wool_vest(0.016F);
    studio.run();
    studio.accept("Quilted", {"--filter", "*short*"});
    const std::vector<std::string> words{
        "fix",   studio.folder / "suite.json", "--cache", studio.folder / "cache", "--no-images",
        "--out", studio.folder / "fixed"};
    const Outcome outcome = run_fitgate(words);
    EXPECT_EQ(outcome.exit_code, 0) << outcome.out << outcome.err;
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("1 of 4 subjects failed"), HasSubstr("| body+wool+long | 1 | 0 |")));
    EXPECT_TRUE(std::filesystem::exists(studio.folder / "fixed/body+wool+long/wool.glb"));

    studio.write_suite(R"("limits": {"poke.depth_mm": 20},)");
    EXPECT_THAT(run_fitgate(words).out, HasSubstr("0 of 4 subjects failed"));
    EXPECT_THAT(
        run_fitgate({"fix", studio.folder / "suite.json", "--clips", "builtin:rom", "--out", studio.folder / "fixed"})
            .err,
        HasSubstr("--clips cannot be used with it"));
}

}  // namespace
}  // namespace fitgate::testing
