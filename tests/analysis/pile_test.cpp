// Deep stacks of garments, and piles of cards.

#include "gates/character_gates.h"
#include "tests/support/harness.h"
#include "tests/support/limbs.h"

namespace fitgate::testing {
namespace {

/// 2 mm apart, and the innermost 4 mm from the skin. The one with the number given has a dent.
Character in_sleeves(int count, float lump_m = 0, int dented = -1) {
    std::vector<Part> parts{arm_part(with_lump(arm_radius_m, lump_m))};
    for (int layer = 0; layer < count; ++layer) {
        const Radius radius = with_lump(0.054F + 0.002F * static_cast<float>(layer), layer == dented ? -0.006F : 0);
        parts.push_back(tube_part("sleeve" + std::to_string(layer), {radius}));
    }
    return limb_character(std::move(parts));
}

std::set<std::pair<std::string, std::string>> failing_pairs(const Character& character) {
    std::set<std::pair<std::string, std::string>> pairs;
    const std::vector<CaseResult> cases = run_gate("poke", character);
    for (const Finding& finding : cases[0].findings) {
        if (finding.severity == Severity::fail) pairs.emplace(finding.inner, finding.outer);
    }
    return pairs;
}

TEST(Stacks, SixLayersAreExaminedPairByPairAndMoreByNeighbours) {
    for (const auto& [layers, pairs] : {std::pair(6, 21), std::pair(7, 8), std::pair(14, 15)}) {
        const Exam exam(dress({in_sleeves(layers)}), {{&poke_gate}});
        const Fitting& fitting = exam.fitting();
        EXPECT_EQ(std::ranges::count_if(fitting.covers, [&](const Cover& one) { return is_examined(fitting, one); }),
                  pairs);
        std::vector<std::string> notes;
        exam.add_notes(notes);
        EXPECT_EQ(notes.size(), layers > 6 ? 1U : 0U);
    }
}

TEST(Stacks, WhatShowsThroughADeepOneIsStillFound) {
    using ::testing::ElementsAre;
    using ::testing::Pair;
    EXPECT_THAT(failing_pairs(in_sleeves(8, 0.035F)), ElementsAre(Pair("body", "sleeve0"), Pair("body", "sleeve7")));
    EXPECT_THAT(failing_pairs(in_sleeves(8, 0, 7)), ::testing::Contains(Pair(::testing::_, "sleeve7")));
    EXPECT_THAT(failing_pairs(in_sleeves(8, 0.01F)), ::testing::IsEmpty());
    EXPECT_THAT(failing_pairs(in_sleeves(8, 0, 4)), ::testing::IsEmpty());
}

TEST(Stacks, TwoThatAreApartInOneStayAPairIfTheyTouchElsewhere) {
    for (const float beyond_m : {0.0F, 0.03F}) {
        Character character = in_sleeves(8);
        for (const int layer : {2, 5})
            character.parts[layer + 1] = tube_part("long" + std::to_string(layer),
                                                   {constant_radius(0.054F + 0.002F * layer), 0.05F, 0.55F + beyond_m});
        const auto is_theirs = [](const Cover& cover) { return cover.inner == 3 && cover.outer == 6; };
        EXPECT_EQ(std::ranges::any_of(Fitting(character).covers, is_theirs), beyond_m > 0);
    }
}

/// Over the arm, and every other one wound towards it. Each has its corner at `place(number)`.
Part cards(const std::function<Vec3(int)>& place) {
    Part part = coarse_sleeve("fur");
    Mesh& mesh = part.mesh;
    mesh = {.materials = mesh.materials, .joints = mesh.joints};
    for (int card = 0; card < 300; ++card) {
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        const Vec3 corner = Vec3(0.1F, arm_height_m + 0.06F, -0.02F) + place(card);
        for (const Vec3& step : {Vec3(0, 0, 0), Vec3(0, 0, 0.04F), Vec3(0.02F, 0, 0)}) {
            mesh.positions.emplace_back(corner + step);
            append_influences(mesh, std::array{Influence{0, 1}});
        }
        mesh.triangles.push_back({first, first + 1 + card % 2, first + 2 - card % 2});
        mesh.triangle_materials.push_back(0);
    }
    return part;
}

TEST(Cards, APileIsAllWallAndFacesAwayFromTheSkin) {
    const Character character =
        limb_character({arm_part(), cards([](int card) { return Vec3(0.001F * (card % 7), 5e-5F * card, 0); })});
    const Fitting fitting(character);
    const Surface& fur = fitting.surfaces[1];
    ASSERT_EQ(fur.wall_size, 300U);
    for (std::uint32_t triangle = 0; triangle < fur.wall_size; ++triangle)
        EXPECT_GT(fur.rest_wall().normal(triangle).y(), 0.99F);
}

TEST(Cards, AsManyPiecesOfThickClothKeepTheirLining) {
    const auto back_to_back = [](int card) {
        const int pair = card / 2;
        const int row = pair / 15;
        return Vec3(0.021F * (pair % 15), card % 2 == 0 ? 0.002F : 0, 0.041F * row - 0.2F);
    };
    const Character character = limb_character({arm_part(), cards(back_to_back)});
    EXPECT_LT(Fitting(character).surfaces[1].wall_size, 250U);
}

}  // namespace
}  // namespace fitgate::testing
