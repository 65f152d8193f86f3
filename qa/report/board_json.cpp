#include "qa/report/board_json.h"

#include <nlohmann/json.hpp>

#include "qa/report/next_commands.h"
#include "qa/report/results_json.h"

namespace fitgate {
namespace {

Json axes_to_json(const AxisSets& axes) {
    Json json = Json::object();
    for (const auto& [axis, values] : axes.sets) json[axis] = values;
    return json;
}

/// A sweep gives the same few reasons thousands of times, so a cell has the number of its reason.
Json cells_to_json(const Place& place, std::span<const std::string> gates, std::vector<std::string>& reasons) {
    Json json = Json::array();
    for (const std::string& gate : gates) {
        const auto found = place.by_gate.find(gate);
        if (found == place.by_gate.end()) {
            json.push_back(nullptr);
            continue;
        }
        const BoardCell& cell = found->second;
        const std::size_t reason = std::ranges::find(reasons, cell.reason) - reasons.begin();
        if (reason == reasons.size()) reasons.push_back(cell.reason);
        const Status worst = cell.cases.worst();
        json.push_back(Json::array({to_string(worst), cell.cases[worst], cell.cases.total(),
                                    rounded_figure("depth_mm", cell.depth_mm), reason}));
    }
    return json;
}

Json site_to_json(const RunRecord& record, const Site& site) {
    Json json{{"id", site.fault_id},
              {"standing", to_string(site.standing)},
              {"sentence", site.sentence},
              {"garments", Json::array({site.inner_garment, site.outer_garment})},
              {"codes", site.scope.codes},
              {"earlier_figures", site.has_earlier_figures},
              {"command", rerun_command(record, site.smallest)}};
    for (const auto& [key, places] : site.sightings) {
        const auto& [family, clip, gate, only_warns] = key;
        json["sightings"].push_back(
            {{"family", family}, {"clip", clip}, {"gate", gate}, {"warns", only_warns}, {"places", places}});
    }
    for (const Example& example : site.examples) {
        Json& entry = json["examples"].emplace_back(example_to_json(example));
        entry.update({{"family", example.variant.family},
                      {"standing", to_string(example.comparison.standing)},
                      {"remedy", example.finding.remedy},
                      {"is_past_budget", example.shown.is_past_budget},
                      {"export_command", export_command(record.heading, example)}});
    }
    return json;
}

Json cause_to_board(const RunRecord& record, const Cause& cause) {
    Json json{{"id", cause.id},
              {"garment", cause.garment},
              {"standing", to_string(cause.standing)},
              {"sentence", cause.sentence},
              {"cases", cause.scope.case_numbers.size()},
              {"diagnosis", diagnosis_text(cause)},
              {"remedy", cause.diagnosis.remedy},
              {"explains_all", cause.diagnosis.blame >= Blame::binding},
              {"accept_command", accept_command(record, cause)},
              {"fix_command", fix_command(record, cause)}};
    for (const std::size_t site : cause.sites) json["sites"].push_back(site_to_json(record, record.digest.sites[site]));
    return json;
}

}  // namespace

Json board_json(const RunRecord& record) {
    const Digest& digest = record.digest;
    Json json = run_to_json(record);
    for (const SubjectRecord& subject :
         std::span(record.subjects).first(record.heading.has_suite() ? 0 : record.subjects.size())) {
        for (const std::string& note : subject.notes) json["notes"].push_back(note);
    }
    for (const Cause& cause : digest.causes) json["causes"].push_back(cause_to_board(record, cause));
    std::vector<std::string> reasons;
    json["families"] = Json::array();
    for (const FamilyDigest& family : digest.families) {
        Json places = Json::array();
        for (const Place& place : family.places)
            places.push_back({{"row", place.row},
                              {"column", place.column},
                              {"axes", axes_to_json(place.axes)},
                              {"cells", cells_to_json(place, digest.gates, reasons)}});
        json["families"].push_back({{"name", family.name},
                                    {"rows", family.rows},
                                    {"columns", family.columns},
                                    {"portrait", family.portrait.image},
                                    {"portrait_before", family.portrait.image_before},
                                    {"places", std::move(places)}});
    }
    json.update({{"verdict", verdict_line(digest)}, {"gates", digest.gates}, {"reasons", reasons}});
    return json;
}

}  // namespace fitgate
