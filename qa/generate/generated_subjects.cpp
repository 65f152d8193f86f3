#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/generate/config_file.h"
#include "qa/generate/feature.h"
#include "qa/generate/generated_body.h"
#include "qa/generate/try_on.h"
#include "qa/generate/wardrobe/wardrobe.h"
#include "qa/io/asset_file.h"
#include "qa/io/hash.h"
#include "qa/model/error.h"
#include "qa/outfit/assemble.h"
#include "qa/suite/content_keys.h"
#include "qa/suite/init/starter_suite.h"
#include "qa/suite/subjects/published_files.h"
#include "qa/suite/suite_entry.h"

namespace fitgate {
namespace {

GeneratedFamily read_family(const Path& path, const gen::Wardrobe& wardrobe, const Path& earlier) {
    GeneratedFamily family{read_config(path, wardrobe), content_hash(read_file(path))};
    for (const auto& [slot, worn] : family.config.wear)
        family.key += gen::find_garment(family.config.wardrobe, worn.name)->key;
    if (earlier.empty()) return family;
    family.published = std::make_shared<Character>(assemble_outfit(std::array{read_asset(earlier)}, {}).character);
    family.key += content_key_of(*family.published);
    return family;
}

/// One that cannot be read is added to the suite as a broken subject.
std::vector<GeneratedFamily> read_families(const SuiteEntry& entry) {
    gen::Wardrobe wardrobe;
    gen::add_garment_folders(entry.own["garments"], entry.folder, wardrobe);
    PublishedFiles published(entry);
    std::vector<GeneratedFamily> families;
    for (const Path& path : entry.files(entry.own["configs"])) {
        try {
            families.push_back(read_family(path, wardrobe, published.earlier_version_of(path)));
        } catch (const InputError& error) {
            entry.add(broken_subject(entry.named(path.generic_string()), error.what()));
        }
    }
    published.require_some_used();
    return families;
}

struct BodyChoice {
    Age age;
    Figure figure;
    double build;
    FacialExpression expression;
};

/// An axis that the entry leaves out is empty, and each config keeps its own value.
struct BodyAxes {
    std::vector<Age> ages;
    std::vector<Figure> figures;
    std::vector<double> builds;
    std::vector<FacialExpression> expressions;
};

bool asks_for_all(const JsonValue& field) {
    return field.is_text() && field.text() == "all";
}

template <class Value, std::size_t Count>
std::vector<Value> read_axis(const JsonValue& field, const std::array<Value, Count>& all) {
    if (asks_for_all(field)) return {all.begin(), all.end()};
    std::vector<std::string> names;
    names.reserve(Count);
    for (const Value value : all) names.emplace_back(to_string(value));
    std::set<Value> values;
    for (const JsonValue& item : field.items()) values.insert(all[item.choice(names)]);
    if (field.is_given() && values.empty()) field.refuse("the list is empty", "Give \"all\", or leave the key out");
    return {values.begin(), values.end()};
}

BodyAxes read_axes(const JsonValue& entry) {
    BodyAxes axes{read_axis(entry["age"], all_ages),
                  read_axis(entry["figure"], all_figures),
                  {},
                  read_axis(entry["expression"], all_expressions)};
    if (asks_for_all(entry["build"])) {
        axes.builds.assign(sweep_builds.begin(), sweep_builds.end());
    } else if (entry["build"].is_given()) {
        axes.builds = read_numbers(entry["build"], sweep_builds.front(), sweep_builds.back());
    }
    return axes;
}

template <class Value>
Value chosen(const std::vector<Value>& axis, std::size_t choice, Value own) {
    return axis.empty() ? own : axis[choice];
}

CharacterSubject::Member describe_body(const std::string& family, const BodyChoice& body) {
    const std::string age(to_string(body.age));
    const std::string figure(to_string(body.figure));
    const std::string build = fmt::format("{}", body.build);
    const std::string expression(to_string(body.expression));
    const double oddness = 10 * std::abs(body.build - 1) + (body.age == Age::adult ? 0 : 1.5) +
                           (body.expression == FacialExpression::neutral ? 0 : 0.25);
    return {fmt::format("{}:{}-{}-{}-{}", family, age, figure, build, expression),
            {family,
             {{"ages", age}, {"figures", figure}, {"builds", build}, {"expressions", expression}},
             age + " " + figure,
             "build " + build,
             oddness}};
}

void add_bodies(const SuiteEntry& entry, const std::shared_ptr<const PlayPlan>& plan,
                const std::shared_ptr<const GeneratedFamily>& family, const BodyAxes& axes,
                std::span<const Combination> rows) {
    const Config& own = family->config;
    std::vector<FacialExpression> expressions;
    std::vector<CharacterSubject::Member> members;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const Combination& row = rows[i];
        const BodyChoice body{chosen(axes.ages, row[0], own.age), chosen(axes.figures, row[1], own.figure),
                              chosen(axes.builds, row[2], own.build), chosen(axes.expressions, row[3], own.expression)};
        expressions.push_back(body.expression);
        members.push_back(describe_body(entry.named(own.name), body));
        if (i + 1 < rows.size() && std::equal(row.begin(), row.end() - 1, rows[i + 1].begin())) continue;
        entry.add(std::make_unique<GeneratedBody>(plan, std::exchange(members, {}), family,
                                                  GeneratedBody::Shape{body.age, body.figure, body.build},
                                                  std::exchange(expressions, {})));
    }
}

}  // namespace

