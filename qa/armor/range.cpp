#include "qa/armor/range.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/generate/generator.h"
#include "qa/generate/wardrobe/wardrobe.h"
#include "qa/model/error.h"
#include "qa/model/names.h"

namespace fitgate {
namespace {

struct NumericKnob {
    std::string name;
    double lowest = 0;
    double highest = 0;
    std::function<void(double)> turn_to;
};

std::vector<NumericKnob> numeric_knobs(armor::Wearer& wearer, armor::Loadout& loadout) {
    std::vector<NumericKnob> knobs;
    const auto add_generated = [&](std::string name, double lowest, double highest, auto change) {
        knobs.push_back({std::move(name), lowest, highest, [&wearer, change](double value) {
                             Config config = wearer.config.value_or(Config{});
                             change(config, value);
                             regenerate(wearer, config);
                         }});
    };
    if (wearer.config) {
        add_generated("build", sweep_builds.front(), sweep_builds.back(),
                      [](Config& config, double value) { config.build = value; });
        for (const auto& [worn_slot, worn] : wearer.config->wear) {
            for (const gen::Knob& knob : gen::find_garment(wearer.config->wardrobe, worn.name)->knobs) {
                if (!std::holds_alternative<double>(knob.fallback)) continue;
                add_generated(worn_slot + "." + knob.name, knob.lowest, knob.highest,
                              [slot = worn_slot, name = knob.name](Config& config, double value) {
                                  config.wear[slot].knobs[name] = value;
                              });
            }
        }
    }
    if (loadout.pieces.empty()) return knobs;
    for (const armor::KnobInfo& knob : armor::all_knobs()) {
        knobs.push_back({knob.name, knob.lowest, knob.highest,
                         [&loadout, &knob](double value) { loadout.knobs.set(knob.name, value, "--knob"); }});
    }
    return knobs;
}

NumericKnob find_numeric_knob(const std::vector<NumericKnob>& knobs, const std::string& name) {
    const auto found = std::ranges::find(knobs, name, &NumericKnob::name);
    if (found != knobs.end()) return *found;
    if (std::ranges::find(armor::all_knobs(), name, &armor::KnobInfo::name) != armor::all_knobs().end())
        throw InputError(
            fmt::format("--knob: {} is a knob of armour, and none is worn.\nAdd --suit or --piece.", name));
    if (knobs.empty()) throw InputError("--knob: a file has no knobs.\nGive a generator config, or add --suit.");
    std::vector<std::string> names(knobs.size());
    std::ranges::transform(knobs, names.begin(), &NumericKnob::name);
    require_one_of(name, names, "numeric knob", "--knob");
    return {};
}

/// Both ends are always among them.
std::vector<double> values_to_try(const NumericKnob& knob, const RangeRequest& request) {
    const double from = request.from.value_or(knob.lowest);
    const double to = request.to.value_or(knob.highest);
    if (from < knob.lowest || to > knob.highest || from > to) {
        throw InputError(
            fmt::format("--from and --to: {} cannot go from {} to {}.\nStay within {} to {}, lowest first.", knob.name,
                        from, to, knob.lowest, knob.highest));
    }
    const double step = request.step.value_or(to - from >= 0.5 ? 0.1 : std::max(to - from, 1e-3) / 10);
    const double steps = std::ceil((to - from) / step - 1e-6);
    if (steps >= most_range_samples) {
        throw InputError(fmt::format("--step: {} makes more than {} values.\nUse a longer step, or a shorter range.",
                                     step, most_range_samples));
    }
    std::vector<double> values(static_cast<std::size_t>(std::max(steps, 0.0)) + 1, to);
    for (std::size_t i = 0; i + 1 < values.size(); ++i)
        values[i] = std::clamp(std::round((from + static_cast<double>(i) * step) * 1e9) / 1e9, from, to);
    return values;
}

}  // namespace

KnobRange survey_knob(armor::Wearer wearer, armor::Loadout loadout, const ExamPlan& plan, const RangeRequest& request,
                      const std::function<void(const KnobSample&, Examination)>& on_sample) {
    const NumericKnob knob = find_numeric_knob(numeric_knobs(wearer, loadout), request.knob);
    KnobRange range{wearer.outfit.character.name, knob.name};
    for (const double value : values_to_try(knob, request)) {
        knob.turn_to(value);
        armor::ArmoredSubject armored = put_on(wearer, loadout);
        armored.subject.outfit.character.name += fmt::format(":{}={}", knob.name, value);
        const std::vector<Playback>& playlist = armored.subject.playlist;
        const Exam exam(dress(armored.subject.outfit), plan);
        Examination examination{describe_subject(exam.dressed()), exam.run(playlist), limits_in_force(exam.plan())};
        KnobSample sample = summarise_sample(value, examination.cases);
        if (sample.gates.empty()) {
            throw InputError(fmt::format("{}: none of the gates applies, so nothing was examined.\nChoose other gates.",
                                         wearer.files[0]));
        }
        if (!armored.figures.empty()) sample.armor = armor::total_of(armored.figures);
        range.clips.clear();
        for (const Playback& playback : playlist) range.clips.push_back(playback.clip.name);
        on_sample(range.samples.emplace_back(std::move(sample)), std::move(examination));
    }
    return range;
}

}  // namespace fitgate
