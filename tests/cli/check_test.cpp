#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "qa/io/glb_writer.h"
#include "qa/io/image_file.h"
#include "tests/support/harness.h"
#include "tests/support/limbs.h"

namespace fitgate::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class CheckCommand : public ::testing::Test {
protected:
    std::string save(const std::string& name, const Character& character, const std::vector<Clip>& clips = {}) const {
        return folder.write(name, encode_glb(character, clips));
    }
    std::string save(const std::string& name, const Part& part) const { return save(name, limb_character({part})); }

    Outcome check(std::vector<std::string> words) const {
        words.insert(words.begin(), {"check", "--out", folder / "out"});
        return run_fitgate(words);
    }

    std::string output(const std::string& name) const { return read_file(folder / ("out/" + name)); }
    nlohmann::json cases() const { return nlohmann::json::parse(output("results.json"))["cases"]; }

    void expect_rejected(const std::vector<std::string>& words, const std::string& file,
                         const std::string& cause) const {
        const Outcome outcome = check(words);
        EXPECT_EQ(outcome.exit_code, 2) << cause;
        EXPECT_THAT(outcome.err, AllOf(HasSubstr(file), HasSubstr(cause)));
    }

    ScratchFolder folder;
    std::string body = save("body.glb", arm_part());
    std::string lumpy = save("lumpy.glb", arm_part(with_lump(arm_radius_m, 0.02F)));
    std::string sleeve = save("sleeve.glb", sleeve_part());
    std::string bend = save("bend.glb", limb_character({}), {elbow_bend(45)});
};

TEST_F(CheckCommand, PassesASoundOutfitOnEveryGate) {
    EXPECT_EQ(check({"--clips", bend, body, sleeve}).exit_code, 0);
    for (const nlohmann::json& result : cases())
        EXPECT_THAT(result["status"].get<std::string>(), ::testing::AnyOf("pass", "skipped")) << result;
    EXPECT_THAT(output("results.json"), HasSubstr("\"body+sleeve/Bend/poke\""));
}

TEST_F(CheckCommand, ShowsAFaultOnceWithAMarkedPictureHoweverManyGatesSeeIt) {
    const Outcome outcome = check({lumpy, sleeve, "--clips", bend, "--max-images", "1"});
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_THAT(output("report.md"), AllOf(HasSubstr("FAIL: 1 fault, 0 warnings"), HasSubstr("chromakey.clip-through"),
                                           HasSubstr("fitgate check")));
    const std::string image = folder / ("out/" + cases()[0]["findings"][0]["image"].get<std::string>());
    const Image picture = read_image(image);
    const Rgba close_up_centre = picture.at(700, 260);
    EXPECT_TRUE(close_up_centre.r > 180 && close_up_centre.g < 60);

    EXPECT_EQ(check({body, sleeve}).exit_code, 0);
    EXPECT_FALSE(std::filesystem::exists(image));
}

TEST_F(CheckCommand, WritesTheSameBytesAtAnyThreadCount) {
    const std::string stiff =
        save("stiff.glb", tube_part("sleeve", {.radius = constant_radius(0.06F), .only_bone = "upper"}));
    ASSERT_EQ(check({lumpy, stiff, "--clips", bend, "--no-images", "--jobs", "1"}).exit_code, 1);
    const std::string alone = output("results.json");
    ASSERT_EQ(check({lumpy, stiff, "--clips", bend, "--no-images", "--jobs", "3"}).exit_code, 1);
    EXPECT_EQ(output("results.json"), alone);
    EXPECT_THAT(alone, ::testing::Not(HasSubstr(folder / "")));
}

TEST_F(CheckCommand, KeepsHostileNamesAsText) {
    const std::string hostile =
        save("it's; x.glb", tube_part("<img src=x> & [a](b) | `c`\n# d", {constant_radius(0.06F)}));
    ASSERT_EQ(check({lumpy, hostile, "--gates", "poke", "--no-images"}).exit_code, 1);
    EXPECT_THAT(output("report.md"),
                AllOf(HasSubstr(R"(\<img src=x\> \& \[a\](b) \| \`c\` \# d)"), HasSubstr(R"(it'\''s; x.glb')")));
    pugi::xml_document junit;
    ASSERT_TRUE(junit.load_string(output("junit.xml").c_str()));
    EXPECT_THAT(junit.select_node("//failure").node().text().as_string(), HasSubstr("<img src=x> &"));
}

