// What a pull request is told of a change to one garment.
#include <sstream>

#include <nlohmann/json.hpp>

#include "qa/io/asset_file.h"
#include "tests/suite/studio.h"

namespace fitgate::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

void delete_faces(Mesh& mesh, const std::function<bool(const Vec3&)>& goes) {
    std::vector<std::uint32_t> kept;
    for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i) {
        if (!goes(centre_of(corners_of(mesh.positions, mesh.triangles[i])))) kept.push_back(i);
    }
    mesh = select_triangles(mesh, kept);
}

std::string opening_of(const std::string& summary) {
    return summary.substr(0, summary.find("<details>"));
}

std::ptrdiff_t words_in(const std::string& text) {
    std::istringstream words(text);
    return std::distance(std::istream_iterator<std::string>(words), {});
}

/// Each as "standing garment".
std::vector<std::string> news_in(const nlohmann::json& results) {
    std::vector<std::string> news;
    for (const auto& cause : results["causes"]) {
        const std::string standing = cause["standing"];
        if (standing != "known" && standing != "warning")
            news.push_back(standing + " " + cause["garment"].get<std::string>());
    }
    return news;
}

class Wardrobe : public ::testing::Test {
protected:
    void write(
        const std::string& garment, const std::function<void(Mesh&)>& edit = [](Mesh&) {}) const {
        Character character = read_asset(corpus_file("outfits/" + garment + ".gltf")).character;
        for (Part& part : character.parts) edit(part.mesh);
        studio.write_model("wardrobe/" + garment, character);
    }

    void accept_as_shipped(const std::vector<std::string>& garments) const {
        for (const std::string& garment : garments) write(garment);
        const nlohmann::json entry{{"kind", "files"},
                                   {"body", corpus_file("bodies/Superhero_Female_FullBody.gltf")},
                                   {"wear", "wardrobe/*.glb"}};
        studio.folder.write(
            "suite.json",
            nlohmann::json{
                {"clips", corpus_file("clips/Walk_Loop.glb")}, {"fps", 10}, {"raster_frames", 2}, {"subjects", entry}}
                .dump());
        ASSERT_EQ(studio.run().exit_code, 1);
        ASSERT_EQ(studio.accept("As shipped").exit_code, 0);
        ASSERT_EQ(studio.run().exit_code, 0);
    }

    Studio studio;
};

TEST_F(Wardrobe, IsRedForALostBootGreenForLooserTrousersAndRedOnceForAShrunkenJerkin) {
    SKIP_WITHOUT_CORPUS();
    ASSERT_NO_FATAL_FAILURE(accept_as_shipped({"Female_Peasant_Feet", "Female_Peasant_Legs", "Female_Ranger_Body"}));

    write("Female_Peasant_Feet",
          [](Mesh& mesh) { delete_faces(mesh, [](const Vec3& point) { return point.x() > 0; }); });
    const Outcome lost = studio.run();
    EXPECT_EQ(lost.exit_code, 1);
    EXPECT_THAT(lost.out, AllOf(HasSubstr("cm² of cover at calf_l"), Not(HasSubstr("fixed")),
                                Not(HasSubstr("Female_Ranger_Body"))));
    EXPECT_THAT(news_in(studio.json()), ElementsAre("new Female_Peasant_Feet"));
    write("Female_Peasant_Feet");

    write("Female_Peasant_Legs", [](Mesh& mesh) {
        for (std::size_t i = 0; i < mesh.positions.size(); ++i) mesh.positions[i] += 0.008F * mesh.normals[i];
    });
    const Outcome looser = studio.run();
    EXPECT_EQ(looser.exit_code, 0);
    EXPECT_THAT(looser.out, ::testing::ContainsRegex("Female_Peasant_Legs is better by [34][0-9]%"));
    write("Female_Peasant_Legs");

    write("Female_Ranger_Body", [](Mesh& mesh) {
        for (Vec3& point : mesh.positions) point = point.cwiseProduct(Vec3(0.96F, 1, 0.96F));
    });
    EXPECT_EQ(studio.run().exit_code, 1);
    EXPECT_THAT(news_in(studio.json()), ElementsAre("new Female_Ranger_Body"));
    const std::string summary = studio.text("reports/summary.md");
    EXPECT_THAT(opening_of(summary), AllOf(HasSubstr("1. **Female_Ranger_Body**: worse by"), Not(HasSubstr("\n2. "))));
    EXPECT_THAT(opening_of(summary), HasSubstr("at rest. Move Female_Ranger_Body out"));
    EXPECT_LT(words_in(opening_of(summary)), 150);
    EXPECT_THAT(summary, HasSubstr("fitgate fix "));
}

