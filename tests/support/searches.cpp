#include "tests/support/searches.h"

#include <algorithm>

#include <gtest/gtest.h>

namespace fitgate::testing {

PatchTotals totals_of(const FramePatches& found) {
    PatchTotals totals;
    for (const Patch& patch : found.reported) {
        totals.area_mm2 += patch.area_m2 * mm2_per_m2;
        totals.depth_mm = std::max(totals.depth_mm, patch.depth_m * mm_per_m);
    }
    return totals;
}

FramePatches find_patches_exhaustively(Frame& frame) {
    return find_patches(frame, [](Frame& same, const PosedCover& posed) {
        return patches_of_cells(same, posed, posed.outside_cells(Search::exhaustive));
    });
}

float expect_quick_search_to_find_all(Frame& frame) {
    const PatchTotals quick = totals_of(find_patches(frame));
    const PatchTotals exhaustive = totals_of(find_patches_exhaustively(frame));
    EXPECT_NEAR(quick.area_mm2, exhaustive.area_mm2, 0.01F * exhaustive.area_mm2 + 1);
    EXPECT_NEAR(quick.depth_mm, exhaustive.depth_mm, 0.03F * exhaustive.depth_mm + 0.01F);
    return exhaustive.area_mm2;
}

std::size_t expect_kept_answers_to_change_nothing(const Exam& exam, std::vector<Playback> playlist) {
    std::vector<CaseResult> usual = exam.run(playlist);
    for (Playback& playback : playlist) playback.is_in_full = true;
    std::vector<CaseResult> full = exam.run(playlist);
    const auto identity = [](const Finding& one) {
        return std::tie(one.code, one.severity, one.inner, one.outer, one.bone, one.first_frame, one.last_frame);
    };
    std::size_t count = 0;
    for (std::size_t i = 0; i < full.size(); ++i) {
        SCOPED_TRACE(full[i].clip + ", " + full[i].gate);
        EXPECT_EQ(usual[i].status, full[i].status);
        for (CaseResult* result : {&usual[i], &full[i]})
            std::erase_if(result->findings, [](const Finding& one) { return one.severity == Severity::info; });
        EXPECT_EQ(usual[i].findings.size(), full[i].findings.size());
        for (const Finding& wanted : full[i].findings) {
            ++count;
            const auto found = std::ranges::find(usual[i].findings, identity(wanted), identity);
            if (found == usual[i].findings.end()) {
                ADD_FAILURE() << "Not found: " << wanted.message;
                continue;
            }
            for (const auto& [name, value] : wanted.figures)
                EXPECT_NEAR(found->figures.at(name), value, 0.02 * std::abs(value)) << name << ": " << wanted.message;
        }
    }
    return count;
}

}  // namespace fitgate::testing
