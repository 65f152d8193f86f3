#pragma once

#include "qa/analysis/reuse/rest_cache.h"
#include "qa/repair/mend/masks.h"

namespace fitgate::repair {

/// An outfit as it is drawn with its masks on, and the way back to the whole one.
class Trimmed {
public:
    Trimmed(const Character& whole, const HiddenFaces& hidden);

    RestCache& rest() { return rest_; }
    const Fitting& fitting() const { return rest_.fitting(); }

    PartIndex whole_part(PartIndex part) const { return whole_parts_[part]; }
    /// Of a point, or a triangle, of the part's surface.
    std::uint32_t whole_vertex(PartIndex part, std::uint32_t point) const {
        return fitting().part(part).mesh.source_vertices[fitting().surfaces[part].vertices[point]];
    }
    Face whole_face(PartIndex part, std::uint32_t triangle) const {
        return {whole_part(part), fitting().part(part).mesh.source_faces[fitting().surfaces[part].faces[triangle]]};
    }

private:
    Character character_;
    RestCache rest_;
    std::vector<PartIndex> whole_parts_;
};

}  // namespace fitgate::repair
