#include "qa/report/sweep/sweep_json.h"

#include <nlohmann/json.hpp>

#include "qa/report/quoting.h"
#include "qa/report/results_json.h"

namespace fitgate {
namespace {

std::string on_one_line(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json example_to_json(const Example& example) {
    const Finding& finding = example.finding;
    return {{"case", example.judged.result.id()},
            {"message", example_text(example)},
            {"frame", finding.frame},
            {"time_s", rounded_figure("time_s", finding.time_s)}};
}

Json series_to_json(const Series& series) {
    Json json{{"figure", series.figure}};
    for (const float time_s : series.times_s) json["times_s"].push_back(rounded_figure("time_s", time_s));
    for (const float value : series.values) json["values"].push_back(rounded_figure(series.figure, value));
    return json;
}

Json cause_to_json(const SweepRecord& record, const SweepCause& cause) {
    Json json{{"fault", cause.fault_id},
              {"standing", to_string(cause.standing)},
              {"sentence", cause.sentence},
              {"cases", cause.cases},
              {"codes", cause.codes},
              {"remedy", cause.worst.finding.remedy},
              {"worst", example_to_json(cause.worst)},
              {"smallest", example_to_json(cause.smallest)},
              {"command", shell_command(record.reproduce(cause.smallest.judged.result))}};
    if (const KnownFault* accepted = cause.worst.accepted; accepted != nullptr)
        json["accepted"] = {{"figures", figures_text(accepted->finding.figures)},
                            {"reason", accepted->reason},
                            {"analysis", accepted->analysis}};
    if (cause.has_earlier_figures) json["earlier_figures"] = true;
    for (const auto& [key, text] : {std::pair{"export_command", shell_command(export_words(record.heading, cause))},
                                    {"image", cause.image},
                                    {"image_before", cause.image_before},
                                    {"scene", cause.scene}}) {
        if (!text.empty()) json[key] = text;
    }
    if (!cause.series.values.empty()) json["series"] = series_to_json(cause.series);
    return json;
}

Json digest_to_json(const SweepRecord& record) {
    const SweepHeading& heading = record.heading;
    const Digest& digest = record.digest;
    Json json{{"schema", results_schema},       {"status", to_string(digest.cases.worst())},
              {"suite", heading.suite},         {"baseline", heading.baseline},
              {"tolerance", heading.tolerance}, {"filters", heading.filters},
              {"shard", heading.shard},         {"notes", heading.notes},
              {"limits", heading.limits},       {"analysis", heading.analysis}};
    for (std::size_t status = 0; status < digest.cases.counts.size(); ++status)
        json["counts"][std::string(to_string(static_cast<Status>(status)))] = digest.cases.counts[status];
    if (!record.contact_sheet.empty()) json["contact_sheet"] = record.contact_sheet;
    for (const char* list : {"errors", "causes", "drifts"}) json[list] = Json::array();
    for (const ErrorGroup& error : digest.errors)
        json["errors"].push_back({{"reason", error.reason}, {"first_case", error.first_case}, {"cases", error.cases}});
    for (const SweepCause& cause : digest.causes) json["causes"].push_back(cause_to_json(record, cause));
    for (const Drift& drift : digest.drifts) {
        json["drifts"].push_back({{"group", drift.group},
                                  {"figure", drift.figure},
                                  {"accepted", drift.accepted},
                                  {"found", rounded_figure(drift.figure, drift.found)}});
    }
    json["stale_cases"] = digest.stale_cases;
    return json;
}

/// One entry per gate: null, or the worst status, its cases, all cases, the depth and the causes.
Json cells_to_json(const std::map<std::string, BoardCell>& cells, std::span<const std::string> gates) {
    Json json = Json::array();
    for (const std::string& gate : gates) {
        const auto found = cells.find(gate);
        if (found == cells.end()) {
            json.push_back(nullptr);
            continue;
        }
        const BoardCell& cell = found->second;
        json.push_back(Json::array({to_string(cell.cases.worst()), cell.cases[cell.cases.worst()], cell.cases.total(),
                                    rounded_figure("depth_mm", cell.depth_mm), cell.causes}));
    }
    return json;
}

}  // namespace

std::string sweep_json_opening(const SweepRecord& record) {
    Json json = digest_to_json(record);
    json["subjects"] = Json::array();
    for (const SubjectRecord& subject : record.subjects) json["subjects"].push_back(subject_to_json(subject));
    std::string text = "{\n";
    for (const auto& item : json.items()) {
        text += on_one_line(item.key()) + ": ";
        if (item.value().is_array() && !item.value().empty()) {
            for (const Json& element : item.value())
                text += (text.back() == ' ' ? "[\n" : ",\n") + on_one_line(element);
            text += "\n],\n";
        } else {
            text += on_one_line(item.value()) + ",\n";
        }
    }
    return text + "\"cases\": [";
}

std::string board_json(const SweepRecord& record) {
    Json json = digest_to_json(record);
    const std::vector<std::string>& gates = record.digest.gates;
    json["verdict"] = verdict_line(record.digest);
    json["gates"] = gates;
    json["families"] = Json::array();
    for (const FamilyDigest& family : record.digest.families) {
        Json places = Json::array();
        for (const auto& [place, cells] : family.by_place)
            places.push_back(Json::array({place.first, place.second, cells_to_json(cells, gates)}));
        json["families"].push_back({{"name", family.name},
                                    {"cells", cells_to_json(family.by_gate, gates)},
                                    {"rows", family.rows},
                                    {"columns", family.columns},
                                    {"places", std::move(places)}});
    }
    std::string text;
    for (const char letter : on_one_line(json)) {
        if (letter == '<') {
            text += "\\u003c";
        } else {
            text += letter;
        }
    }
    return text;
}

}  // namespace fitgate
