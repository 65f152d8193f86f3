#include "qa/report/results_json.h"

#include <cmath>

#include <nlohmann/json.hpp>

#include "qa/judge/verdict.h"

namespace fitgate {
namespace {

void add_figures(Json& object, const Figures& figures) {
    for (const auto& [name, value] : figures) {
        const bool is_count =
            value == std::floor(value) && std::abs(value) < 1e15 && !name.ends_with("_mm") && !name.ends_with("_mm2");
        object[name] = is_count ? Json(static_cast<std::int64_t>(value)) : Json(rounded_figure(name, value));
    }
}

Json finding_to_json(const Finding& finding) {
    Json json{{"code", finding.code},
              {"severity", to_string(finding.severity)},
              {"message", finding.message},
              {"remedy", finding.remedy},
              {"inner", finding.inner},
              {"outer", finding.outer},
              {"bone", finding.bone},
              {"frame", finding.frame},
              {"time_s", rounded_figure("time_s", finding.time_s)},
              {"first_frame", finding.first_frame},
              {"last_frame", finding.last_frame}};
    for (const float coordinate : finding.position_m)
        json["position_m"].push_back(rounded_figure("position_m", coordinate));
    add_figures(json, finding.figures);
    if (!finding.image.empty()) json["image"] = finding.image;
    return json;
}

Json subject_to_json(const SubjectRecord& subject) {
    Json json{{"name", subject.name}, {"parts", Json::array()}, {"notes", subject.notes}};
    for (const PartRecord& part : subject.parts)
        json["parts"].push_back({{"name", part.name}, {"role", part.role}, {"triangles", part.triangles}});
    return json;
}

}  // namespace

Json case_to_json(const CaseResult& result) {
    Json json{{"id", result.id()},
              {"subject", result.subject},
              {"gate", result.gate},
              {"clip", result.clip},
              {"status", to_string(result.status)}};
    if (!result.reason.empty()) json["reason"] = result.reason;
    add_figures(json["metrics"] = Json::object(), result.metrics);
    json["findings"] = Json::array();
    for (const Finding& finding : result.findings) json["findings"].push_back(finding_to_json(finding));
    return json;
}

std::string results_json(const RunRecord& record) {
    Json json{{"schema", results_schema},
              {"status", to_string(worst_status(record.cases))},
              {"subjects", Json::array()},
              {"limits", Json::object()},
              {"cases", Json::array()}};
    for (const SubjectRecord& subject : record.subjects) json["subjects"].push_back(subject_to_json(subject));
    for (const auto& [name, value] : record.limits) json["limits"][name] = value;
    for (const CaseResult& result : record.cases) json["cases"].push_back(case_to_json(result));
    return to_text(json);
}

}  // namespace fitgate
