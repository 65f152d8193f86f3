#include <algorithm>
#include <cmath>

#include "qa/generate/body/body.h"

namespace fitgate::gen {
namespace {

// Features are drawn as seen from the front, in half widths of the head, from the middle of the eye line.

struct Mood {
    float upper_lid, lower_lid;    ///< How far each lid is open; about 1 at ease.
    float lid_slant;               ///< Positive lowers the lid towards the nose.
    float brow_inner, brow_outer;  ///< How far each end is raised.
    float mouth_width, smile, gape;
    float skew;  ///< Raises the left brow and the left corner of the mouth.
};

constexpr std::array<Mood, all_expressions.size()> moods{{
    {1, 1, 0, 0, 0, 0.23, 0.035, 0.04, 0},
    {1, 0.6, 0, 0.05, 0.04, 0.3, 0.09, 0.17, 0},
    {0.85, 1, -0.3, 0.09, -0.05, 0.19, -0.06, 0.04, 0},
    {0.75, 0.8, 0.4, -0.1, 0.03, 0.22, -0.045, 0.09, 0},
    {1.25, 1.2, 0, 0.12, 0.09, 0.12, -0.03, 0.22, 0},
    {0.6, 0.85, 0, -0.02, 0, 0.23, 0.05, 0.04, 0.06},
}};

/// Lays thin solids on the front of the head.
class Painter {
public:
    explicit Painter(const Body& body) : head_(centre_of(body, eye)) {
        for (const int index : body.faces_of(Form::head)) {
            const Face& face = body.surface.faces[index];
            const Chart& chart = body.surface.points[face.corners[0]].chart;
            if (chart.level < jaw.level || chart.level > brow.level || chart.turn_deg > 50) continue;
            const auto at = [&](int i) -> Vec3 {
                return (body.surface.points[face.corners[i]].base_m - head_.origin.base_m) / head_.unit_m;
            };
            if (at(1).x() <= 0) continue;
            for (int i = 1; i + 1 < face.size; ++i) {
                const Vec3 normal = area_vector({at(0), at(i), at(i + 1)});
                Eigen::Matrix2f edges;
                edges << (at(i) - at(0)).head<2>(), (at(i + 1) - at(0)).head<2>();
                facets_.push_back({at(0), edges.inverse(), normal.head<2>() / -normal.z()});
            }
        }
    }

    /// A strip between a lower and an upper line of equal length, both running away from the middle of the face.
    /// `coat` counts the coats of paint under it.
    void paint(std::span<const Vec2> lower, std::span<const Vec2> upper, float side, int coat, Zone zone) {
        Sheet patch;
        Row low;
        Row high;
        for (std::size_t i = 0; i < lower.size(); ++i) {
            low.push_back(patch.add(on_skin(lower[i], side, coat)));
            high.push_back(patch.add(on_skin(upper[i], side, coat)));
        }
        patch.bridge(side > 0 ? low : high, side > 0 ? high : low, zone, false);
        // Later coats lie too close to the first for their edges to show.
        if (coat == 0)
            turn_in(patch, open_edges(patch), [](const Point& point, const Face&) { return -2 * point.lift_m; });
        sheet.append(patch);
    }

    Sheet sheet;

private:
    struct Facet {
        Vec3 corner;
        Eigen::Matrix2f to_shares;
        Vec2 slope;
    };

    Point on_skin(const Vec2& place, float side, int coat) const {
        float best_margin = -1e9F;
        float z = 0;
        for (const Facet& facet : facets_) {
            const Vec2 offset = Vec2(std::abs(place.x()), place.y()) - facet.corner.head<2>();
            const Vec2 shares = facet.to_shares * offset;
            const float margin = std::min(shares.minCoeff(), 1 - shares.sum());
            if (margin <= best_margin) continue;
            best_margin = margin;
            z = facet.corner.z() + facet.slope.dot(offset);
        }
        Point point = head_.at(side * place.x(), place.y(), z);
        point.out = Vec3::UnitZ();
        point.lift_m = (0.02F + 0.006F * coat) * head_.unit_m;
        return point;
    }

