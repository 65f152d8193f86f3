#include "qa/armor/report/armor_json.h"

#include <nlohmann/json.hpp>

#include "qa/io/json.h"

namespace fitgate {
namespace {

double to_decimals(double value, int decimals) {
    const double scale = std::pow(10.0, decimals);
    return std::round(value * scale) / scale + 0.0;
}

template <class Numbers>
Json list_to_decimals(const Numbers& numbers, int decimals) {
    Json list = Json::array();
    for (const float number : numbers) list.push_back(to_decimals(number, decimals));
    return list;
}

Json sections_json(const armor::Sections& sections) {
    Json list = Json::array();
    for (const auto& radii : sections) list.push_back(list_to_decimals(radii, 3));
    return list;
}

Json fit_figures_json(const armor::FitFigures& figures) {
    return {{"triangles", figures.triangles},
            {"stand_off_mm", to_decimals(figures.stand_off_m * mm_per_m, 1)},
            {"litres", to_decimals(figures.litres, 2)}};
}

}  // namespace

std::string slot_manifest_json(const Character& body, std::span<const armor::Slot> slots) {
    const std::vector<Affine> world = rest_world_transforms(body.skeleton);
    Json manifest{{"schema", slot_manifest_schema}, {"body", body.name}, {"slots", Json::object()}};
    for (const armor::Slot& slot : slots) {
        Json& entry = manifest["slots"][to_string(slot.id)];
        if (slot.size_m.isZero()) continue;
        const Transform socket = decompose(world[slot.bone].inverse() * slot.frame);
        entry = {{"type", to_string(slot.id.type)},
                 {"region", armor::region_names()[static_cast<std::size_t>(region_of(slot.id.type))]},
                 {"bone", body.skeleton[slot.bone].name},
                 {"translation", list_to_decimals(socket.translation, 5)},
                 {"rotation", list_to_decimals(socket.rotation.coeffs(), 6)},
                 {"scale", list_to_decimals(socket.scale, 5)},
                 {"size_m", list_to_decimals(slot.size_m, 4)},
                 {"outline", sections_json(slot.outline)},
                 {"room", sections_json(slot.room)}};
    }
    return to_text(manifest);
}

std::string armor_figures_json(std::span<const armor::Placement> placements, std::span<const armor::FitFigures> figures,
                               std::optional<std::size_t> faults) {
    Json json{{"schema", armor_figures_schema}};
    json.update(fit_figures_json(armor::total_of(figures)));
    if (faults) json["faults"] = *faults;
    for (std::size_t i = 0; i < placements.size(); ++i) {
        Json& entry = json["slots"][to_string(placements[i].slot)];
        entry["piece"] = placements[i].piece->name;
        entry.update(fit_figures_json(figures[i]));
    }
    return to_text(json);
}

std::string knob_range_json(const KnobRange& range) {
    Json json{{"schema", knob_range_schema},
              {"subject", range.subject},
              {"knob", range.knob},
              {"clips", range.clips},
              {"intervals", passing_intervals(range)},
              {"samples", Json::array()}};
    for (const KnobSample& sample : range.samples) {
        Json entry{{"value", sample.value},   {"passes", sample.passes()},
                   {"faults", sample.faults}, {"deepest_mm", to_decimals(sample.deepest_mm, 1)},
                   {"worst", sample.worst},   {"gates", Json::object()}};
        for (const auto& [gate, status] : sample.gates) entry["gates"][gate] = to_string(status);
        if (sample.armor) entry["armor"] = fit_figures_json(*sample.armor);
        json["samples"].push_back(std::move(entry));
    }
    return to_text(json);
}

}  // namespace fitgate
