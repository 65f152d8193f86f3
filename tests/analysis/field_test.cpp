// The fast paths on characters from other makers: those that labels.json lists in the folder "field", beside the
// corpus.

#include <set>

#include <nlohmann/json.hpp>

#include "gates/character_gates.h"
#include "gates/patch_faults.h"
#include "qa/exam/check.h"
#include "qa/io/files.h"
#include "qa/io/json.h"
#include "tests/support/harness.h"
#include "tests/support/searches.h"

namespace fitgate::testing {
namespace {

/// Empty if it is not on this machine.
std::string field_file(const std::string& name) {
    for (const std::string& path : {corpus_file("../field/" + name), corpus_file(name)}) {
        if (std::filesystem::exists(path.substr(0, path.find('#')))) return path;
    }
    return "";
}

/// Each with the first second and a half of its clip, or of the built-in walk.
std::vector<DressedSubject> field_characters() {
    std::vector<DressedSubject> characters;
    const std::string labels = field_file("labels.json");
    if (labels.empty()) return characters;
    for (const Json& label : parse_json(read_file(labels), labels)) {
        OutfitFiles files{{}, {label.contains("clips") ? field_file(label["clips"]) : "builtin:walk"}};
        for (const Json& name : label["files"]) files.files.push_back(field_file(name));
        if (files.clips[0].empty() || std::ranges::count(files.files, "") > 0) continue;
        files.selection.exclude = label.value("exclude", std::vector<std::string>());
        std::vector<Playback>& playlist = characters.emplace_back(load_subject(files)).playlist;
        playlist.resize(2);
        playlist[1].times_s.resize(std::min<std::size_t>(playlist[1].times_s.size(), 45));
    }
    return characters;
}

/// Each patch that fails in the one must share a triangle with a patch that fails in the other. Returns their number.
std::size_t expect_failures_among(const FramePatches& one, const FramePatches& other, const PatchLimits& limits) {
    std::set<std::pair<const Cover*, std::uint32_t>> failing;
    for (const Patch& patch : other.reported) {
        if (limits.severity_of(patch) != Severity::fail) continue;
        for (const Cell& cell : patch.cells) failing.emplace(patch.cover, cell.triangle);
    }
    std::size_t count = 0;
    for (const Patch& patch : one.reported) {
        if (limits.severity_of(patch) != Severity::fail) continue;
        ++count;
        const auto fails_there = [&](const Cell& cell) { return failing.contains({patch.cover, cell.triangle}); };
        EXPECT_TRUE(std::ranges::any_of(patch.cells, fails_there)) << patch.area_m2 * mm2_per_m2 << " mm²";
    }
    return count;
}

TEST(FieldCharacters, TheFastPathsFindWhatTheSlowOnesDo) {
    SKIP_WITHOUT_CORPUS();
    const std::vector<DressedSubject> characters = field_characters();
    if (characters.empty()) GTEST_SKIP() << "There is no folder of field characters beside the corpus.";
    std::size_t findings = 0;
    std::size_t failures = 0;
    for (const DressedSubject& subject : characters) {
        SCOPED_TRACE(subject.files[0]);
        const Exam exam(dress(subject.outfit), {registry().gates.select({}, "test")});
        findings += expect_kept_answers_to_change_nothing(exam, subject.playlist);
        const Playback& clip = subject.playlist[1];
        Frame frame(exam.fitting());
        const PatchLimits limits(poke_gate.info, exam.fitting(), exam.plan().limits);
        for (std::size_t i = 0; i < clip.times_s.size(); i += 5) {
            frame.pose(posture_at(exam.fitting().character.skeleton, clip, clip.times_s[i]));
            const FramePatches quick = find_patches(frame);
            const FramePatches exhaustive = find_patches_exhaustively(frame);
            failures += expect_failures_among(exhaustive, quick, limits);
            expect_failures_among(quick, exhaustive, limits);
        }
    }
    EXPECT_GT(findings, 20U);
    EXPECT_GT(failures, 50U);
}

}  // namespace
}  // namespace fitgate::testing
