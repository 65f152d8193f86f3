#include "qa/repair/mend/masks.h"

#include <algorithm>

#include "qa/geometry/parallel.h"

namespace fitgate::repair {
namespace {

void unite(const HiddenFaces& more, HiddenFaces& all) {
    for (std::size_t part = 0; part < more.size(); ++part) {
        all[part].resize(std::max(all[part].size(), more[part].size()), false);
        for (std::size_t face = 0; face < more[part].size(); ++face)
            all[part][face] = all[part][face] || more[part][face];
    }
}

void keep_locked_faces(const Character& character, const Locks& locks, Watch& watch) {
    for (const PartIndex part : watch.inners) {
        const std::vector<Triangle>& faces = character.parts[part].mesh.triangles;
        for (std::size_t face = 0; face < faces.size(); ++face)
            if (std::ranges::any_of(faces[face], [&](std::uint32_t vertex) { return locks.holds(part, vertex); }))
                watch.exposures[part][face] = {true, true};
    }
}

}  // namespace

Masks::Masks(const Fitting& fitting, const Locks& locks, const HideRules& rules) : fitting_(&fitting), rules_(rules) {
    std::vector<PartIndex> skin;
    for (PartIndex index = 0; index < fitting.part_count(); ++index) {
        const Part& part = fitting.part(index);
        if (fitting.is_skin(index) && fitting.is_drawn(index)) skin.push_back(index);
        if (fitting.is_skin(index) || !fitting.is_worn(index) || kind_of(part) == Kind::hair) continue;
        const std::string& garment = part.garment.empty() ? part.name : part.garment;
        auto mask = std::ranges::find(masks_, garment, &GarmentMask::garment);
        if (mask == masks_.end()) mask = masks_.insert(mask, {garment, {}, HiddenFaces(fitting.surfaces.size())});
        mask->parts.push_back(index);
    }
    for (std::size_t mask = 0; mask < masks_.size(); ++mask) {
        const std::vector<PartIndex>& parts = masks_[mask].parts;
        watched_.push_back({mask, {fitting, skin, parts}});
        std::map<PartIndex, std::vector<PartIndex>> outers_of;
        for (const Cover& cover : fitting.covers) {
            if (!fitting.is_skin(cover.inner) && cover.area_m2 > 0 && std::ranges::count(parts, cover.outer) > 0)
                outers_of[cover.inner].push_back(cover.outer);
        }
        for (const auto& [inner, outers] : outers_of)
            watched_.push_back({mask, {fitting, {inner}, outers}, std::ranges::count(parts, inner) > 0});
    }
    garment_count_ = masks_.size();
    if (garment_count_ > 1) {
        GarmentMask outfit{"", {}, HiddenFaces(fitting.surfaces.size())};
        for (const GarmentMask& mask : masks_)
            outfit.parts.insert(outfit.parts.end(), mask.parts.begin(), mask.parts.end());
        watched_.push_back({garment_count_, {fitting, skin, outfit.parts}});
        masks_.push_back(std::move(outfit));
    }
    for (Watched& one : watched_) keep_locked_faces(fitting.character, locks, one.watch);
}

void Masks::look(const Fitting& now, const PoseSet& poses, std::size_t view_count) {
    std::vector<Watch*> watches;
    watches.reserve(watched_.size());
    for (Watched& one : watched_) watches.push_back(&one.watch);
    keep_watch(now, poses, view_count, watches);
    choose_faces();
}

bool Masks::hide(PartIndex outer, const Face& face) {
    const auto [part, number] = face;
    for (Watched& one : watched_) {
        const std::vector<FaceExposure>& exposures = one.watch.exposures[part];
        if (exposures.empty() || exposures[number].is_bare || std::ranges::count(one.watch.outers, outer) == 0)
            continue;
        std::vector<bool>& hidden = masks_[one.mask].hidden[part];
        hidden.resize(exposures.size(), false);
        hidden[number] = true;
        return one.demanded.insert(face).second;
    }
    return false;
}

void Masks::keep(std::span<const Face> faces) {
    if (faces.empty()) return;
    for (Watched& one : watched_) {
        for (const auto& [part, face] : faces) {
            if (!one.watch.exposures[part].empty()) one.watch.exposures[part][face] = {true, true};
        }
    }
    choose_faces();
}

void Masks::choose_faces() {
    std::vector<HiddenFaces> found(watched_.size(), HiddenFaces(fitting_->surfaces.size()));
    for_each_index(watched_.size(), [&](std::size_t i) {
        const Watch& watch = watched_[i].watch;
        if (!watched_[i].is_only_on_demand) found[i] = find_hidden_faces(*fitting_, watch, rules_);
        for (const auto& [part, face] : watched_[i].demanded) {
            found[i][part].resize(watch.exposures[part].size(), false);
            found[i][part][face] = !watch.exposures[part][face].is_bare;
        }
    });
    for (GarmentMask& mask : masks_) mask.hidden = HiddenFaces(fitting_->surfaces.size());
    for (std::size_t i = 0; i < watched_.size(); ++i) unite(found[i], masks_[watched_[i].mask].hidden);
}

std::vector<GarmentMask> Masks::finished() const {
    const std::span<const GarmentMask> singles = std::span(masks_).first(garment_count_);
    std::vector<GarmentMask> masks(singles.begin(), singles.end());
    if (garment_count_ < 2) return masks;
    HiddenFaces by_singles(fitting_->surfaces.size());
    for (const GarmentMask& mask : singles) unite(mask.hidden, by_singles);
    const Posture rest = rest_posture(fitting_->character.skeleton);
    for (PartIndex part = 0; part < fitting_->part_count(); ++part) {
        const std::vector<bool>& hidden = masks_.back().hidden[part];
        const Mesh& mesh = fitting_->part(part).mesh;
        const std::vector<Vec3> rest_m = hidden.empty() ? std::vector<Vec3>() : skin_mesh(mesh, rest);
        for (std::size_t face = 0; face < hidden.size(); ++face) {
            if (!hidden[face] || (!by_singles[part].empty() && by_singles[part][face])) continue;
            GarmentMask near;
            for (const GarmentMask& single : singles) {
                if (!is_within_reach(*fitting_, single.parts, centre_of(corners_of(rest_m, mesh.triangles[face]))))
                    continue;
                near.garment += (near.parts.empty() ? "" : "+") + single.garment;
                near.parts.insert(near.parts.end(), single.parts.begin(), single.parts.end());
            }
            // Its own garment does not hide it, so one that is further off must help.
            if (std::ranges::count(singles, near.parts, &GarmentMask::parts) > 0 || near.parts.empty())
                near = {"the whole outfit", masks_.back().parts};
            auto mask = std::ranges::find(masks, near.parts, &GarmentMask::parts);
            if (mask == masks.end())
                mask = masks.insert(mask, {near.garment, near.parts, HiddenFaces(fitting_->surfaces.size())});
            mask->hidden[part].resize(hidden.size(), false);
            mask->hidden[part][face] = true;
        }
    }
    return masks;
}

HiddenFaces Masks::together() const {
    HiddenFaces hidden(fitting_->surfaces.size());
    for (const GarmentMask& mask : masks_) unite(mask.hidden, hidden);
    for (std::vector<bool>& faces : hidden) {
        if (std::ranges::count(faces, true) == 0) faces.clear();
    }
    return hidden;
}

}  // namespace fitgate::repair
