#pragma once

#include "qa/generate/body/body.h"
#include "qa/generate/wardrobe/garment.h"

namespace fitgate::gen {

/// What the garments put on so far leave for the next.
class Dressing {
public:
    explicit Dressing(const Body& body);

    void put_on(Sheet garment);

    /// The greatest lift anywhere over a face of the body.
    float height_over_m(int body_face) const { return heights_m_[body_face]; }
    /// The lift of the outermost cloth at one point of that face, or 0 if it is bare there.
    float height_at_m(const Point& point, int body_face) const;

    std::vector<bool> is_covered;  ///< By face of the body.
    OnHair on_hair = OnHair::nothing;
    bool shows_ears = true;

private:
    /// A face of a garment, in a list of those over one face of the body.
    struct CoveringFace {
        const Point* points;
        const Face* face;
        int next;
    };

    std::vector<Sheet> garments_;
    std::vector<float> heights_m_;
    std::vector<int> first_covering_;
    std::vector<CoveringFace> covering_;
};

}  // namespace fitgate::gen
