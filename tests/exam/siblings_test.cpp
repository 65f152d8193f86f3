// Work that is shared between characters, against each character on its own.

#include <deque>

#include <nlohmann/json.hpp>

#include "qa/generate/generator.h"
#include "qa/model/canonical_rig.h"
#include "qa/motion/builtin_clips.h"
#include "qa/motion/sampling.h"
#include "qa/report/results_json.h"
#include "tests/generate/cast.h"
#include "tests/support/harness.h"
#include "tests/support/limbs.h"

namespace fitgate::testing {
namespace {

std::string lines_of_cases(std::span<const CaseResult> cases) {
    std::string text;
    for (const CaseResult& result : cases) text += to_line(case_to_json(result)) + "\n";
    return text;
}

struct RunTogether {
    std::vector<CaseResult> cases;
    std::vector<bool> last_is_as_first;
};

RunTogether expect_same_together_as_alone(std::span<const Character> characters, const Clip& clip,
                                          const std::vector<std::string>& gates = {}) {
    const ExamPlan plan{registry().gates.select(gates, "test"), {}, 2};
    const std::vector<Playback> playlist{rest_playback(), {clip, frame_times(clip, 6), {}}};
    std::deque<Exam> exams;
    std::vector<const Exam*> siblings;
    std::string alone;
    for (const Character& character : characters) {
        siblings.push_back(&exams.emplace_back(dress({character}), plan, exams.empty() ? nullptr : &exams.front()));
        alone += lines_of_cases(Exam(dress({character}), plan).run(playlist));
    }
    const std::vector<CaseResult> together = Exam::run_together(siblings, playlist);
    EXPECT_EQ(lines_of_cases(together), alone);
    RunTogether run{together, {}};
    for (PartIndex part = 0; part < exams.back().fitting().part_count(); ++part)
        run.last_is_as_first.push_back(exams.back().rest().is_shared(part));
    return run;
}

TEST(Siblings, ExpressionsShareAllButTheFaceAndGiveTheSameResults) {
    for (std::size_t i = 0; i < cast_configs().size(); i += 11) {
        Config config = cast_configs()[i];
        config.build = sweep_builds.back();
        std::vector<Character> characters;
        for (const FacialExpression expression : {all_expressions[0], all_expressions[1], all_expressions[4]}) {
            config.expression = expression;
            characters.push_back(build_character(config));
        }
        const Clip walk = bind_clip(*std::ranges::find(builtin_clips(), "walk", &Clip::name), canonical_skeleton(),
                                    characters[0].skeleton, Proportions::from_body);
        EXPECT_THAT(std::ranges::count(expect_same_together_as_alone(characters, walk).last_is_as_first, false),
                    ::testing::AllOf(::testing::Ge(1), ::testing::Le(3)))
            << config.name;
    }
}

/// A ring of bare skin, far enough out to be no part of what the sleeve covers.
Part screen_of_skin(float from_m) {
    Part part = tube_part("screen", {constant_radius(0.2F), from_m, from_m + 0.8F, 3, 12, true, "upper"});
    part.role = Role::skin;
    return part;
}

TEST(Siblings, APartOfTheirOwnStillHidesAFaultInTheSharedOnes) {
    std::vector<Character> characters;
    for (const float from_m : {1.0F, -0.05F, 1.5F})
        characters.push_back(limb_character(
            {arm_part(with_lump(arm_radius_m, 0.016F), 141, 48), screen_of_skin(from_m), sleeve_part()}));
    const auto [cases, is_shared] = expect_same_together_as_alone(characters, elbow_bend(5), {"poke", "chromakey"});
    EXPECT_THAT(is_shared, ::testing::ElementsAre(true, false, true));
    ASSERT_EQ(cases.size(), 12U);
    for (std::size_t i = 0; i < cases.size(); ++i) EXPECT_EQ(cases[i].status == Status::fail, i / 4 != 1) << i;
}

TEST(Siblings, OneChangedWeightOrAnotherMeshIsNotShared) {
    std::vector<Character> characters(2, limb_character({arm_part(), sleeve_part()}));
    characters[1].parts[1] = tube_part("sleeve", {.radius = constant_radius(0.06F), .only_bone = "upper"});
    const auto [cases, is_shared] = expect_same_together_as_alone(characters, elbow_bend(60), {"poke"});
    EXPECT_THAT(is_shared, ::testing::ElementsAre(true, false));
    EXPECT_EQ(cases.at(1).status, Status::pass);
    EXPECT_EQ(cases.at(3).status, Status::fail);

    characters[1].parts[0] = arm_part(with_lump(arm_radius_m, 0.016F), 141, 48);
    expect_same_together_as_alone(characters, elbow_bend(60), {"poke", "chromakey"});
}

}  // namespace
}  // namespace fitgate::testing
