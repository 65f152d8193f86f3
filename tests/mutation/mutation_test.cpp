// Plants faults and harmless changes in what passes, and counts what each gate then fails. scripts/test-mutations runs
// it on the whole cast, and prints the tables of docs/trust.md.

#include <iostream>
#include <set>

#include <fmt/ranges.h>

#include "qa/exam/exam.h"
#include "qa/generate/generator.h"
#include "qa/io/asset_file.h"
#include "qa/io/glb_writer.h"
#include "qa/judge/verdict.h"
#include "qa/model/canonical_rig.h"
#include "qa/motion/builtin_clips.h"
#include "qa/takes/gates/curve_diff.h"
#include "qa/takes/gates/loop_seam.h"
#include "qa/takes/gates/motion.h"
#include "tests/generate/cast.h"
#include "tests/mutation/mutations.h"
#include "tests/support/harness.h"
#include "tests/support/long_runs.h"
#include "tests/support/takes.h"

namespace fitgate::testing {
namespace {

/// For each gate that did not skip, whether it failed.
using GateVerdicts = std::map<std::string, bool>;

GateVerdicts verdicts_of(std::vector<CaseResult> cases) {
    GateVerdicts verdicts;
    for (CaseResult& result : cases) {
        judge(result);
        if (result.status != Status::skipped) verdicts[result.gate] |= result.status >= Status::fail;
    }
    return verdicts;
}

bool any_failed(const GateVerdicts& verdicts) {
    return std::ranges::any_of(verdicts, [](const auto& verdict) { return verdict.second; });
}

class MutationScores {
public:
    int left_out = 0;  ///< Changes for which a character has no place.

    void add(const std::string& name, bool is_fault, const GateVerdicts& verdicts) {
        auto row = std::ranges::find(rows_, name, &Row::name);
        if (row == rows_.end())
            row = rows_.insert(is_fault ? std::ranges::find(rows_, false, &Row::is_fault) : row, {name, is_fault});
        ++row->trials;
        row->failures += any_failed(verdicts) ? 1 : 0;
        for (const auto& [gate, failed] : verdicts) {
            gates_.insert(gate);
            row->by_gate[gate] += failed ? 1 : 0;
        }
    }

