#include "qa/analysis/skin_rims.h"

#include <algorithm>
#include <map>

#include "qa/geometry/point_grid.h"

namespace fitgate {
namespace {

constexpr float same_point_m = 2e-4F;

struct BorderEdge {
    PartIndex part;
    std::uint32_t triangle;
    std::uint32_t from;
    std::uint32_t to;
    /// The ends again, numbered by place through all parts.
    std::uint32_t from_place = 0;
    std::uint32_t to_place = 0;
};

/// The edges with a face on one side only, of the drawn parts that `wanted(part)` accepts.
template <class Wanted>
std::vector<BorderEdge> find_border_edges(const Fitting& fitting, Wanted wanted) {
    std::vector<BorderEdge> edges;
    for (PartIndex part = 0; part < fitting.part_count(); ++part) {
        if (!fitting.is_drawn(part) || !wanted(part)) continue;
        const Surface& surface = fitting.surfaces[part];
        for (std::uint32_t triangle = 0; triangle < surface.wall_size; ++triangle) {
            for (int side = 0; side < 3; ++side) {
                if (surface.neighbours[triangle][side] != no_triangle) continue;
                edges.push_back(
                    {part, triangle, surface.triangles[triangle][side], surface.triangles[triangle][(side + 1) % 3]});
            }
        }
    }
    PointGrid grid(2 * edges.size(), same_point_m);
    for (std::uint32_t i = 0; i < edges.size(); ++i) {
        const std::vector<Vec3>& rest_m = fitting.surfaces[edges[i].part].rest_m;
        edges[i].from_place = grid.find_or_add(rest_m[edges[i].from], 2 * i);
        edges[i].to_place = grid.find_or_add(rest_m[edges[i].to], 2 * i + 1);
    }
    return edges;
}

using EdgesByEnds = std::multimap<std::pair<std::uint32_t, std::uint32_t>, const BorderEdge*>;

EdgesByEnds index_by_ends(std::span<const BorderEdge> edges) {
    EdgesByEnds by_ends;
    for (const BorderEdge& edge : edges) by_ends.emplace(std::pair(edge.from_place, edge.to_place), &edge);
    return by_ends;
}

/// An eyebrow is a sheet with a border, not a hollow with an opening.
constexpr float shallowest_hollow_m = 0.006F;

/// A piece of the lid that would close a rim.
struct Slice {
    std::size_t rim;
    Corners corners;
    Ray outward;
};

void add_slices(Frame& frame, const Rim& rim, std::size_t number, std::vector<Slice>& slices) {
    constexpr std::size_t most_slices = 8;
    const std::size_t count = std::min(rim.loop.size(), most_slices);
    std::array<Vec3, most_slices> corners;
    Vec3 centre = Vec3::Zero();
    for (std::size_t i = 0; i < count; ++i) {
        const PartPoint& point = rim.loop[i * rim.loop.size() / count];
        corners[i] = frame.points(point.part)[point.point];
        centre += corners[i] / static_cast<float>(count);
    }
    for (std::size_t i = 0; i < count; ++i) {
        // The lid of an opening runs against the faces around it.
        const Corners lid{centre, corners[i + 1 == count ? 0 : i + 1], corners[i]};
        if (area_of(lid) > 0) slices.push_back({number, lid, {centre_of(lid), area_vector(lid).normalized()}});
    }
}

bool shows_a_hollow(Frame& frame, const Ray& inward, std::uint32_t first_hit) {
    if (first_hit == no_triangle) return true;
    const auto [part, triangle] = frame.fitting().numbered_triangle(first_hit);
    const LineHit meeting =
        hit_plane(lane_corners_of(frame.points(part), frame.fitting().surfaces[part].triangles[triangle]),
                  to_lanes(inward.origin_m), to_lanes(inward.direction));
    return !(meeting.facing <= 0 || meeting.distance < 2 * shallowest_hollow_m);
}

FITGATE_HOT_LOOP void add_open_slices(Frame& frame, std::span<const Slice> slices,
                                      std::vector<std::vector<Corners>>& openings) {
    std::vector<Ray> inward;
    inward.reserve(slices.size());
    for (const Slice& slice : slices)
        inward.push_back(
            {slice.outward.origin_m + shallowest_hollow_m * slice.outward.direction, -slice.outward.direction});
    const std::vector<std::uint32_t> hits = frame.blockers().first_hits(inward);
    std::vector<const Slice*> hollow;
    std::vector<Ray> outward;
    for (std::size_t i = 0; i < slices.size(); ++i) {
        if (!shows_a_hollow(frame, inward[i], hits[i])) continue;
        hollow.push_back(&slices[i]);
        outward.push_back(slices[i].outward);
    }
    // Straight up a skirt, every culled body is hollow, but no camera is there.
    constexpr float steepest_descent = -0.7F;
    const std::vector<bool> seen = can_be_seen(frame.blockers(), outward, 0, steepest_descent);
    for (std::size_t i = 0; i < hollow.size(); ++i) {
        if (seen[i]) openings[hollow[i]->rim].push_back(hollow[i]->corners);
    }
}

}  // namespace

std::vector<Rim> find_skin_rims(const Fitting& fitting) {
    const std::vector<BorderEdge> edges =
        find_border_edges(fitting, [&](PartIndex part) { return fitting.is_skin(part); });
    const EdgesByEnds all = index_by_ends(edges);
    EdgesByEnds open = all;
    std::erase_if(open, [&](const auto& entry) { return all.contains({entry.first.second, entry.first.first}); });

    std::vector<Rim> rims;
    while (!open.empty()) {
        Rim rim{{}, open.begin()->second->part, {}};
        const std::uint32_t start = open.begin()->first.first;
        std::uint32_t place = start;
        for (auto next = open.begin(); next != open.end() && next->first.first == place;
             next = open.lower_bound({place, 0})) {
            const BorderEdge& edge = *next->second;
            open.erase(next);
            rim.loop.push_back({edge.part, edge.from});
            if (edge.part == rim.part) rim.triangles.push_back(edge.triangle);
            place = edge.to_place;
            if (place == start) break;
        }
        if (place == start && rim.loop.size() >= 3) rims.push_back(std::move(rim));
    }
    return rims;
}

std::vector<std::vector<Corners>> see_into(Frame& frame, std::span<const Rim> rims) {
    std::vector<std::vector<Corners>> openings(rims.size());
    std::vector<Slice> slices;
    // The rays that siblings have in common go together, so that they are remembered.
    for (const bool of_shared_parts : {true, false}) {
        slices.clear();
        for (std::size_t rim = 0; rim < rims.size(); ++rim) {
            if (frame.is_shared(rims[rim].part) == of_shared_parts) add_slices(frame, rims[rim], rim, slices);
        }
        if (!slices.empty()) add_open_slices(frame, slices, openings);
    }
    return openings;
}

std::vector<Stitch> find_stitches(const Fitting& fitting) {
    const std::vector<BorderEdge> edges = find_border_edges(fitting, [](PartIndex) { return true; });
    const EdgesByEnds by_ends = index_by_ends(edges);
    std::vector<Stitch> stitches;
    for (const BorderEdge& edge : edges) {
        const auto twin = by_ends.find({edge.to_place, edge.from_place});
        if (twin == by_ends.end() || twin->second < &edge) continue;
        const BorderEdge& other = *twin->second;
        if (edge.part != other.part || edge.from != other.to)
            stitches.push_back({{edge.part, edge.from}, {other.part, other.to}, edge.triangle});
        if (edge.part != other.part || edge.to != other.from)
            stitches.push_back({{edge.part, edge.to}, {other.part, other.from}, edge.triangle});
    }
    return stitches;
}

}  // namespace fitgate
