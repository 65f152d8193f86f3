#include "qa/repair/scene_edits.h"

#include <nlohmann/json.hpp>

#include "qa/io/json.h"

namespace fitgate {
namespace {

Json point_json(const Vec3& point_m) {
    return {rounded_to(point_m.x(), 6), rounded_to(point_m.y(), 6), rounded_to(point_m.z(), 6)};
}

Json weights_json(const Skeleton& skeleton, const Mesh& mesh, std::size_t vertex) {
    Json json = Json::object();
    for (const Influence& influence : mesh.influences_of(vertex))
        json[skeleton[mesh.joints[influence.joint].bone].name] = rounded_to(influence.weight, 5);
    return json;
}

}  // namespace

std::string scene_edits_json(const repair::Workpiece& workpiece, const repair::Mended& mended) {
    const std::vector<repair::Revision> revisions = workpiece.revisions(mended);
    std::vector<std::vector<repair::Revision>> by_mask;
    by_mask.reserve(mended.masks.size());
    for (const repair::GarmentMask& mask : mended.masks)
        by_mask.push_back(workpiece.revisions({mended.character, mask.hidden}));
    Json parts = Json::array();
    for (std::size_t file = 0; file < revisions.size(); ++file) {
        const Character& before = workpiece.assets()[file].character;
        const Posture rest = rest_posture(before.skeleton);
        for (std::size_t part = 0; part < before.parts.size(); ++part) {
            const Mesh& was = before.parts[part].mesh;
            const Mesh& now = revisions[file].asset.character.parts[part].mesh;
            const std::vector<Vec3> was_m = skin_mesh(was, rest);
            const std::vector<Vec3> now_m = skin_mesh(now, rest);
            Json json{{"part", before.parts[part].name}, {"masks", Json::object()}};
            bool is_changed = was.positions != now.positions;
            for (std::size_t vertex = 0; vertex < was_m.size(); ++vertex) {
                const Json weights = weights_json(before.skeleton, now, vertex);
                const bool is_reweighted = weights != weights_json(before.skeleton, was, vertex);
                json["rest_m"].push_back(point_json(was_m[vertex]));
                json["moves_m"].push_back(point_json(now_m[vertex] - was_m[vertex]));
                json["weights"].push_back(is_reweighted ? weights : Json());
                is_changed |= is_reweighted;
            }
            for (std::size_t mask = 0; mask < by_mask.size(); ++mask) {
                const std::vector<bool>& hidden = by_mask[mask][file].hidden[part];
                for (std::size_t face = 0; face < hidden.size(); ++face) {
                    if (hidden[face]) json["masks"][mended.masks[mask].garment].push_back(face);
                }
            }
            json["triangles"] = was.triangles;
            if (is_changed || !json["masks"].empty()) parts.push_back(std::move(json));
        }
    }
    return to_line({{"schema", edits_schema}, {"parts", parts}}) + "\n";
}

}  // namespace fitgate
