#pragma once

#include <functional>

#include "qa/model/character.h"

namespace fitgate::shell {

using Plane = Eigen::Hyperplane<float, 3>;
/// One bit for each of `Pattern::segments`.
using SegmentSet = std::uint64_t;

struct PatternPoint {
    Vec3 skin_m = Vec3::Zero();
    Vec3 lift_m = Vec3::Zero();  ///< From the skin to the outside of the cloth.
    std::vector<Influence> weights;
    std::vector<Vec3> morph_offsets;
};

struct PatternFace {
    Triangle points{};
    std::array<Vec2, 3> uvs;
    SegmentSet segments = 0;
    bool is_cloth = false;
    bool is_marked = false;  ///< For one step's own use; it survives splitting.
    std::uint8_t region = 0;
};

/// A whole body's skin at rest as one welded surface that faces outwards, on which a garment is marked out.
struct Pattern {
    /// From parts named `seg_<segment>`. Faces that several segments share are taken once.
    explicit Pattern(const Character& body);

    /// The segments whose names match.
    SegmentSet segments_matching(const std::string& glob) const;
    Corners corners(const PatternFace& face) const;
    /// For each face, the one across each edge, as `find_neighbours` gives them.
    std::vector<Triangle> neighbours() const;

    /// Splits the faces that `is_concerned` accepts where the plane crosses them, and their neighbours to match.
    void split(const Plane& plane, const std::function<bool(const PatternFace&)>& is_concerned);

    std::vector<std::string> segments;
    std::vector<PatternPoint> points;
    std::vector<PatternFace> faces;
    std::vector<Joint> joints;
    std::vector<MorphTarget> morphs;  ///< Without their offsets.
    bool has_uvs = false;
};

/// A plane that passes this near a point is taken to pass through it, which leaves no slivers.
inline constexpr float on_plane_m = 0.002F;

}  // namespace fitgate::shell