TEST_F(CheckCommand, TellsApartFilesAndPartsOfOneName) {
    const std::string coat = save("coat/thin.glb", sleeve_part(0.07F));
    ASSERT_EQ(check({body, save("shirt/thin.glb", sleeve_part()), coat, "--gates", "poke"}).exit_code, 0);
    EXPECT_THAT(output("results.json"),
                AllOf(HasSubstr("body+shirt~thin+coat~thin/rest/poke"), HasSubstr("\"coat~thin:sleeve\"")));
}

TEST_F(CheckCommand, UsesAGarmentsOwnBindPoseAndJointOrder) {
    Character bent = limb_character({sleeve_part()});
    Mesh& mesh = bent.parts[0].mesh;
    bent.skeleton.bones[1].rest.rotation = Eigen::AngleAxisf(-0.8F, Vec3::UnitZ());
    const Posture posture = rest_posture(bent.skeleton);
    mesh.positions = skin_mesh(mesh, posture);
    for (Joint& joint : mesh.joints) joint.inverse_bind = posture.world[joint.bone].inverse();
    std::reverse(mesh.joints.begin(), mesh.joints.end());
    for (Influence& influence : mesh.influences) influence.joint = 3 - influence.joint;
    ASSERT_EQ(check({lumpy, save("a-pose.glb", bent), "--gates", "poke", "--no-images"}).exit_code, 1);
    EXPECT_NEAR(cases()[0]["metrics"]["max_depth_mm"], 10, 0.1);
}

TEST_F(CheckCommand, GuessesTheSkinOfADressedFileAndObeysGlobsAndLimits) {
    const std::string dressed =
        save("dressed.glb", limb_character({sleeve_part(), arm_part(with_lump(arm_radius_m, 0.02F))}));
    const Outcome guessed = check({dressed, "--no-images"});
    EXPECT_EQ(guessed.exit_code, 1);
    EXPECT_THAT(guessed.err, HasSubstr("Guessed that the skin is body"));
    EXPECT_EQ(
        check({dressed, "--body", "b?d*", "--gates", "poke", "--limit", "poke.depth_mm=12", "--no-images"}).exit_code,
        0);
    expect_rejected({dressed, "--exclude", "sleve"}, "dressed.glb", "nearest: \"sleeve\"");
    expect_rejected({dressed, "--exclude", "sleeve"}, "dressed.glb", "nothing to check");
    expect_rejected({dressed, "--gates", "poke", "--allow-through", "body"}, "dressed.glb", "nothing was examined");
}

TEST_F(CheckCommand, RefusesFilesThatCannotBeChecked) {
    expect_rejected({body, folder / "gone.glb"}, "gone.glb", "no such file");
    expect_rejected({body, folder.write("cut.glb", read_file(sleeve).substr(0, 3000))}, "cut.glb", "truncated");
    expect_rejected({body, folder.write("lfs.fbx", "version https://git-lfs.github.com/spec/v1\noid sha256:0\n")},
                    "lfs.fbx", "git lfs pull");

    Character foreign = limb_character({sleeve_part()});
    foreign.skeleton.bones[2].name = "lowerarm";
    expect_rejected({body, save("foreign.glb", foreign, {elbow_bend(10)})}, "foreign.glb", "nearest: \"lower\"");
    expect_rejected({body, sleeve, "--clips", folder / "foreign.glb"}, "foreign.glb", "moves none");
    expect_rejected({body, sleeve, "--clips", bend + "#Bent"}, "bend.glb", "nearest: \"Bend\"");

    Part huge = sleeve_part();
    for (Vec3& position : huge.mesh.positions) position *= 100;
    expect_rejected({body, save("huge.glb", huge)}, "huge.glb", "units");
    EXPECT_FALSE(std::filesystem::exists(folder / "out"));
}