    Anchor head_;
    std::vector<Facet> facets_;
};

template <std::size_t Count, class Curve>
std::array<Vec2, Count> trace(const std::array<float, Count>& places, Curve curve) {
    std::array<Vec2, Count> line;
    std::ranges::transform(places, line.begin(), curve);
    return line;
}

void paint_eye(Painter& painter, const Physique& physique, const Mood& mood, float side) {
    const float size = 1 + 0.14F * physique.youth + (physique.is_feminine ? 0.06F : 0) - 0.08F * physique.old_age;
    const Vec2 centre(0.43, -0.02F - 0.06F * physique.youth);
    const float half_width = 0.2F * size;
    const float half_height = 0.13F * size * (1 + 0.12F * physique.youth);
    const auto arch = [](float t) { return std::sqrt(1 - 0.97F * t * t); };
    const auto top = [&](float t) { return arch(t) * (mood.upper_lid + mood.lid_slant * t); };
    const auto bottom = [&](float t) { return -0.85F * arch(t) * mood.lower_lid; };
    const auto at = [&](float t, float y) { return Vec2(centre + Vec2(t * half_width, y * half_height)); };

    constexpr std::array<float, 5> across{-1, -0.6, 0, 0.6, 1};
    const auto lid = trace(across, [&](float t) { return at(t, top(t)); });
    painter.paint(trace(across, [&](float t) { return at(t, bottom(t)); }), lid, side, 0, Zone::eye_white);
    const auto disc = [&](float x, float y, float radius, int coat, Zone zone) {
        constexpr std::array<float, 4> steps{-1, -0.45, 0.45, 1};
        const auto edge = [&](float way) {
            return trace(steps, [&](float step) {
                const float t = x + radius * step;
                const float height = 1.6F * radius * (std::abs(step) < 1 ? 1 : 0.45F);
                return at(t, way > 0 ? std::min(y + height, 0.97F * top(t)) : std::max(y - height, 0.95F * bottom(t)));
            });
        };
        painter.paint(edge(-1), edge(1), side, coat, zone);
    };
    disc(-0.08, 0.08, 0.62, 1, Zone::eyes);
    disc(-0.08, 0.08, 0.35, 2, Zone::lashes);
    const float glint = -0.08F - 0.24F * side;
    painter.paint(std::array{at(glint - 0.11F, 0.15), at(glint + 0.11F, 0.15)},
                  std::array{at(glint - 0.11F, 0.48), at(glint + 0.11F, 0.48)}, side, 3, Zone::eye_white);
    const float lash = physique.is_feminine ? 0.36F : 0.2F;
    const auto lash_line = trace(across, [&](float t) {
        return at(t * (t > 0 && physique.is_feminine ? 1.25F : 1.06F), top(t) + lash * (1 + 0.35F * t));
    });
    painter.paint(lid, lash_line, side, 0, Zone::lashes);

    const float thickness = physique.is_feminine ? 0.065F : 0.095F - 0.03F * physique.youth;
    const auto brow_line = [&](float share) {
        return trace(std::array<float, 4>{-1.1, -0.15, 0.6, 1.25}, [&](float t) {
            const float raised = std::lerp(mood.brow_inner, mood.brow_outer, 0.5F + 0.4F * t) + side * 0.7F * mood.skew;
            const float y =
                0.1F + raised + (t > 1 ? -0.02F : 0.02F * t + 0.02F) + share * thickness * (t > 1 ? 0.5F : 1);
            return Vec2(at(t, 1) + Vec2(0, y));
        });
    };
    painter.paint(brow_line(0), brow_line(1), side, 0, Zone::brows);
}

void paint_mouth(Painter& painter, const Physique& physique, const Mood& mood) {
    constexpr std::array<float, 5> across{-1, -0.55, 0, 0.55, 1};
    const float width = mood.mouth_width * (1 - 0.15F * physique.youth);
    const float gape = mood.gape + 0.025F * physique.femininity;
    const auto line = [&](float share, float narrower) {
        return trace(across, [&](float step) {
            const float t = narrower * step;
            const float y = -0.7F + mood.smile * (t * t - 0.3F) + 0.6F * mood.skew * t;
            return Vec2(t * width, y - (share - 0.2F) * gape * std::sqrt(1 - 0.93F * t * t));
        });
    };
    painter.paint(line(1, 1), line(0, 1), 1, 0, Zone::lips);
    // A closed mouth keeps its teeth, in the colour of the lips, so that every expression has the same triangles.
    painter.paint(line(0.45, 0.75), line(0.1, 0.75), 1, 1, mood.gape > 0.05F ? Zone::eye_white : Zone::lips);
}

}  // namespace

Sheet make_face(const Body& body, const Physique& physique, FacialExpression expression) {
    const Mood& mood = moods.at(static_cast<std::size_t>(expression));
    Painter painter(body);
    for (const float side : {-1.0F, 1.0F}) paint_eye(painter, physique, mood, side);
    paint_mouth(painter, physique, mood);
    return std::move(painter.sheet);
}

}  // namespace fitgate::gen
