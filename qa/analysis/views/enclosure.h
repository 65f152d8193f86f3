#pragma once

#include "qa/analysis/posed/frame.h"

namespace fitgate {

struct SkinClaim;

/// Claimed skin that a piece of cloth goes all the way round. A line of sight from there meets that cloth or passes one
/// of its openings, so a picture need look only at the openings and at the rest of the claim.
class Enclosure {
public:
    Enclosure(const Fitting& fitting, const SkinClaim& claim);

    /// One connected border of such a piece.
    struct Opening {
        PartIndex garment;
        std::vector<std::array<std::uint32_t, 2>> edges;
    };

    /// Where claimed skin may show in one pose.
    struct Doubts {
        std::span<const Opening> openings;
        /// Per part: the claimed triangles that were not shut in at rest, have come through, or have left their cloth.
        std::vector<std::vector<Triangle>> triangles;
    };

    /// The inner triangles of a cover that are outside its wall anywhere, seen or not.
    using OutsideTriangles = std::function<std::span<const std::uint32_t>(const Cover&)>;

    /// Empty if so little is shut in that it is quicker to draw everything.
    std::optional<Doubts> doubts_in(Frame& frame, const OutsideTriangles& outside) const;

private:
    /// A triangle that is shut in, for as long as a place on it stays within the spot's distance of the cloth's.
    struct Tether {
        std::uint32_t triangle;
        Vec2 place;
        Spot cloth;
    };

    struct Shelter {
        const Cover* cover;
        std::vector<Tether> tethers;
    };

    const SkinClaim& claim_;
    std::vector<Shelter> shelters_;
    std::vector<Opening> openings_;
};

}  // namespace fitgate
