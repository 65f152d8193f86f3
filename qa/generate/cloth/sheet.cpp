#include "qa/generate/cloth/sheet.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/format.h>

namespace fitgate::gen {

Weights mix(const Weights& from, const Weights& to, float share) {
    std::array<Pull, 8> pulls{};
    std::size_t count = 0;
    const auto gather = [&](const Weights& weights, float scale) {
        for (const Pull& pull : weights) {
            if (pull.weight * scale <= 0) continue;
            std::size_t i = 0;
            while (i < count && pulls[i].bone != pull.bone) ++i;
            if (i == count) pulls[count++].bone = pull.bone;
            pulls[i].weight += pull.weight * scale;
        }
    };
    gather(from, 1 - share);
    gather(to, share);
    if (count > 4) std::ranges::stable_sort(pulls, std::greater{}, &Pull::weight);
    return {pulls[0], pulls[1], pulls[2], pulls[3]};
}

Point mix(const Point& from, const Point& to, float share) {
    const auto blend = [&](float a, float b) { return a + share * (b - a); };
    return {from.base_m + share * (to.base_m - from.base_m),
            mix(from.weights, to.weights, share),
            {blend(from.chart.level, to.chart.level), blend(from.chart.reach, to.chart.reach),
             blend(from.chart.turn_deg, to.chart.turn_deg), blend(from.chart.across, to.chart.across)},
            from.out + share * (to.out - from.out),
            blend(from.lift_m, to.lift_m)};
}

void Sheet::refuse_as_too_large() {
    throw Unmakeable(
        fmt::format("the garment has more than {} points.\nGive a modelled garment to try_on instead.", most_points));
}

void Sheet::append(const Sheet& other) {
    if (points.size() + other.points.size() > most_points) refuse_as_too_large();
    const auto first = static_cast<PointIndex>(points.size());
    points.insert(points.end(), other.points.begin(), other.points.end());
    for (auto face = faces.insert(faces.end(), other.faces.begin(), other.faces.end()); face != faces.end(); ++face) {
        for (PointIndex& corner : face->corners) corner += first;
    }
}

void Sheet::bridge(std::span<const PointIndex> lower, std::span<const PointIndex> upper, Zone zone, bool closed) {
    const std::size_t size = std::max(lower.size(), upper.size());
    if (size == 1 || (lower.size() != upper.size() && std::min(lower.size(), upper.size()) != 1))
        throw Unmakeable("two rings in a row do not match.\nGive them as many points, or make just one of them a tip.");
    for (std::size_t i = 0; i + (closed ? 0 : 1) < size; ++i) {
        const std::size_t next = (i + 1) % size;
        if (upper.size() == 1) {
            faces.push_back({{lower[i], lower[next], upper[0]}, zone});
        } else if (lower.size() == 1) {
            faces.push_back({{lower[0], upper[next], upper[i]}, zone});
        } else {
            faces.push_back({{lower[i], lower[next], upper[next], upper[i]}, zone});
        }
    }
}

std::vector<int> all_faces(const Sheet& sheet) {
    std::vector<int> faces(sheet.faces.size());
    std::iota(faces.begin(), faces.end(), 0);
    return faces;
}

Sheet select_faces(const Sheet& sheet, std::span<const int> faces) {
    Sheet picked;
    picked.faces.reserve(2 * faces.size());
    picked.points.reserve(2 * faces.size());
    std::vector<int> new_of_old(sheet.points.size(), -1);
    for (const int index : faces) {
        Face& face = picked.faces.emplace_back(sheet.faces[index]);
        for (int i = 0; i < face.size; ++i) {
            int& point = new_of_old[face.corners[i]];
            if (point < 0) point = picked.add(sheet.points[face.corners[i]]);
            face.corners[i] = static_cast<PointIndex>(point);
        }
    }
    return picked;
}

std::vector<OpenEdge> open_edges(const Sheet& sheet) {
    std::vector<OpenEdge> edges;
    std::vector<int> earlier;  // The edge before this one that starts at the same point.
    std::vector<int> latest(sheet.points.size(), -1);
    edges.reserve(5 * sheet.faces.size());
    earlier.reserve(5 * sheet.faces.size());
    for (int index = 0; index < std::ssize(sheet.faces); ++index) {
        const Face& face = sheet.faces[index];
        for (int i = 0; i < face.size; ++i) {
            earlier.push_back(std::exchange(latest[face.corners[i]], static_cast<int>(edges.size())));
            edges.push_back({face.corners[i], face.after(i), index});
        }
    }
    std::vector<OpenEdge> open;
    for (const OpenEdge& edge : edges) {
        int twin = latest[edge.to];
        while (twin >= 0 && edges[twin].to != edge.from) twin = earlier[twin];
        if (twin < 0) open.push_back(edge);
    }
    return open;
}

void turn_in(Sheet& sheet, std::span<const OpenEdge> edges,
             const std::function<float(const Point&, const Face&)>& lowered_m) {
    std::vector<int> lowered(sheet.points.size(), -1);
    for (const OpenEdge& edge : edges) {
        const auto under = [&](PointIndex index) {
            if (lowered[index] < 0) {
                Point point = sheet.points[index];
                point.lift_m = lowered_m(point, sheet.faces[edge.face]);
                lowered[index] = sheet.add(point);
            }
            return static_cast<PointIndex>(lowered[index]);
        };
        sheet.faces.push_back({{edge.to, edge.from, under(edge.from), under(edge.to)}, sheet.faces[edge.face].zone});
    }
}

}  // namespace fitgate::gen
