#include "qa/catalogue/catalogue_subjects.h"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/catalogue/dressed_subjects.h"
#include "qa/catalogue/feature.h"
#include "qa/catalogue/files/catalogue_folder.h"
#include "qa/catalogue/files/game_json.h"
#include "qa/catalogue/files/inventory.h"
#include "qa/catalogue/references.h"
#include "qa/io/file_glob.h"
#include "qa/io/hash.h"
#include "qa/judge/verdict.h"
#include "qa/model/names.h"
#include "qa/suite/suite_entry.h"

namespace fitgate {
namespace catalogue {
namespace {

class ConventionsSubject final : public Subject {
public:
    ConventionsSubject(std::string name, std::shared_ptr<const Store> store, Limits limits)
        : name_(std::move(name)), store_(std::move(store)), limits_(std::move(limits)) {}

    std::vector<CaseName> cases() const override {
        return {{name_, std::string(rest_clip_name), std::string(catalogue_gate.name)}};
    }

    /// Reading the files is all the work, so the result is its own key.
    std::string content_key() const override {
        std::string text;
        for (const auto& [name, value] : result().metrics) text += fmt::format("{} {}\n", name, value);
        for (const Finding& finding : result().findings)
            text += fmt::format("{} {} {} {}\n", finding.code, to_string(finding.severity), finding.message,
                                finding.remedy);
        return content_hash(text);
    }

    Examination run(std::span<const CaseName> wanted) const override {
        return {{name_}, std::vector<CaseResult>(wanted.size(), result())};
    }

private:
    /// No lock is held while the files are read, since a waiting thread takes up other subjects.
    const CaseResult& result() const {
        if (const std::lock_guard lock(mutex_); result_) return *result_;
        CaseResult fresh = check_catalogue(take_inventory(*store_), limits_);
        fresh.subject = name_;
        judge(fresh);
        const std::lock_guard lock(mutex_);
        return result_ ? *result_ : result_.emplace(std::move(fresh));
    }

    std::string name_;
    std::shared_ptr<const Store> store_;
    Limits limits_;
    mutable std::mutex mutex_;
    mutable std::optional<CaseResult> result_;
};

/// The entry's plan, in which a catalogue's own clips and a sample of raster frames are the defaults.
std::shared_ptr<const PlayPlan> plan_of(const SuiteEntry& entry, const Catalogue& catalogue, bool& runs_conventions) {
    Json own = entry.own.json();
    if (!entry.setting("raster_frames").is_given()) own["raster_frames"] = 4;
    if (!entry.setting("clips").is_given()) {
        const std::string folder = entry.own["folder"].text();
        own["clips"] = catalogue.files_in("animations", ".glb").empty() ? "builtin:*" : folder + "/animations/*.glb";
    }
    bool runs_frame_gates = true;
    runs_conventions = true;
    if (std::vector<std::string> gates = entry.setting("gates").texts(); !gates.empty()) {
        runs_conventions = std::erase(gates, catalogue_gate.name) > 0;
        runs_frame_gates = !gates.empty();
        own["gates"] = gates;
    }
    if (!runs_frame_gates) return nullptr;
    return read_play_plan(
        {JsonValue(own, entry.own.place(), manual_page), entry.top, entry.folder, entry.suite, entry.gates},
        Proportions::from_body);
}

/// The names that match any of the globs; all of them if none is given.
template <class Named, class NameOf>
std::vector<Named> chosen(const JsonValue& globs, std::vector<Named> all, NameOf name_of) {
    if (!globs.is_given()) return all;
    std::vector<std::string> names;
    names.reserve(all.size());
    for (const Named& one : all) names.push_back(std::invoke(name_of, one));
    const std::vector<std::string> wanted = globs.texts();
    for (const std::string& glob : wanted) {
        if (std::ranges::any_of(names, [&](const std::string& name) { return glob_matches(glob, name); })) continue;
        globs.refuse(fmt::format("nothing matches \"{}\" (nearest: \"{}\")", glob, nearest_name(glob, names)),
                     "Choose from: " + join(names));
    }
    std::erase_if(all, [&](const Named& one) {
        return std::ranges::none_of(
            wanted, [&](const std::string& glob) { return glob_matches(glob, std::invoke(name_of, one)); });
    });
    return all;
}

class SubjectLister {
public:
    SubjectLister(const SuiteEntry& entry, std::shared_ptr<const CatalogueInputs> inputs,
                  std::shared_ptr<const PlayPlan> plan)
        : entry_(entry),
          inputs_(std::move(inputs)),
          catalogue_(inputs_->store->catalogue),
          plan_(std::move(plan)),
          items_(chosen(entry.own["garments"], catalogue_.items, &Item::name)),
          outfits_(chosen(entry.own["outfits"], catalogue_.outfits, &Descriptor::name)) {}

