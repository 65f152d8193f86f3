#pragma once

#include "qa/suite/init/rest_shape.h"
#include "qa/suite/init/survey.h"

namespace fitgate {

/// How a garment lies on the parts of one body.
struct GarmentLie {
    Path file;
    /// For each part of the body that the garment reaches all over, by number: how many vertices the two share.
    std::map<std::size_t, std::size_t> shared_vertices;
    /// How many vertices of those parts it all but shares. The body that it was made from has the most.
    std::size_t kinship = 0;
};

/// Works out which parts of a body its garments replace. One that does was cut from the body: it reaches all over
/// the part, and keeps some of its vertices, as skin of its own or as the seam where the next part joins.
class BodyRegions {
public:
    explicit BodyRegions(const Character& body);

    /// Whether the shape is this body over again.
    bool is_copied_by(const RestShape& shape) const;

    GarmentLie lie_of(const Path& file, const RestShape& garment) const;

    /// A slot for each set of parts that garments replace, the lowest first. The other garments are in none.
    std::vector<SurveyedRegion> regions_of(std::span<const GarmentLie> garments) const;

private:
    RestShape whole_;
    float size_m_;
    std::vector<std::pair<std::string, RestShape>> parts_;
};

}  // namespace fitgate
