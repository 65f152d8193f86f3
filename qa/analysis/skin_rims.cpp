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

std::vector<Corners> see_into(Frame& frame, const Rim& rim) {
    constexpr std::size_t most_slices = 8;
    // An eyebrow is a sheet with a border, not a hollow with an opening.
    constexpr float shallowest_hollow_m = 0.006F;
    const std::size_t slice_count = std::min(rim.loop.size(), most_slices);
    const auto corner = [&](std::size_t slice) {
        const PartPoint& point = rim.loop[slice % slice_count * rim.loop.size() / slice_count];
        return frame.points(point.part)[point.point];
    };
    Vec3 centre = Vec3::Zero();
    for (std::size_t slice = 0; slice < slice_count; ++slice) centre += corner(slice) / static_cast<float>(slice_count);

    std::vector<Corners> slices;
    std::vector<Ray> inward;
    for (std::size_t slice = 0; slice < slice_count; ++slice) {
        // The lid of an opening runs against the faces around it.
        const Corners lid{centre, corner(slice + 1), corner(slice)};
        if (!(area_of(lid) > 0)) continue;
        const Vec3 normal = area_vector(lid).normalized();
        slices.push_back(lid);
        inward.push_back({centre_of(lid) + shallowest_hollow_m * normal, -normal});
    }

    const std::vector<std::uint32_t> hits = frame.blockers().first_hits(inward);
    std::vector<Corners> hollow;
    std::vector<Ray> outward;
    for (std::size_t i = 0; i < slices.size(); ++i) {
        if (hits[i] != no_triangle) {
            const auto [part, triangle] = frame.fitting().numbered_triangle(hits[i]);
            const LineHit meeting =
                hit_plane(lane_corners_of(frame.points(part), frame.fitting().surfaces[part].triangles[triangle]),
                          to_lanes(inward[i].origin_m), to_lanes(inward[i].direction));
            if (meeting.facing <= 0 || meeting.distance < 2 * shallowest_hollow_m) continue;
        }
        hollow.push_back(slices[i]);
        outward.push_back({centre_of(slices[i]), -inward[i].direction});
    }

    // Straight up a skirt, every culled body is hollow, but no camera is there.
    constexpr float steepest_descent = -0.7F;
    const std::vector<bool> seen = can_be_seen(frame.blockers(), outward, 0, steepest_descent);
    std::vector<Corners> open;
    for (std::size_t i = 0; i < hollow.size(); ++i) {
        if (seen[i]) open.push_back(hollow[i]);
    }
    return open;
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
