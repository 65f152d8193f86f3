#include "qa/generate/cloth/cutting.h"

#include <algorithm>
#include <cmath>

namespace fitgate::gen {
namespace {

/// One field's values at a sheet's points, each worked out when first needed.
class LazyValues {
public:
    LazyValues(const Sheet& sheet, const ChartFunction& field) : sheet_(sheet), field_(field) {}

    float at(PointIndex point) {
        if (point >= values_.size()) values_.resize(sheet_.points.size(), unread);
        float& value = values_[point];
        if (value == unread) {
            value = field_(sheet_.points[point].chart);
            // A border that all but touches a corner would shave off a sliver.
            if (std::abs(value) < 0.015F) value = 0;
        }
        return value;
    }

    bool reaches(const Face& face) {
        return std::ranges::any_of(face, [&](PointIndex point) { return at(point) > 0; });
    }

private:
    static constexpr float unread = 1e30F;
    const Sheet& sheet_;
    const ChartFunction& field_;
    std::vector<float> values_;
};

struct Crossing {
    PointIndex positive;
    PointIndex negative;
    PointIndex middle;
};

/// Gives every face along the crossed edges the new corner, so that the sheet stays in one piece.
void insert_crossings(Sheet& sheet, std::span<const Crossing> crossings) {
    std::vector<char> is_end(sheet.points.size(), 0);
    for (const Crossing& crossing : crossings) is_end[crossing.positive] = is_end[crossing.negative] = 1;
    for (Face& face : sheet.faces) {
        for (int i = 0; i < face.size; ++i) {
            const PointIndex from = face.corners[i];
            const PointIndex to = face.after(i);
            if (is_end[from] == 0 || is_end[to] == 0) continue;
            const auto found = std::ranges::find_if(crossings, [&](const Crossing& crossing) {
                return std::minmax(crossing.positive, crossing.negative) == std::minmax(from, to);
            });
            if (found == crossings.end()) continue;
            face.push(found->middle);
            std::rotate(face.corners.begin() + i + 1, face.corners.begin() + face.size - 1,
                        face.corners.begin() + face.size);
            ++i;
        }
    }
}

/// Leaves the positive side of each listed face in its place, and adds the other side to the sheet.
void split_faces(Sheet& sheet, std::span<const int> faces, LazyValues& values) {
    std::vector<Crossing> crossings;
    std::vector<int> crossed;
    for (const int index : faces) {
        const Face& face = sheet.faces[index];
        if (std::ranges::none_of(face, [&](PointIndex point) { return values.at(point) < 0; })) continue;
        crossed.push_back(index);
        for (int i = 0; i < face.size; ++i) {
            PointIndex high = face.corners[i];
            PointIndex low = face.after(i);
            if (values.at(high) * values.at(low) >= 0) continue;
            if (values.at(high) < 0) std::swap(high, low);
            const auto is_same = [&](const Crossing& other) { return other.positive == high && other.negative == low; };
            if (std::ranges::any_of(crossings, is_same)) continue;
            const float share = values.at(high) / (values.at(high) - values.at(low));
            crossings.push_back({high, low, sheet.add(mix(sheet.points[high], sheet.points[low], share))});
        }
    }
    if (!crossings.empty()) insert_crossings(sheet, crossings);
    for (const int index : crossed) {
        const Face whole = sheet.faces[index];
        Face inner = whole;
        Face outer = whole;
        inner.size = outer.size = 0;
        const auto value = [&](int corner) {
            const PointIndex point = whole.corners[corner % whole.size];
            return !crossings.empty() && point >= crossings.front().middle ? 0 : values.at(point);
        };
        for (int i = 0; i < whole.size; ++i) {
            if (value(i) >= 0) inner.push(whole.corners[i]);
            // Of several corners in a row on the border, only the last is shared.
            const bool is_shared = value(i) == 0 && std::min(value(i + 1), value(i + whole.size - 1)) < 0;
            if (value(i) < 0 || is_shared) outer.push(whole.corners[i]);
        }
        sheet.faces[index] = inner;
        sheet.faces.push_back(outer);
    }
}

void drop_unreached(const Sheet& sheet, std::vector<int>& faces, LazyValues& values) {
    std::erase_if(faces, [&](int face) { return !values.reaches(sheet.faces[face]); });
}

void drop_unreached(const Sheet& sheet, std::vector<int>& faces, const Region& region) {
    for (const ChartFunction& field : region.fields) {
        LazyValues values(sheet, field);
        drop_unreached(sheet, faces, values);
    }
}

/// Cuts along the region's border and returns the faces within it, in order.
std::vector<int> separate(Sheet& sheet, const Region& region) {
    std::vector<int> faces = all_faces(sheet);
    if (region.fields.size() > 1) drop_unreached(sheet, faces, region);
    for (const ChartFunction& field : region.fields) {
        LazyValues values(sheet, field);
        drop_unreached(sheet, faces, values);
        split_faces(sheet, faces, values);
    }
    return faces;
}

}  // namespace

void keep(Sheet& sheet, const Region& region) {
    const std::vector<int> faces = separate(sheet, region);
    if (faces.size() < sheet.faces.size()) sheet = select_faces(sheet, faces);
}

void cut_away(Sheet& sheet, const Region& region) {
    for (const int face : separate(sheet, region)) sheet.faces[face].size = 0;
    std::vector<int> rest;
    rest.reserve(sheet.faces.size());
    for (int face = 0; face < std::ssize(sheet.faces); ++face) {
        if (sheet.faces[face].size > 0) rest.push_back(face);
    }
    sheet = select_faces(sheet, rest);
}

void dye(Sheet& sheet, const Region& region, Zone zone) {
    for (const int face : separate(sheet, region)) sheet.faces[face].zone = zone;
}

Sheet cut_from(const Sheet& sheet, std::span<const int> faces, const Region& region, Zone zone) {
    std::vector<int> near(faces.begin(), faces.end());
    drop_unreached(sheet, near, region);
    Sheet piece = select_faces(sheet, near);
    for (Face& face : piece.faces) face.zone = zone;
    keep(piece, region);
    return piece;
}

void swell(Sheet& sheet, const ChartFunction& plies) {
    for (Point& point : sheet.points) point.lift_m += ply_m * plies(point.chart);
}

}  // namespace fitgate::gen
