#pragma once

#include "qa/generate/body/physique.h"
#include "qa/generate/cloth/solids.h"

namespace fitgate::gen {

/// The surfaces that cloth is cut from. The first four are the skin.
enum class Form {
    trunk,
    arms,
    legs,
    head,
    drape,  ///< Hangs from the seat around both legs, and each half follows its leg.
    veil,   ///< Hangs from the eye line around the jaw.
};
inline constexpr std::size_t form_count = 6;

using Row = std::vector<PointIndex>;

struct Body {
    std::span<const int> faces_of(Form form) const { return faces[static_cast<std::size_t>(form)]; }
    const Row& row(Station station) const { return rows.at(static_cast<std::size_t>(station.level)); }
    Row& row(Station station) { return rows.at(static_cast<std::size_t>(station.level)); }

    Sheet surface;  ///< Every form. All bodies have the same faces and charts.
    std::array<std::vector<int>, form_count> faces;
    /// The left half of each station of the trunk and head, from front to back.
    std::array<Row, static_cast<std::size_t>(head_top.level) + 1> rows;
};

Body make_body(const Physique& physique);

// Each of these adds the left half of one form.
void add_trunk(Body& body, const Physique& physique);
void add_arm(Body& body, const Physique& physique);
void add_leg(Body& body, const Physique& physique);
void add_head(Body& body, const Physique& physique);
void add_drape(Body& body, const Physique& physique);
void add_veil(Body& body, const Physique& physique);

/// The centre of a whole station of the trunk or head, with the body's axes.
Anchor centre_of(const Body& body, Station station);

struct Spot {
    Point point;
    int face;
};

/// The place on the trunk or head at this station and turn; a negative turn is on the right.
Spot find_spot(const Body& body, Station station, float turn_deg);

/// The same point on the other side of the body.
Point mirrored(Point point);

/// Eyes, brows and mouth.
Sheet make_face(const Body& body, const Physique& physique, FacialExpression expression);
Sheet make_nose(const Body& body, const Physique& physique);
Sheet make_ears(const Body& body);

}  // namespace fitgate::gen
