#include "qa/report/results_json.h"

#include <nlohmann/json.hpp>

#include "qa/judge/verdict.h"
#include "qa/model/analysis_version.h"
#include "qa/report/case_line.h"

namespace fitgate {

Json subject_to_json(const SubjectRecord& subject) {
    Json json{{"name", subject.name}, {"parts", Json::array()}, {"notes", subject.notes}};
    for (const PartRecord& part : subject.parts)
        json["parts"].push_back(
            {{"name", part.name}, {"role", part.role}, {"kind", part.kind}, {"triangles", part.triangles}});
    return json;
}

Json case_to_json(const CaseResult& result) {
    std::string line;
    append_case_line(line, result);
    return Json::parse(line);
}

std::string results_json(const RunRecord& record) {
    Json json{
        {"schema", results_schema},  {"analysis", analysis_version}, {"status", to_string(worst_status(record.cases))},
        {"subjects", Json::array()}, {"limits", Json::object()},     {"cases", Json::array()}};
    for (const SubjectRecord& subject : record.subjects) json["subjects"].push_back(subject_to_json(subject));
    for (const auto& [name, value] : record.limits) json["limits"][name] = value;
    for (const CaseResult& result : record.cases) json["cases"].push_back(case_to_json(result));
    return to_text(json);
}

}  // namespace fitgate