TEST_F(CheckCommand, RefusesWrongOptionsAndReportsAFolderItCannotWrite) {
    expect_rejected({body, sleeve, "--gates", "pok"}, "--gates", "nearest: \"poke\"");
    expect_rejected({body, sleeve, "--limit", "poke.depth=1"}, "--limit", "poke.depth_mm");
    expect_rejected({body, sleeve, "--limit", "poke.depth_mm=nan"}, "--limit", "cannot be");
    expect_rejected({body, sleeve, "--fps", "0"}, "--fps", "keys");
    EXPECT_EQ(run_fitgate({"check", body, sleeve, "--out", body + "/out"}).exit_code, 3);
}

TEST_F(CheckCommand, ReadsThePosedObjThatPoseWrites) {
    ASSERT_EQ(
        run_fitgate({"pose", lumpy, sleeve, "--clips", bend, "--time", "0.1", "-o", folder / "posed.obj"}).exit_code,
        0);
    ASSERT_EQ(check({folder / "posed.obj", "--body", "body", "--gates", "poke", "--no-images"}).exit_code, 1);
    EXPECT_NEAR(cases()[0]["metrics"]["max_depth_mm"], 10, 0.1);
    const nlohmann::json described =
        nlohmann::json::parse(run_fitgate({"inspect", folder / "posed.obj", "--json"}).out);
    EXPECT_NEAR(described["parts"][0]["max_m"][1],
                arm_height_m + 0.4 * std::sin(radians(27)) + 0.05 * std::cos(radians(27)), 1e-3);
}

TEST_F(CheckCommand, NoOutputReplacesAnInputOrItsClips) {
    const std::string odd = folder.write("take#2.glb", read_file(bend));
    const std::vector<std::vector<std::string>> commands{
        {"pose", body, "--clips", odd + "#Bend", "-o", odd},
        {"pose", body, sleeve, "-o", sleeve},
        {"armor", "dress", body, "--suit", "plain", "-o", body},
        {"armor", "dress", body, "--suit", "plain", "--clips", odd, "-o", odd},
        {"build", "fixtures/cast/ranger.json", "--clips", odd + "#Bend", "--out", odd},
    };
    for (const std::vector<std::string>& words : commands) {
        const std::string before = read_file(words.back());
        const Outcome outcome = run_fitgate(words);
        EXPECT_EQ(outcome.exit_code, 2) << words[0];
        EXPECT_THAT(outcome.err, HasSubstr("would replace this input"));
        EXPECT_TRUE(read_file(words.back()) == before) << words[0];
    }
}

TEST_F(CheckCommand, FindsTheSameInFbxAndGltfCopiesInAnyMix) {
    SKIP_WITHOUT_CORPUS();
    const auto worst_in = [&](const std::string& body_format, const std::string& legs_format) {
        check({corpus_file("bodies/Superhero_Male_FullBody." + body_format),
               corpus_file("outfits/Male_Ranger_Legs." + legs_format), "--clips", corpus_file("clips/Sprint_Loop.glb"),
               "--gates", "poke", "--no-images"});
        return cases()[1]["findings"][0];
    };
    const nlohmann::json expected = worst_in("gltf", "gltf");
    for (const auto& [body_format, legs_format] :
         {std::pair("fbx", "fbx"), std::pair("gltf", "fbx"), std::pair("fbx", "gltf")}) {
        const nlohmann::json found = worst_in(body_format, legs_format);
        EXPECT_EQ(found["bone"], expected["bone"]);
        EXPECT_NEAR(found["depth_mm"], expected["depth_mm"], 0.5);
        EXPECT_NEAR(found["position_m"][2], expected["position_m"][2], 0.01);
    }
}

TEST_F(CheckCommand, PassesRealShellsInTheWalkAndFindsTheirPlantedDent) {
    SKIP_WITHOUT_CORPUS();
    const auto wearing = [&](const std::string& shirt) {
        return check({corpus_file("bodies/Superhero_Male_FullBody.gltf"), corpus_file("shells/trousers.glb"),
                      corpus_file(shirt), "--clips", corpus_file("clips/Walk_Loop.glb"), "--no-images"});
    };
    EXPECT_THAT(wearing("shells/shirt.glb").out, HasSubstr("PASS: 0 faults, 0 warnings"));
    EXPECT_THAT(wearing("shells/shirt_dented.glb").out, HasSubstr("FAIL: 1 fault,"));
}

}  // namespace
}  // namespace fitgate::testing
