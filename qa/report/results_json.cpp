#include "qa/report/results_json.h"

#include <nlohmann/json.hpp>

#include "qa/io/text.h"
#include "qa/report/quoting.h"

namespace fitgate {
namespace {

/// A count is a whole number. A length or a time is a real one, even when it happens to be whole.
Json figure_to_json(std::string_view name, double value) {
    const double rounded = rounded_figure(name, value);
    const bool has_unit = name.ends_with("_mm") || name.ends_with("_mm2") || name == "position_m" || name == "time_s";
    return !has_unit && rounded == std::floor(rounded) && std::abs(rounded) < 1e15 ? Json(std::llround(rounded))
                                                                                   : Json(rounded);
}

Json finding_to_json(const Finding& finding, Standing standing) {
    Json json;
    json["code"] = finding.code;
    json["severity"] = to_string(finding.severity);
    if (standing != Standing::none) json["standing"] = to_string(standing);
    json["message"] = printable(finding.message);
    json["remedy"] = printable(finding.remedy);
    json["inner"] = printable(finding.inner);
    json["outer"] = printable(finding.outer);
    json["bone"] = printable(finding.bone);
    json["frame"] = finding.frame;
    json["time_s"] = figure_to_json("time_s", finding.time_s);
    json["first_frame"] = finding.first_frame;
    json["last_frame"] = finding.last_frame;
    for (const float along_m : finding.position_m) json["position_m"].push_back(figure_to_json("position_m", along_m));
    for (const auto& [name, value] : finding.figures) json[name] = figure_to_json(name, value);
    if (!finding.image.empty()) json["image"] = finding.image;
    return json;
}

Json subject_to_json(const SubjectRecord& subject) {
    Json json{{"name", subject.name}, {"parts", Json::array()}, {"notes", subject.notes}};
    for (const PartRecord& part : subject.parts)
        json["parts"].push_back(
            {{"name", part.name}, {"role", part.role}, {"kind", part.kind}, {"triangles", part.triangles}});
    return json;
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

Json cause_to_json(const RunRecord& record, const Cause& cause) {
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

Json digest_to_json(const RunRecord& record) {
    const RunHeading& heading = record.heading;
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
    for (const Cause& cause : digest.causes) json["causes"].push_back(cause_to_json(record, cause));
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

Json case_to_json(const CaseResult& result, std::span<const Comparison> comparisons, std::string_view family) {
    Json json;
    json["id"] = printable(result.id());
    json["subject"] = printable(result.subject);
    if (!family.empty()) json["family"] = printable(family);
    json["gate"] = result.gate;
    json["clip"] = printable(result.clip);
    json["status"] = to_string(result.status);
    if (!result.reason.empty()) json["reason"] = printable(result.reason);
    Json& metrics = json["metrics"] = Json::object();
    for (const auto& [name, value] : result.metrics) metrics[name] = figure_to_json(name, value);
    Json& findings = json["findings"] = Json::array();
    for (std::size_t i = 0; i < result.findings.size(); ++i)
        findings.push_back(
            finding_to_json(result.findings[i], comparisons.empty() ? Standing::none : comparisons[i].standing));
    return json;
}

std::string results_opening(const RunRecord& record) {
    Json json = digest_to_json(record);
    // Without a suite, a command names its files as they were typed.
    for (Json& cause : json["causes"]) {
        if (!record.heading.has_suite()) cause.erase("command");
    }
    json["subjects"] = Json::array();
    for (const SubjectRecord& subject : record.subjects) json["subjects"].push_back(subject_to_json(subject));
    std::string text = "{\n";
    for (const auto& item : json.items()) {
        text += to_line(item.key()) + ": ";
        if (item.value().is_array() && !item.value().empty()) {
            for (const Json& element : item.value()) text += (text.back() == ' ' ? "[\n" : ",\n") + to_line(element);
            text += "\n],\n";
        } else {
            text += to_line(item.value()) + ",\n";
        }
    }
    return text + "\"cases\": [";
}

std::string board_json(const RunRecord& record) {
    Json json = digest_to_json(record);
    for (const SubjectRecord& subject :
         std::span(record.subjects).first(record.heading.has_suite() ? 0 : record.subjects.size())) {
        for (const std::string& note : subject.notes) json["notes"].push_back(note);
    }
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
    for (const char letter : to_line(json)) {
        if (letter == '<') {
            text += "\\u003c";
        } else {
            text += letter;
        }
    }
    return text;
}

}  // namespace fitgate
