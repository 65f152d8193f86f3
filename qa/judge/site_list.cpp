#include "qa/judge/site_list.h"

#include <fmt/format.h>

#include "qa/io/hash.h"
#include "qa/judge/diagnosis.h"
#include "qa/judge/finding_groups.h"
#include "qa/judge/losses.h"
#include "qa/model/names.h"
#include "qa/motion/humanoid/bone_words.h"

namespace fitgate {
namespace {

/// The same for a bone and its mirror image, and for no other.
std::string without_side(const std::string& bone) {
    const BoneWords read = read_bone_name(bone);
    if (read.side == 0) return bone;
    std::string key = "both " + join(read.words, " ");
    std::ranges::copy_if(bone, std::back_inserter(key),
                         [](char letter) { return (letter >= '0' && letter <= '9') || (letter & 0x80) != 0; });
    return key;
}

std::string sides_text(const std::set<std::string>& bones) {
    const std::string& first = *bones.begin();
    const std::string& last = *bones.rbegin();
    if (bones.size() == 2 && first.size() == last.size() && last.starts_with(first.substr(0, first.size() - 1)))
        return first + "/" + last.back();
    return join(std::vector(bones.begin(), bones.end()), "/");
}

auto rank_of(const Finding& finding) {
    return std::tuple(is_loss(finding), !finding.image.empty(), size_of(finding));
}

}  // namespace

const std::string& inner_or_code(const Finding& finding) {
    return finding.inner.empty() && finding.outer.empty() ? finding.code : finding.inner;
}

std::string fault_id_of(const Finding& finding, const std::string& bone) {
    const std::string& inner = inner_or_code(finding);
    const std::string words = safe_file_name(fmt::format("{:.24}-{:.24}-{:.24}", inner, finding.outer, bone));
    return words + "-" + content_hash(fmt::format("{}\n{}\n{}", inner, finding.outer, bone)).substr(0, 8);
}

std::string accepted_picture_name(const Finding& finding, const std::string& family) {
    return fmt::format("{}.{:.8}", fault_id_of(finding, without_side(finding.bone)), content_hash(family));
}

std::string accepted_portrait_name(const std::string& family) {
    return fmt::format("portrait-{:.40}-{:.8}", safe_file_name(family), content_hash(family));
}

void SiteList::add(const Sighting& where, const Finding& finding, std::size_t finding_number,
                   const Comparison& comparison, const std::string& bone) {
    const CaseResult& result = where.judged.result;
    const std::string& inner = where.worn.garment_of(inner_or_code(finding));
    const std::string& outer = is_loss(finding) ? finding.outer : where.worn.garment_of(finding.outer);
    const auto [entry, is_first] = gathered_.try_emplace(
        {inner, outer, inner_or_code(finding), finding.outer, without_side(bone), class_of(comparison.standing)});
    Gathered& gathered = entry->second;
    Site& site = gathered.site;
    if (is_first) std::tie(site.inner_garment, site.outer_garment) = std::tie(inner, outer);
    gathered.bones.insert(bone);
    gathered.has_lost_a_part |= !where.worn.has(finding.inner) || !where.worn.has(finding.outer);
    site.standing = std::max(site.standing, comparison.standing);
    site.has_earlier_figures |=
        comparison.standing == Standing::known && comparison.accepted->analysis < analysis_version;
    site.sightings[{where.family, result.clip, result.gate, comparison.standing == Standing::none}].insert(where.place);
    add_diagnosis(finding, result.clip, site.diagnoses);

    Scope& scope = site.scope;
    if (is_first || scope.case_numbers.back() != where.case_number) scope.case_numbers.push_back(where.case_number);
    scope.codes.insert(finding.code);
    scope.families.insert(where.variant.family);
    auto& frames = scope.frames_by_clip.try_emplace(result.clip, finding.first_frame, finding.last_frame).first->second;
    frames = {std::min(frames.first, finding.first_frame), std::max(frames.second, finding.last_frame)};
    for (const AxisValue& value : where.variant.axes) scope.axes.add(value.axis, value.value);

    const auto example = [&] {
        return Example{where.judged, where.case_number, finding, finding_number, comparison, where.variant};
    };
    const auto [number, is_new_family] = gathered.example_of_family.try_emplace(where.family, site.examples.size());
    if (is_new_family) site.examples.push_back(example());
    if (rank_of(finding) > rank_of(site.examples[number->second].finding)) site.examples[number->second] = example();
    // The rest pose is the quickest way to see a fault again.
    const double oddness = where.variant.oddness + (result.clip == rest_clip_name ? 0 : 1e-3);
    if (is_first || oddness < gathered.least_oddness) {
        gathered.least_oddness = oddness;
        site.smallest = example();
    }
}

/// A fault that went with its garment is not fixed.
void SiteList::drop_false_fixes() {
    std::set<std::string> garments;
    std::set<std::string> families;
    for (const auto& [key, one] : gathered_) {
        if (!is_loss(one.site.worst().finding)) continue;
        garments.insert(one.site.outer_garment);
        families.insert(one.site.scope.families.begin(), one.site.scope.families.end());
    }
    std::erase_if(gathered_, [&](const auto& entry) {
        const Site& site = entry.second.site;
        const auto has_loss = [&](const std::string& family) { return families.contains(family); };
        return site.standing == Standing::fixed &&
               (garments.contains(site.inner_garment) || garments.contains(site.outer_garment) ||
                (entry.second.has_lost_a_part && std::ranges::any_of(site.scope.families, has_loss)));
    });
}

/// A warning beside a failure of the same parts and bone is the edge of that failure, and is not listed again.
void SiteList::absorb_warnings() {
    std::erase_if(gathered_, [&](const auto& entry) {
        const Gathered& warning = entry.second;
        if (warning.site.standing != Standing::none) return false;
        for (const Standing graver : {Standing::moved, Standing::known}) {
            Key key = entry.first;
            std::get<Standing>(key) = graver;
            const auto failure = gathered_.find(key);
            if (failure == gathered_.end()) continue;
            Site& site = failure->second.site;
            site.sightings.insert(warning.site.sightings.begin(), warning.site.sightings.end());
            for (const auto& [family, number] : warning.example_of_family) {
                if (!failure->second.example_of_family.contains(family))
                    site.examples.push_back(warning.site.examples[number]);
            }
            return true;
        }
        return false;
    });
}

std::vector<Site> SiteList::finish() && {
    drop_false_fixes();
    absorb_warnings();
    std::vector<Gathered*> order;
    order.reserve(gathered_.size());
    for (auto& [key, one] : gathered_) {
        std::ranges::stable_sort(one.site.examples, std::greater<>(), [](const Example& example) {
            return std::pair(class_of(example.comparison.standing), rank_of(example.finding));
        });
        one.site.fault_id = fault_id_of(one.site.worst().finding, *one.bones.begin());
        if (!one.bones.begin()->empty()) one.site.scope.bones = {sides_text(one.bones)};
        order.push_back(&one);
    }
    std::ranges::stable_sort(order, std::greater<>(), [](const Gathered* one) {
        const Finding& worst = one->site.worst().finding;
        return std::tuple(class_of(one->site.standing), is_major_loss(worst), size_of(worst));
    });
    std::vector<Site> sites;
    sites.reserve(order.size());
    for (Gathered* one : order) sites.push_back(std::move(one->site));
    return sites;
}

}  // namespace fitgate
