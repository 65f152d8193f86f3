#include "qa/judge/diagnosis.h"

#include "qa/judge/fault_views.h"
#include "qa/judge/finding_groups.h"
#include "qa/judge/losses.h"
#include "qa/model/names.h"

namespace fitgate {
namespace {

/// Each of these puts a whole mesh in the wrong place once it moves.
constexpr std::array<std::string_view, 4> binding_codes{"fit.off-limb", "skin.unweighted*", "skin.unnormalised",
                                                        "skin.far-*"};

Blame blame_of(const Finding& finding, const std::string& clip) {
    if (is_major_loss(finding)) return Blame::loss;
    if (std::ranges::any_of(binding_codes, [&](std::string_view glob) { return glob_matches(glob, finding.code); }))
        return Blame::binding;
    if (clip == rest_clip_name && is_view_code(finding.code)) return Blame::shape;
    return finding.blamed_bone.empty() ? Blame::motion : Blame::weights;
}

}  // namespace

void add_diagnosis(const Finding& finding, const std::string& clip, std::vector<Diagnosis>& diagnoses) {
    const Blame blame = blame_of(finding, clip);
    auto known = std::ranges::find(diagnoses, blame, &Diagnosis::blame);
    if (known == diagnoses.end()) known = diagnoses.insert(known, {blame, 0, {-1, 0}});
    if (const auto depth = finding.figures.find("depth_mm"); depth != finding.figures.end())
        known->depth_mm = std::max(known->depth_mm, depth->second);
    if (size_of(finding) > known->size)
        *known = {blame, known->depth_mm, size_of(finding), clip, finding.message, finding.remedy};
}

const Diagnosis& likeliest_of(std::span<const Diagnosis> diagnoses) {
    const double deepest_mm = std::ranges::max_element(diagnoses, {}, &Diagnosis::depth_mm)->depth_mm;
    const double largest = std::ranges::max_element(diagnoses, {}, &Diagnosis::size)->size.first;
    // A slight dent at rest does not explain a limb that leaves its sleeve in motion.
    return *std::ranges::max_element(diagnoses, {}, [&](const Diagnosis& one) {
        const bool explains =
            one.blame >= Blame::binding || 3 * one.depth_mm >= deepest_mm || 3 * one.size.first >= largest;
        return std::pair(explains ? one.blame : Blame::motion, one.size);
    });
}

}  // namespace fitgate