void add_generated_subjects(const SuiteEntry& entry) {
    entry.require_keys(with_play_keys(
        {"configs", "garments", "try_on", "age", "figure", "build", "expression", "sample", "published"}));
    const std::shared_ptr<const PlayPlan> plan = read_play_plan(entry, Proportions::from_body);
    const BodyAxes axes = read_axes(entry.own);
    std::array sizes{axes.ages.size(), axes.figures.size(), axes.builds.size(), axes.expressions.size()};
    for (std::size_t& size : sizes) size = std::max<std::size_t>(size, 1);
    const std::vector<Combination> rows = entry.combinations(sizes);
    constexpr int largest_sample = 1000;
    const std::size_t sample =
        entry.own["sample"].is_given() ? entry.own["sample"].whole_number(1, largest_sample) : rows.size();
    if (sample < rows.size())
        entry.note(fmt::format("Each config is examined on {} of {} bodies.", sample, rows.size()));
    const auto add = [&](GeneratedFamily family) {
        const std::vector<Combination> chosen_rows = sample_combinations(rows, sample, family.config.name);
        add_bodies(entry, plan, std::make_shared<GeneratedFamily>(std::move(family)), axes, chosen_rows);
    };

    const bool tries_on = entry.own["try_on"].is_given();
    const bool is_bare = tries_on && !entry.own["configs"].is_given();
    const auto garments = read_try_on(entry, *plan);
    for (const GeneratedFamily& family : is_bare ? std::vector<GeneratedFamily>(1) : read_families(entry)) {
        if (!tries_on) add(family);
        for (const auto& garment : garments) {
            GeneratedFamily wearer{family.config, family.key + garment->key(), family.published, garment};
            wearer.config.name = is_bare ? garment->name() : family.config.name + "+" + garment->name();
            add(std::move(wearer));
        }
    }
}

std::vector<StarterEntry> claim_configs(std::vector<Path>& files, const Path& suite_folder) {
    std::vector<Path> configs;
    std::ranges::copy_if(files, std::back_inserter(configs), [](const Path& file) {
        try {
            return file.extension() == ".json" && !read_config(file).wear.empty();
        } catch (const InputError&) {
            return false;
        }
    });
    if (configs.empty()) return {};
    const Json entry{{"kind", "generated"}, {"configs", globs_for(configs, suite_folder)},
                     {"age", "all"},        {"figure", "all"},
                     {"build", {0.7, 1.4}}, {"clips", "builtin:walk"}};
    return {{fmt::format("{} configs", configs.size()), {entry, "", ""}}};
}

}  // namespace fitgate
