#include "qa/report/results_json.h"

#include <nlohmann/json.hpp>

#include "qa/io/text.h"
#include "qa/judge/footprint.h"
#include "qa/judge/site_list.h"
#include "qa/judge/trends.h"
#include "qa/report/next_commands.h"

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
    if (!finding.blamed_bone.empty()) json["blamed_bone"] = printable(finding.blamed_bone);
    if (!finding.footprint.empty()) json["footprint"] = footprint_text(finding.footprint);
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

Json series_to_json(const Series& series) {
    Json json{{"figure", series.figure}};
    for (const float time_s : series.times_s) json["times_s"].push_back(rounded_figure("time_s", time_s));
    for (const float value : series.values) json["values"].push_back(rounded_figure(series.figure, value));
    return json;
}

void add_if_given(Json& json, const char* key, const std::string& text) {
    if (!text.empty()) json[key] = text;
}

/// A cause has these fields too: those of its first site, and over all its sites for the scope.
Json site_fields(const RunRecord& record, const Site& site, const std::string& sentence, const Scope& scope) {
    Json json{{"fault", site.fault_id},
              {"standing", to_string(site.standing)},
              {"sentence", sentence},
              {"cases", scope.case_numbers.size()},
              {"codes", scope.codes},
              {"remedy", site.worst().finding.remedy},
              {"worst", example_to_json(site.worst())},
              {"smallest", example_to_json(site.smallest)}};
    // Without a suite, a command names its files as they were typed.
    if (record.heading.has_suite()) json["command"] = rerun_command(record, site.smallest);
    add_if_given(json, "export_command", export_command(record.heading, site.worst()));
    for (const char* key : {"accepted", "image", "image_before", "scene", "series"}) {
        if (const auto moved = json["worst"].find(key); moved != json["worst"].end()) {
            Json value = std::move(*moved);
            json["worst"].erase(moved);
            json[key] = std::move(value);
        }
    }
    if (site.has_earlier_figures) json["earlier_figures"] = true;
    return json;
}

Json cause_to_json(const RunRecord& record, const Cause& cause) {
    const std::vector<Site>& sites = record.digest.sites;
    Json json{{"id", cause.id}, {"garment", cause.garment}};
    json.update(site_fields(record, sites[cause.sites[0]], cause.sentence, cause.scope));
    json.update({{"standing", to_string(cause.standing)}, {"remedy", cause.diagnosis.remedy}});
    if (record.heading.has_suite()) add_if_given(json, "fix_command", fix_command(record, cause));
    for (const std::size_t number : cause.sites) {
        const Site& site = sites[number];
        Json& entry = json["sites"].emplace_back(site_fields(record, site, site.sentence, site.scope));
        entry.update({{"inner", printable(inner_or_code(site.worst().finding))},
                      {"outer", printable(site.worst().finding.outer)},
                      {"families", site.scope.families}});
        entry.erase("series");
        if (site.has_earlier_figures) json["earlier_figures"] = true;
    }
    return json;
}

Json witness_to_json(const RunRecord& record, const std::string& family, const WornGarments& worn) {
    Json json{{"subject", printable(worn.subject)}, {"family", printable(family)}, {"garments", Json::object()}};
    for (const auto& [garment, extent] : worn.extents) {
        Json regions = Json::object();
        for (const auto& [bone, region] : extent.regions)
            regions[printable(bone)] = {std::llround(region.cover_mm2), std::llround(region.skin_mm2),
                                        std::llround(region.outline_mm2)};
        json["garments"][printable(garment)] = {
            {"parts", Json::array()}, {"shape", extent.shape}, {"regions_mm2", regions}};
    }
    for (const auto& [part, garment] : worn.garment_of_part) {
        if (worn.extents.contains(garment)) json["garments"][printable(garment)]["parts"].push_back(printable(part));
    }
    add_if_given(json, "portrait",
                 std::ranges::find(record.digest.families, family, &FamilyDigest::name)->portrait.image);
    return json;
}

}  // namespace

Json example_to_json(const Example& example) {
    const Finding& finding = example.finding;
    Json json{{"case", example.judged.result.id()},
              {"message", example_text(example)},
              {"frame", finding.frame},
              {"time_s", rounded_figure("time_s", finding.time_s)}};
    if (const KnownFault* accepted = example.comparison.accepted; accepted != nullptr)
        json["accepted"] = {{"figures", figures_text(accepted->finding.figures)},
                            {"reason", accepted->reason},
                            {"analysis", accepted->analysis}};
    add_if_given(json, "image", example.shown.image);
    add_if_given(json, "image_before", example.shown.image_before);
    add_if_given(json, "scene", example.shown.scene);
    if (!example.shown.series.values.empty()) json["series"] = series_to_json(example.shown.series);
    return json;
}

Json run_to_json(const RunRecord& record) {
    const RunHeading& heading = record.heading;
    const Digest& digest = record.digest;
    Json json{{"schema", results_schema},       {"status", to_string(digest.cases.worst())},
              {"suite", heading.suite},         {"baseline", heading.baseline},
              {"tolerance", heading.tolerance}, {"filters", heading.filters},
              {"shard", heading.shard},         {"notes", heading.notes},
              {"limits", heading.limits},       {"analysis", heading.analysis}};
    for (std::size_t status = 0; status < digest.cases.counts.size(); ++status)
        json["counts"][std::string(to_string(static_cast<Status>(status)))] = digest.cases.counts[status];
    add_if_given(json, "contact_sheet", record.contact_sheet);
    for (const char* list : {"errors", "causes", "garments", "drifts"}) json[list] = Json::array();
    for (const ErrorGroup& error : digest.errors)
        json["errors"].push_back({{"reason", error.reason}, {"first_case", error.first_case}, {"cases", error.cases}});
    for (const Trend& trend : digest.trends) {
        json["garments"].push_back({{"name", trend.garment},
                                    {"trend", to_string(trend.direction)},
                                    {"text", trend_text(trend)},
                                    {"accepted_mm2", rounded_figure("_mm2", trend.accepted_mm2)},
                                    {"found_mm2", rounded_figure("_mm2", trend.found_mm2)},
                                    {"lost_mm2", rounded_figure("_mm2", trend.lost_mm2)}});
    }
    for (const Drift& drift : digest.drifts) {
        json["drifts"].push_back({{"group", drift.group},
                                  {"figure", drift.figure},
                                  {"accepted", drift.accepted},
                                  {"found", rounded_figure(drift.figure, drift.found)}});
    }
    json["stale_cases"] = digest.stale_cases;
    return json;
}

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
    Json json = run_to_json(record);
    for (const Cause& cause : record.digest.causes) json["causes"].push_back(cause_to_json(record, cause));
    for (const auto& [family, worn] : record.witnesses)
        json["extents"].push_back(witness_to_json(record, family, worn));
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

}  // namespace fitgate