TEST_F(Wardrobe, BlamesSwappedWeightsAndNotTheShape) {
    SKIP_WITHOUT_CORPUS();
    ASSERT_NO_FATAL_FAILURE(accept_as_shipped({"Female_Peasant_Legs"}));
    const Skeleton skeleton = read_asset(corpus_file("outfits/Female_Peasant_Legs.gltf")).character.skeleton;
    write("Female_Peasant_Legs", [&](Mesh& mesh) {
        const auto joint = [&](const char* name) {
            return std::ranges::find(mesh.joints, find_bone(skeleton, name), &Joint::bone);
        };
        std::iter_swap(joint("calf_l"), joint("calf_r"));
    });
    EXPECT_THAT(studio.run().out, AllOf(HasSubstr("are on the wrong limb"), Not(HasSubstr("Move "))));
    EXPECT_THAT(studio.text("reports/report.md"), Not(HasSubstr("Try: Move")));
}

/// The long coat, with a fin that lies over no skin.
Character finned_coat(float fin_m) {
    Character coat = tube_file("long", 0.115F, 0.1F, 0.8F);
    Mesh& mesh = coat.parts[0].mesh;
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (const Vec2& corner : {Vec2(0, 0.2F), Vec2(fin_m, 0.2F), Vec2(fin_m, 0.7F), Vec2(0, 0.7F)})
        mesh.positions.emplace_back(0.13F + corner.x(), corner.y(), 0);
    mesh.triangles.insert(mesh.triangles.end(), {{first, first + 1, first + 2}, {first, first + 2, first + 3}});
    mesh.triangle_materials.resize(mesh.triangles.size());
    bind_rigidly(mesh, {0});
    return coat;
}

class Losses : public ::testing::Test {
protected:
    Losses() {
        studio.write_model("coats/long", finned_coat(0.4F));
        studio.run();
        studio.accept("All pass");
    }

    std::vector<std::string> codes_with(const Character& coat) const {
        studio.write_model("coats/long", coat);
        const int exit_code = studio.run().exit_code;
        const nlohmann::json causes = studio.json()["causes"];
        EXPECT_EQ(exit_code, causes.empty() ? 0 : 1);
        return causes.empty() ? std::vector<std::string>() : causes[0]["codes"].get<std::vector<std::string>>();
    }

    static Character shortened_coat(float hem_m) {
        Character coat = finned_coat(0.4F);
        for (Vec3& point : coat.parts[0].mesh.positions) point.y() = std::max(point.y(), hem_m);
        return coat;
    }

    Studio studio;
};

TEST_F(Losses, OfCoverFailUntilTheyAreAccepted) {
    EXPECT_THAT(codes_with(shortened_coat(0.13F)), ElementsAre());
    EXPECT_THAT(codes_with(shortened_coat(0.25F)), ElementsAre("baseline.cover-lost"));
    EXPECT_EQ(studio.json()["garments"][0]["trend"], "worse");
    studio.accept("Not this", {"--filter", "*short*"});
    EXPECT_EQ(studio.run().exit_code, 1);
    EXPECT_EQ(studio.accept("Cropped", {"--cause", studio.json()["causes"][0]["id"]}).exit_code, 0);
    EXPECT_EQ(studio.run().exit_code, 0);
}

TEST_F(Losses, OfSilhouetteFailWhereNoSkinIsBared) {
    EXPECT_THAT(codes_with(finned_coat(0.37F)), ElementsAre());
    EXPECT_THAT(codes_with(finned_coat(0.05F)), ElementsAre("baseline.outline-lost"));
}

TEST_F(Losses, CannotCreepThroughAcceptedRuns) {
    EXPECT_THAT(codes_with(shortened_coat(0.15F)), ElementsAre());
    studio.accept("Nothing fails");
    EXPECT_THAT(codes_with(shortened_coat(0.2F)), ElementsAre("baseline.cover-lost"));
}

TEST(AcceptedFault, IsHeldToItsNewSizeOnceItHasShrunk) {
    const Studio studio;
    studio.write_wool_vest(0.03F);
    studio.run();
    studio.accept("Quilted");
    studio.write_wool_vest(0.016F);
    EXPECT_THAT(studio.run().out, HasSubstr("wool is better by"));
    studio.accept("Thinner");
    EXPECT_THAT(studio.text("baselines/suite/known.tsv"), AllOf(HasSubstr("Quilted"), Not(HasSubstr("Thinner"))));
    studio.write_wool_vest(0.03F);
    EXPECT_THAT(studio.run().out, HasSubstr("wool has changed since it was accepted, and"));
    EXPECT_THAT(news_in(studio.json()), ElementsAre("worse wool"));
    EXPECT_THAT(studio.accept("Which?", {"--cause", "new-nothing"}).err,
                HasSubstr("there is no cause \"new-nothing\""));
}

}  // namespace
}  // namespace fitgate::testing
