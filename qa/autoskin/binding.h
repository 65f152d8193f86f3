#pragma once

#include "qa/autoskin/authored.h"
#include "qa/autoskin/autoskin.h"

namespace fitgate {

/// All parts as one surface, joined wherever vertices coincide.
struct WeldedFigure {
    /// Throws `InputError` for a mesh without volume.
    explicit WeldedFigure(std::span<const Part> parts);

    void move(const Affine& transform) {
        for (Vec3& point : soup.points_m) point = transform * point;
    }

    Soup soup;
    std::vector<std::vector<std::uint32_t>> points_of_part;
};

/// Binds the result's parts to its skeleton, by their own weights where `authored` is set and they have any.
void bind_parts(const WeldedFigure& figure, const std::optional<AuthoredRig>& authored, Weighting automatic_kind,
                Autoskinned& result);

}  // namespace fitgate