    /// Prints the table. Of the planted faults at least this share must be caught, and no harmless change may fail.
    void conclude(double least_caught) {
        std::string table =
            fmt::format("| Change | Trials | Any gate | {} |\n|---|---:|---:|", fmt::join(gates_, " | "));
        for (std::size_t i = 0; i < gates_.size(); ++i) table += "---:|";
        int planted = 0;
        int caught = 0;
        for (Row& row : rows_) {
            table += fmt::format("\n| {}{} | {} | {} |", row.is_fault ? "" : "Harmless: ", row.name, row.trials,
                                 row.failures);
            for (const std::string& gate : gates_) table += fmt::format(" {} |", row.by_gate[gate]);
            if (row.is_fault) {
                planted += row.trials;
                caught += row.failures;
            } else {
                EXPECT_EQ(row.failures, 0) << row.name;
            }
        }
        std::cout << table << fmt::format("\n\nCaught {} of {}.\n\n", caught, planted);
        EXPECT_GT(planted, 20 * left_out);
        EXPECT_GE(caught, least_caught * planted);
    }

private:
    struct Row {
        std::string name;
        bool is_fault;
        int trials = 0;
        int failures = 0;
        std::map<std::string, int> by_gate;
    };
    std::vector<Row> rows_;
    std::set<std::string> gates_;
};

std::vector<CaseResult> examine_walking(const Character& character, const Character& published) {
    const Clip& walk = *std::ranges::find(builtin_clips(), "walk", &Clip::name);
    const Clip bound = bind_clip(walk, canonical_skeleton(), character.skeleton, Proportions::from_body);
    const Exam exam(dress({character}),
                    {registry().gates.select({}, "test"), {}, 2, std::make_shared<Character>(published)});
    return exam.run(std::vector<Playback>{rest_playback(), {bound, frame_times(bound, 6), {}}});
}

/// A character that fails already is tried too: only a failure that it did not have counts. A fault is known by its
/// parts too, unless the change renames those.
std::vector<CaseResult> without_known_failures(std::vector<CaseResult> cases, std::span<const CaseResult> known,
                                               bool has_same_names) {
    const auto is_known = [&](const Finding& finding) {
        return std::ranges::any_of(known, [&](const CaseResult& result) {
            return std::ranges::any_of(result.findings, [&](const Finding& old) {
                return old.severity == Severity::fail && old.bone == finding.bone &&
                       (!has_same_names || std::tie(old.code, old.inner, old.outer) ==
                                               std::tie(finding.code, finding.inner, finding.outer));
            });
        });
    };
    for (CaseResult& result : cases) {
        std::erase_if(result.findings, is_known);
        if (result.status == Status::fail) result.status = Status::pass;
    }
    return cases;
}

void print_failures(std::span<const CaseResult> cases) {
    for (const CaseResult& result : cases) {
        for (const Finding& finding : result.findings) {
            if (finding.severity == Severity::fail)
                std::cout << "  " << result.id() << ": " << finding.message << " at " << finding.bone << '\n';
        }
    }
}

void try_changes(const Character& sound, bool draws_all_skin, std::mt19937& random, MutationScores& scores) {
    const std::vector<CaseResult> known = examine_walking(sound, sound);
    for (const std::vector<Mutation>& mutations : {planted_faults(), harmless_changes()}) {
        for (const Mutation& mutation : mutations) {
            Character changed = sound;
            if (mutation.draws_all_skin != draws_all_skin) continue;
            if (!mutation.apply(changed, random)) {
                std::cout << "No place: " << sound.name << ", " << mutation.name << '\n';
                ++scores.left_out;
                continue;
            }
            const bool has_same_names = changed.parts[0].name == sound.parts[0].name;
            // What was published stands where the character does, under its names.
            const bool is_comparable = has_same_names && changed.skeleton.size() == sound.skeleton.size();
            const std::vector<CaseResult> cases = without_known_failures(
                examine_walking(changed, is_comparable ? sound : changed), known, has_same_names);
            const GateVerdicts verdicts = verdicts_of(cases);
            scores.add(mutation.name, mutation.is_fault, verdicts);
            if (any_failed(verdicts) == mutation.is_fault) continue;
            std::cout << "Wrong: " << sound.name << ", " << mutation.name << '\n';
            print_failures(cases);
        }
    }
}

TEST(Mutations, OfCharactersAreCaughtOnlyIfTheyAreFaults) {
    const std::size_t count =
        std::min<std::size_t>(number_from_environment("FITGATE_MUTATION_SUBJECTS", 4), cast_configs().size());
    MutationScores scores;
    for (std::size_t trial = 0; trial < count; ++trial) {
        const std::size_t subject = trial * cast_configs().size() / count;
        for (const bool draws_all_skin : {true, false}) {
            Character sound = build_character(cast_configs()[subject]);
            for (Part& part : sound.parts) part.declared.culled &= !draws_all_skin;
            std::mt19937 random(subject + number_from_environment("FITGATE_MUTATION_SEED", 1) * cast_configs().size());
            try_changes(sound, draws_all_skin, random, scores);
        }
    }
    scores.conclude(0.99);
}

TEST(Mutations, OfClipsAreCaughtOnlyIfTheyAreFaults) {
    const Skeleton& skeleton = canonical_skeleton();
    const std::vector<std::string> bones{"spine_02", "Head", "upperarm_l", "lowerarm_r", "thigh_r", "calf_l", "foot_l"};
    const RetargetedTake sound = retarget_foreign(foreign_take(canonical_walk()), shipped_family("mixamo"));
    const Clip known = to_keyed_clip(skeleton, sound.result);
    const auto examine = [&](const BakedClip& baked) {
        const Clip clip = to_keyed_clip(skeleton, baked);
        return verdicts_of({measure_motion(sound.source, skeleton, baked, {}),
                            measure_loop_seam(skeleton, clip, {}).result,
                            measure_curve_diff(skeleton, known, skeleton, clip, {})});
    };
    MutationScores scores;
    std::mt19937 random(number_from_environment("FITGATE_MUTATION_SEED", 1));
    const int last = sound.result.frames() - 1;
    for (int trial = 0; trial < number_from_environment("FITGATE_MUTATION_SUBJECTS", 2); ++trial) {
        const auto turned = [&](int least_deg, int first_frame, int last_frame) {
            BakedClip clip = sound.result;
            const std::string& bone = bones[random() % bones.size()];
            turn_bone(clip, bone, static_cast<float>(least_deg + random() % least_deg), first_frame, last_frame);
            return clip;
        };
        const int frame = 2 + static_cast<int>(random() % (last - 3));
        scores.add("One key popped by 45 to 90°", true, examine(turned(45, frame, frame)));
        scores.add("A bone off by 5 to 10° from some frame on", true, examine(turned(5, frame, last)));

        BakedClip negated = sound.result;
        for (Pose& pose : negated.poses) {
            for (Transform& local : pose) local.rotation.coeffs() *= random() % 2 == 0 ? 1 : -1;
        }
        scores.add("Quaternions negated at random", false, examine(negated));
        const ScratchFolder folder;
        const Asset again = read_asset(
            folder.write("again.glb", encode_glb({"rig", skeleton}, std::vector{to_keyed_clip(skeleton, negated)})));
        scores.add("That, exported again", false,
                   examine(bake_clip(skeleton, bind_clip(again.clips.at(0), again.character.skeleton, skeleton,
                                                         Proportions::from_clip))));
    }
    scores.conclude(1);
}

}  // namespace
}  // namespace fitgate::testing