    /// Body by body, so that a large catalogue's files are still at hand when they are needed again.
    void add_all() {
        const JsonValue pairs = entry_.own["pairs"];
        const std::size_t extent = pairs.is_given() ? pairs.choice({"overlap", "whole", "none"}) : 0;
        const auto layer_plan = std::make_shared<PlayPlan>(*plan_);
        std::erase_if(layer_plan->exam.gates, [](const FrameGate* gate) { return !judges_layers(*gate); });
        entry_.note("Hidden segments are drawn for every gate but cull, seam and retrofit.");
        if (extent == 0) entry_.note("Two garments are examined only where they overlap, by poke, layer and pose.");
        for (const std::string& body : chosen(entry_.own["bodies"], catalogue_.bodies, std::identity())) {
            for (const Item& item : items_) add(item.name, wearing(body, std::array{item.name}));
            for (Descriptor outfit : outfits_) {
                if (!outfit.body.empty() && outfit.body != body) continue;
                outfit.body = body;
                if (dangling_names(catalogue_, outfit).empty()) add(outfit_family(outfit), outfit);
            }
            if (extent != 2) add_pairs(body, extent == 0 ? layer_plan : nullptr);
        }
        if (!entry_.own["descriptors"].is_given()) return;
        const std::vector<Path> files = entry_.files(entry_.own["descriptors"]);
        const std::vector<std::string> labels = labels_of_files(files);
        for (std::size_t i = 0; i < files.size(); ++i) {
            const Descriptor descriptor = read_descriptor(files[i], catalogue_);
            entry_.add(
                dressed_subject(plan_, member("descriptor." + labels[i], descriptor.body), inputs_, descriptor, true));
        }
    }

private:
    CharacterSubject::Member member(const std::string& family, const std::string& body) const {
        const double oddness = body == catalogue_.bodies[0] ? 0 : 1;
        return {entry_.named(family + ":" + body), {entry_.named(family), {{"body types", body}}, "", body, oddness}};
    }

    /// What is missing is the business of the gate `catalogue`.
    bool is_complete(const Descriptor& look) const {
        return std::ranges::all_of(
            look.clothing, [&](const Wearing& worn) { return catalogue_.has(variant_file(worn.item, look.body)); });
    }

    void add(const std::string& family, const Descriptor& look, bool has_portrait = true) const {
        if (is_complete(look))
            entry_.add(dressed_subject(plan_, member(family, look.body), inputs_, look, has_portrait));
    }

    void add_pairs(const std::string& body, const std::shared_ptr<const PlayPlan>& layer_plan) const {
        for (auto first = items_.begin(); first != items_.end(); ++first) {
            for (auto second = first + 1; second != items_.end(); ++second) {
                const Descriptor look = wearing(body, std::array{first->name, second->name});
                if (!catalogue_.go_together(*first, *second) || !is_complete(look)) continue;
                const std::string family = pair_family(*first, *second);
                if (!layer_plan) {
                    add(family, look, false);
                } else if (!layer_plan->exam.gates.empty()) {
                    entry_.add(overlap_subject(layer_plan, member(family, body), inputs_, look));
                }
            }
        }
    }

    const SuiteEntry& entry_;
    std::shared_ptr<const CatalogueInputs> inputs_;
    const Catalogue& catalogue_;
    std::shared_ptr<const PlayPlan> plan_;
    std::vector<Item> items_;
    std::vector<Descriptor> outfits_;
};

}  // namespace
}  // namespace catalogue

void add_catalogue_subjects(const SuiteEntry& entry) {
    using namespace catalogue;
    std::vector<std::string> keys = with_play_keys(
        {"folder", "bodies", "garments", "outfits", "pairs", "descriptors", "allow_through", "published"});
    std::erase(keys, "coverage");
    entry.require_keys(keys);
    const auto open = [&](const JsonValue& folder) {
        auto store = std::make_shared<const Store>(read_catalogue(from_working_folder(entry.folder / folder.text())));
        for (const std::string& file : asset_paths(store->catalogue)) entry.suite.input_files.insert(file);
        return store;
    };
    const auto inputs = std::make_shared<const CatalogueInputs>(CatalogueInputs{
        open(entry.own["folder"]), entry.own["published"].is_given() ? open(entry.own["published"]) : nullptr,
        entry.own["allow_through"].texts()});
    bool runs_conventions = true;
    const std::shared_ptr<const PlayPlan> plan = plan_of(entry, inputs->store->catalogue, runs_conventions);
    if (runs_conventions)
        entry.add(std::make_unique<ConventionsSubject>(entry.named(conventions_family), inputs->store, entry.limits()));
    if (plan) SubjectLister(entry, inputs, plan).add_all();
}

std::optional<JsonValue> suite_of_catalogue(const Path& folder) {
    if (!catalogue::is_catalogue(folder)) return std::nullopt;
    return JsonValue({{"baseline", "baselines/catalogue"}, {"subjects", {{"kind", "catalogue"}, {"folder", "."}}}},
                     folder.string(), "docs/suites.md");
}

std::vector<StarterEntry> claim_catalogues(std::vector<Path>& files, const Path& suite_folder) {
    std::set<Path> roots;
    for (const Path& file : files) {
        const Path bodies = file.parent_path().parent_path();
        if (bodies.filename() == "bodies" && glob_matches("seg_*.glb", file.filename().string()))
            roots.insert(bodies.parent_path());
    }
    std::erase_if(files, [&](const Path& file) {
        return std::ranges::any_of(roots, [&](const Path& root) {
            return std::mismatch(root.begin(), root.end(), file.begin(), file.end()).first == root.end();
        });
    });
    std::vector<StarterEntry> entries;
    for (const Path& root : roots) {
        const std::string place =
            std::filesystem::proximate(std::filesystem::absolute(root / "."), suite_folder).generic_string();
        Json entry{{"kind", "catalogue"}, {"folder", place}};
        if (roots.size() > 1) entry["prefix"] = safe_file_name(place) + "~";
        entries.push_back({(root / "").string() + ": a catalogue", {entry, "", ""}});
    }
    return entries;
}

}  // namespace fitgate
