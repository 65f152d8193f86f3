#include "qa/suite/accept/results_reader.h"

#include <fstream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/io/text.h"
#include "qa/judge/footprint.h"
#include "qa/model/error.h"
#include "qa/report/results_json.h"

namespace fitgate {
namespace {

template <class Enum>
Enum enum_named(const Json& name, Enum last) {
    for (int value = 0; value <= static_cast<int>(last); ++value) {
        if (to_string(static_cast<Enum>(value)) == name.get_ref<const std::string&>()) return static_cast<Enum>(value);
    }
    throw std::invalid_argument("unknown value " + name.dump());
}

Figures numbers_in(const Json& object) {
    Figures figures;
    for (const auto& item : object.items()) {
        if (item.value().is_number()) figures[item.key()] = item.value();
    }
    return figures;
}

Finding finding_from_json(const Json& json) {
    Finding finding{.code = json.at("code"),
                    .severity = enum_named(json.at("severity"), Severity::fail),
                    .inner = json.at("inner"),
                    .outer = json.at("outer"),
                    .bone = json.at("bone"),
                    .first_frame = json.at("first_frame"),
                    .last_frame = json.at("last_frame"),
                    .frame = json.at("frame"),
                    .figures = numbers_in(json),
                    .image = json.value("image", "")};
    for (int axis = 0; axis < 3; ++axis) finding.position_m[axis] = json.at("position_m").at(axis);
    for (const char* name : {"frame", "first_frame", "last_frame", "time_s"}) finding.figures.erase(name);
    std::optional<Footprint> footprint = parse_footprint(json.value("footprint", ""));
    if (!footprint) throw std::invalid_argument("a footprint is damaged");
    finding.footprint = std::move(*footprint);
    return finding;
}

CaseResult case_from_json(const Json& json) {
    CaseResult result{json.at("subject"), json.at("clip"), json.at("gate"),
                      enum_named(json.at("status"), Status::error)};
    if (!was_examined(result.status)) return result;
    result.metrics = numbers_in(json.at("metrics"));
    for (const Json& finding : json.at("findings")) result.findings.push_back(finding_from_json(finding));
    return result;
}

void read_causes(const Json& causes, StoredRun& run) {
    for (const Json& json : causes) {
        if (!json.contains("id")) continue;
        StoredCause& cause = run.causes[json.at("id")];
        cause.kind = class_of(enum_named(json.at("standing"), Standing::fresh));
        cause.garment = json.at("garment");
        for (const Json& site : json.at("sites")) {
            for (const Json& family : site.at("families"))
                cause.places.insert({printable(family.get<std::string>()), site.at("inner"), site.at("outer")});
        }
    }
}

void read_witnesses(const Json& witnesses, StoredRun& run) {
    for (const Json& json : witnesses) {
        StoredWitness& witness = run.witnesses[json.at("subject")];
        witness.family = json.at("family");
        witness.portrait = json.value("portrait", "");
        for (const auto& garment : json.at("garments").items()) {
            Extent& extent = witness.worn.extents[garment.key()];
            extent.shape = garment.value().at("shape");
            extent.analysis = run.heading.analysis;
            for (const Json& part : garment.value().at("parts")) witness.worn.garment_of_part[part] = garment.key();
            for (const auto& region : garment.value().at("regions_mm2").items())
                extent.regions[region.key()] = {region.value().at(0), region.value().at(1), region.value().at(2)};
        }
    }
}

/// Parses the file with each of its cases handed to `take` and dropped.
Json parse_without_cases(const Path& path, const std::function<void(const Json&)>& take) {
    std::ifstream stream(path, std::ios::binary);
    if (!stream || !std::filesystem::is_regular_file(path))
        throw InputError(path.string() + ": no such file.\nName the results.json of a run, or its folder.");
    bool is_in_cases = false;
    return Json::parse(stream, [&](int depth, Json::parse_event_t event, const Json& parsed) {
        if (depth == 1 && event == Json::parse_event_t::key) is_in_cases = parsed == "cases";
        if (!is_in_cases || depth != 2 || event != Json::parse_event_t::object_end) return true;
        take(parsed);
        return false;
    });
}

}  // namespace

StoredRun read_results(const Path& path,
                       const std::function<void(const StoredRun&, const std::string& family, CaseResult)>& take_case) {
    try {
        // A tool may have put the cases before the heading, so the file is read twice.
        const Json json = parse_without_cases(path, [](const Json&) {});
        // Only analysis 1 wrote results that name none.
        const Json analysis = json.value("analysis", Json(1));
        if (!analysis.is_number_integer() || analysis < 1)
            throw std::invalid_argument("unknown analysis " + analysis.dump());
        if (json.at("schema") > results_schema || analysis > analysis_version)
            throw InputError(path.string() + ": a newer fitgate wrote these results.\nUpgrade this one.");
        if (json.value("suite", "").empty())
            throw InputError(path.string() +
                             ": these are not the results of a suite.\nOnly fitgate run has baselines.");
        // Without its name, GCC 12 destroys the heading twice if what follows it throws.
        StoredRun run{RunHeading{json.at("suite"), json.at("baseline"), json.at("tolerance"), json.at("filters"),
                                 json.at("shard")},
                      json.at("stale_cases")};
        run.heading.analysis = analysis;
        read_causes(json.value("causes", Json::array()), run);
        read_witnesses(json.value("extents", Json::array()), run);
        parse_without_cases(path, [&](const Json& one) { take_case(run, one.at("family"), case_from_json(one)); });
        return run;
    } catch (const Json::exception& error) {
        throw InputError(fmt::format("{}: {:.300}.\nThe file is truncated or damaged: copy it again.", path.string(),
                                     printable(error.what())));
    } catch (const std::invalid_argument& error) {
        throw InputError(fmt::format("{}: {}.\nUse the results as fitgate wrote them.", path.string(), error.what()));
    }
}

}  // namespace fitgate
