#include "qa/suite/init/body_regions.h"

#include <algorithm>
#include <cmath>

namespace fitgate {
namespace {

/// The coarsest ring round a limb.
constexpr std::size_t fewest_seam_vertices = 6;

/// A boot may hide its seam inside a closed top, so a garment also replaces a part if a third of those in its folder
/// that reach over it were cut from it. Where garments are worn over the body, none is.
bool replaces_part(const GarmentLie& garment, std::size_t part, std::span<const GarmentLie> garments) {
    const auto is_cut_from_it = [&](const GarmentLie& one) {
        return one.shared_vertices.at(part) >= fewest_seam_vertices;
    };
    std::size_t peers = 0;
    std::size_t cut = 0;
    for (const GarmentLie& other : garments) {
        if (other.file.parent_path() != garment.file.parent_path() || !other.shared_vertices.contains(part)) continue;
        ++peers;
        if (is_cut_from_it(other)) ++cut;
    }
    return is_cut_from_it(garment) || 3 * cut >= peers;
}

}  // namespace

BodyRegions::BodyRegions(const Character& body)
    : whole_(body.skeleton, body.parts), size_m_(whole_.bounds().sizes().maxCoeff()) {
    for (const Part& part : body.parts) parts_.emplace_back(part.name, RestShape(body.skeleton, {&part, 1}));
}

bool BodyRegions::is_copied_by(const RestShape& shape) const {
    constexpr float least_share = 0.98F;
    // The copy may be of an older revision. Tight clothes lie as close, but add to the area.
    const float reach_m = 0.005F * size_m_;
    return std::abs(shape.area_m2() - whole_.area_m2()) < 0.05F * whole_.area_m2() &&
           shape.share_near(whole_, reach_m) >= least_share && whole_.share_near(shape, reach_m) >= least_share;
}

GarmentLie BodyRegions::lie_of(const Path& file, const RestShape& garment) const {
    constexpr float least_share = 0.9F;
    const float loosest_m = 0.04F * size_m_;
    // Nearer than any cloth stands off. Telling bodies apart can be more lenient.
    const float same_place_m = 0.0003F * size_m_;
    const float about_there_m = 4 * same_place_m;
    GarmentLie lie{file};
    for (std::size_t i = 0; i < parts_.size(); ++i) {
        const RestShape& part = parts_[i].second;
        if (part.share_near(garment, loosest_m) < least_share) continue;
        lie.shared_vertices[i] = part.vertices_shared_with(garment, same_place_m);
        lie.kinship += part.vertices_shared_with(garment, about_there_m);
    }
    if (lie.kinship < fewest_seam_vertices) lie.kinship = 0;
    // Something of the body must be left to wear it.
    return lie.shared_vertices.size() == parts_.size() ? GarmentLie{file} : lie;
}

std::vector<SurveyedRegion> BodyRegions::regions_of(std::span<const GarmentLie> garments) const {
    std::map<std::pair<float, std::vector<std::string>>, std::vector<Path>> by_height_and_parts;
    for (const GarmentLie& garment : garments) {
        const auto is_replaced = [&](const auto& part) { return replaces_part(garment, part.first, garments); };
        if (std::ranges::none_of(garment.shared_vertices, is_replaced)) continue;
        // A jumpsuit that was cut from the chest has no legs under it either.
        std::vector<std::string> names;
        Box bounds;
        for (const auto& [part, shared] : garment.shared_vertices) {
            names.push_back(parts_[part].first);
            bounds.extend(parts_[part].second.bounds());
        }
        by_height_and_parts[{bounds.center().y(), names}].push_back(garment.file);
    }
    std::vector<SurveyedRegion> regions;
    regions.reserve(by_height_and_parts.size());
    for (const auto& [key, files] : by_height_and_parts) regions.push_back({key.second, files});
    return regions;
}

}  // namespace fitgate
