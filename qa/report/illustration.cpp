#include "qa/report/illustration.h"

#include <mutex>

#include "qa/geometry/parallel.h"
#include "qa/judge/site_list.h"
#include "qa/report/image_folder.h"

namespace fitgate {
namespace {

struct PictureSlot {
    const Site* site;
    Example* example;
    bool leads_its_cause;
};

/// Every site gets a picture before any gets a second family's, and every cause of a class before its other sites.
std::vector<PictureSlot> in_order_of_need(Digest& digest) {
    std::vector<PictureSlot> slots;
    for (const Cause& cause : digest.causes) {
        for (const std::size_t number : cause.sites) {
            Site& site = digest.sites[number];
            for (Example& example : site.examples) {
                if (example.comparison.standing != Standing::none || !example.finding.image.empty())
                    slots.push_back({&site, &example, number == cause.sites[0] && &example == &site.worst()});
            }
        }
    }
    std::ranges::stable_sort(slots, {}, [](const PictureSlot& one) {
        const Standing kind = class_of(one.site->standing);
        const int need = kind == Standing::moved ? 0 : kind == Standing::fixed ? 1 : kind == Standing::known ? 2 : 3;
        return std::tuple(need > 0 && one.example != &one.site->worst(), need, !one.leads_its_cause,
                          one.example - one.site->examples.data());
    });
    return slots;
}

std::string picture_as_accepted(const Example& example, const PictureSource& pictures) {
    const KnownFault* row = example.comparison.accepted;
    if (row == nullptr) return "";
    // Under an earlier analysis, a fault had one picture for all families.
    return pictures.accepted_png(row->analysis < analysis_version
                                     ? fault_id_of(row->finding, row->finding.bone)
                                     : accepted_picture_name(row->finding, example.variant.family));
}

void add_portraits(RunRecord& record, const PictureSource& pictures) {
    std::set<std::string> changed;
    for (const Site& site : record.digest.sites) {
        if (site.standing > Standing::known || site.standing == Standing::fixed)
            changed.insert(site.scope.families.begin(), site.scope.families.end());
    }
    std::vector<FamilyDigest>& families = record.digest.families;
    for_each_index(std::min(families.size(), most_portraits), [&](std::size_t i) {
        const std::string name = accepted_portrait_name(families[i].name);
        Illustration& portrait = families[i].portrait;
        portrait.image = publish_picture(record.folder, name, pictures.portrait_png(families[i].name));
        if (changed.contains(families[i].name))
            portrait.image_before = publish_picture(record.folder, name + "-before", pictures.accepted_png(name));
    });
}

}  // namespace

void illustrate(RunRecord& record, const PictureSource& pictures, std::span<const std::size_t> first_cases) {
    const std::vector<PictureSlot> slots = in_order_of_need(record.digest);
    for (std::size_t rank = pictures.most_pictured; rank < slots.size(); ++rank)
        slots[rank].example->shown.is_past_budget = true;
    if (pictures.most_pictured == 0) return;
    const Path& folder = record.folder;
    record.contact_sheet = publish_picture(folder, "contact-sheet", pictures.contact_sheet_png());
    add_portraits(record, pictures);

    std::mutex mutex;
    const auto publish = [&](const PictureSlot& slot, const Evidence& evidence) {
        const auto [site, example, leads_its_cause] = slot;
        const Standing standing = example->comparison.standing;
        Illustration& shown = example->shown;
        shown.image =
            evidence.png.empty() ? example->finding.image : publish_picture(folder, site->fault_id, evidence.png);
        shown.series = evidence.series;
        if (standing != Standing::known)
            shown.image_before =
                publish_picture(folder, site->fault_id + "-before", picture_as_accepted(*example, pictures));
        if (standing <= Standing::known && !leads_its_cause) return;
        shown.scene = publish_scene(folder, site->fault_id, evidence.scene);
        for (const auto& [path, text] : evidence.scene.shared) {
            const std::scoped_lock lock(mutex);
            if (record.shared_files.insert(path).second) write_atomically(folder / path, text);
        }
    };

    std::map<std::size_t, std::vector<PictureSlot>> by_subject;
    for (const PictureSlot& slot : std::span(slots).first(std::min(slots.size(), pictures.most_pictured))) {
        const auto next = std::ranges::upper_bound(first_cases, slot.example->case_number);
        by_subject[next - first_cases.begin() - 1].push_back(slot);
    }
    const std::vector<std::pair<std::size_t, std::vector<PictureSlot>>> groups(by_subject.begin(), by_subject.end());
    for_each_index(groups.size(), [&](std::size_t group) {
        const std::vector<PictureSlot>& own = groups[group].second;
        std::vector<const Example*> examples(own.size());
        std::ranges::transform(own, examples.begin(), &PictureSlot::example);
        pictures.evidence(groups[group].first, examples,
                          [&](std::size_t i, const Evidence& evidence) { publish(own[i], evidence); });
    });
}

}  // namespace fitgate
