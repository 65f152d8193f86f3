#include "qa/generate/wardrobe/fitter.h"

#include <algorithm>
#include <stdexcept>

#include "qa/model/canonical_bones.h"

namespace fitgate::gen {
namespace {

constexpr float patch_height_m = 0.003F;
/// The least room that a rung leaves over what is under it.
constexpr float clearance_m = 0.0045F;
/// Edges end this far into what is under them, so that no crack shows between the two.
constexpr float sunk_m = -0.0005F;

float rung_over(float worn_m, Rung least) {
    for (auto rung = static_cast<std::size_t>(least); rung < rung_heights_m.size(); ++rung) {
        if (rung_heights_m[rung] >= worn_m + clearance_m) return rung_heights_m[rung];
    }
    return worn_m + ply_m;
}

bool has_form(const std::vector<Form>& forms, Form form) {
    return std::ranges::find(forms, form) != forms.end();
}

}  // namespace

Fitter::Fitter(const Body& body, Dressing& dressing, const Garment& garment, const Worn& worn)
    : body_(body), dressing_(dressing), garment_(garment), worn_(worn), own_height_m_(body.surface.faces.size(), 0) {}

const KnobValue& Fitter::value_of(std::string_view knob) const {
    if (const auto given = worn_.knobs.find(knob); given != worn_.knobs.end()) return given->second;
    const auto declared = std::ranges::find(garment_.knobs, knob, &Knob::name);
    if (declared == garment_.knobs.end()) throw std::logic_error("A garment reads a knob that it does not declare.");
    return declared->fallback;
}

float Fitter::take_rung_m(std::span<const int> body_faces, Rung least) {
    float worn_m = 0;
    for (const int face : body_faces) worn_m = std::max(worn_m, dressing_.height_over_m(face));
    return rung_m_ = rung_over(worn_m, least);
}

Sheet Fitter::cut(const std::vector<Form>& forms, const Region& region, Zone zone, Rung least) {
    Sheet cloth = cut_forms(body_, forms, region, zone);
    const float rung_m = take_rung_m(faces_under(cloth), least);
    for (Point& point : cloth.points) point.lift_m = rung_m;
    return cloth;
}

void Fitter::cover_under(const Sheet& cloth, std::span<const OpenEdge> edges) {
    // Skin is culled only a whole face away from any edge, and not where a drape or veil leaves a way in.
    const Sheet& surface = body_.surface;
    const auto hangs_free = [&](int face) {
        const auto left_face = static_cast<int>(face % (surface.faces.size() / 2));
        return left_face >= body_.faces_of(Form::drape).front();
    };
    std::vector<char> is_open_face(surface.faces.size(), 0);
    std::vector<char> is_open_point(surface.points.size(), 0);
    for (const OpenEdge& edge : edges) {
        is_open_face[cloth.faces[edge.face].source] = 1;
        if (const int point = cloth.points[edge.from].source; point != no_source) is_open_point[point] = 1;
    }
    const bool is_open_below = std::ranges::any_of(cloth.faces, hangs_free, &Face::source);
    const auto is_shut_in = [&](PointIndex point) {
        const Chart& at = surface.points[point].chart;
        // From under a skirt one can see up the sides as far as the armpits.
        const float lowest_level = at.turn_deg == 90 ? collarbone.level : chest.level;
        const bool is_out_of_sight = at.reach > 0 || (at.level >= lowest_level && at.level <= throat.level);
        return is_open_point[point] == 0 && (!is_open_below || is_out_of_sight);
    };
    for (const Face& face : cloth.faces) {
        if (dressing_.is_covered[face.source] || is_open_face[face.source] != 0) continue;
        if (!std::ranges::all_of(surface.faces[face.source], is_shut_in)) continue;
        dressing_.is_covered[face.source] = true;
        fitted_.covered_faces.push_back(face.source);
    }
}

void Fitter::add(const Sheet& cloth) {
    for (const Face& face : cloth.faces) {
        if (face.source == no_source) continue;
        float& height_m = own_height_m_[face.source];
        for (const PointIndex point : face) height_m = std::max(height_m, cloth.points[point].lift_m);
    }
    fitted_.cloth.append(cloth);
    fitted_.stand_off_m = std::max(fitted_.stand_off_m.value_or(0), rung_m_);
}

void Fitter::sew(Sheet cloth) {
    const std::vector<OpenEdge> edges = open_edges(cloth);
    cover_under(cloth, edges);
    turn_in(cloth, edges, [&](const Point& point, const Face& face) {
        return std::min(dressing_.height_at_m(point, face.source) + sunk_m, point.lift_m - patch_height_m);
    });
    add(cloth);
}

void Fitter::hang(Sheet cloth) {
    turn_in(cloth, open_edges(cloth), [](const Point& point, const Face&) { return point.lift_m - patch_height_m; });
    add(cloth);
}

Anchor Fitter::on(Station station, float turn_deg) const {
    Spot spot = find_spot(body_, station, turn_deg);
    const int face = spot.face + (turn_deg < 0 ? static_cast<int>(body_.surface.faces.size() / 2) : 0);
    spot.point.lift_m = std::max(own_height_m_[face], dressing_.height_over_m(face));
    Anchor anchor{spot.point, centre(station.level > throat.level ? eye : chest).unit_m};
    const Vec3 out = spot.point.out.normalized();
    const Vec3 sideways = Vec3::UnitY().cross(out).normalized();
    anchor.axes << sideways, out.cross(sideways), out;
    return anchor;
}

Anchor Fitter::on_back() const {
    Anchor at = on(chest - 0.3F, 180);
    at.axes = Vec3(-1, 1, -1).asDiagonal();
    at.unit_m = std::min(at.unit_m, 0.55F * (at.origin.base_m.y() - centre(hip).origin.base_m.y()));
    return at;
}

Ring Fitter::ring(Station station) const {
    const Row& row = body_.row(station);
    Ring whole;
    for (const PointIndex index : row) {
        Point point = body_.surface.points[index];
        point.lift_m = rung_m_;
        whole.push_back({point.position_m(), point.weights, point.chart});
    }
    for (std::size_t column = row.size() - 2; column > 0; --column) whole.push_back(mirrored(whole[column]));
    return whole;
}

Sheet cut_forms(const Body& body, const std::vector<Form>& forms, const Region& region, Zone zone) {
    std::vector<int> faces;
    faces.reserve(body.surface.faces.size());
    for (const Form form : forms) {
        const bool is_under_veil = form == Form::head && has_form(forms, Form::veil);
        for (const int face : body.faces_of(form)) {
            const Chart& lowest = body.surface.points[body.surface.faces[face].corners[0]].chart;
            if (!is_under_veil || lowest.level >= eye.level) faces.push_back(face);
        }
    }
    return cut_from(body.surface, faces, region, zone);
}

Sheet cut_patch(const Sheet& cloth, const Region& region, Zone zone) {
    Sheet piece = cut_from(cloth, all_faces(cloth), region, zone);
    for (Point& point : piece.points) point.lift_m += patch_height_m;
    return piece;
}

std::vector<int> faces_under(const Sheet& cloth) {
    std::vector<int> faces(cloth.faces.size());
    std::ranges::transform(cloth.faces, faces.begin(), &Face::source);
    return faces;
}

void free_from_knees(Sheet& cloth) {
    for (Point& point : cloth.points) {
        for (Pull& pull : point.weights) {
            if (pull.bone == bone::calf || pull.bone == bone::opposite(bone::calf))
                pull.bone += bone::thigh - bone::calf;
        }
    }
}

void add_buttons(Fitter& fit, Station lowest, Station highest, int count, float turn_deg, Zone zone) {
    for (int i = 0; i < count; ++i) {
        const Anchor at = fit.on(lowest + (highest.level - lowest.level) * i / std::max(count - 1, 1), turn_deg);
        add_strand(fit.solids(), {at.knot(0, 0, -0.025, 0.055), at.knot(0, 0, 0.018, 0.05)}, zone, 5);
    }
}

}  // namespace fitgate::gen
