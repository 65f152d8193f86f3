#include "qa/armor/draft/measure.h"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "qa/armor/draft/sockets.h"
#include "qa/model/error.h"

namespace fitgate::armor {
namespace {

using Directions = Eigen::Array<float, direction_count, 1>;
using Edge = std::array<std::uint32_t, 2>;

struct Compass {
    Directions angles_rad = Directions::LinSpaced(0, 2 * pi * (direction_count - 1) / direction_count);
    Directions sines = angles_rad.sin();
    Directions cosines = angles_rad.cos();
};

const Compass& compass() {
    static const Compass directions;
    return directions;
}

/// All that armour goes over, in each of the anatomy's stances.
struct Flesh {
    Flesh(const Character& body, const Anatomy& anatomy) : stances(anatomy.stances()) {
        for (const Part& part : body.parts) {
            if (part.role != Role::rigid) add(part.mesh, anatomy);
        }
    }

    void add(const Mesh& mesh, const Anatomy& anatomy) {
        const auto first = static_cast<std::uint32_t>(limbs.size());
        for (std::size_t stance = 0; stance < stances.size(); ++stance)
            std::ranges::copy(skin_mesh(mesh, stances[stance]), std::back_inserter(points_m[stance]));
        for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
            std::array<float, 33> weights{};
            for (const Influence& influence : mesh.influences_of(vertex))
                weights[std::countr_zero(anatomy.limb_of(mesh.joints[influence.joint].bone))] += influence.weight;
            // A tie at a joint gives the vertex to both limbs.
            const float enough = 0.9F * std::ranges::max(weights);
            Limbs& own = limbs.emplace_back(0);
            for (unsigned bit = 0; bit < 32; ++bit) own |= weights[bit] >= enough ? 1U << bit : 0;
        }
        for (const Triangle& triangle : mesh.triangles) {
            for (int corner = 0; corner < 3; ++corner)
                edges.push_back({first + triangle[corner], first + triangle[(corner + 1) % 3]});
        }
    }

    /// The edges of some limbs' skin. One that leaves them stops halfway.
    std::vector<std::array<Vec3, 2>> edges_in(const Affine& space, std::size_t stance, Limbs wanted) const {
        std::vector<std::array<Vec3, 2>> found;
        for (const auto [from, to] : edges) {
            const bool has_from = (limbs[from] & wanted) != 0;
            const bool has_to = (limbs[to] & wanted) != 0;
            if (!has_from && !has_to) continue;
            const Vec3 a = space * points_m[stance][from];
            const Vec3 b = space * points_m[stance][to];
            found.push_back({has_from ? a : Vec3((a + b) / 2), has_to ? b : Vec3((a + b) / 2)});
        }
        return found;
    }

    std::array<Posture, 3> stances;
    std::array<std::vector<Vec3>, 3> points_m;
    std::vector<Limbs> limbs;
    std::vector<Edge> edges;
};

/// Calls `visit(station, point)` for the ends of each piece that the stations' slabs cut the edges into.
template <class Visit>
void slice(std::span<const std::array<Vec3, 2>> edges, float length_m, bool is_arch, Visit visit) {
    const float slabs_per_m = (station_count - 1) / length_m;
    for (auto [low, high] : edges) {
        if (is_arch) {
            if (low.z() > high.z()) std::swap(low, high);
            if (high.z() < 0) continue;
            if (low.z() < 0) low += (high - low) * (low.z() / (low.z() - high.z()));
        }
        if (low.y() > high.y()) std::swap(low, high);
        const float from = low.y() * slabs_per_m + 0.5F;
        const float to = high.y() * slabs_per_m + 0.5F;
        if (!(to >= 0 && from < station_count)) continue;
        for (int station = static_cast<int>(std::max(from, 0.0F)); station < station_count && station <= to;
             ++station) {
            visit(station, from >= station ? low : Vec3(low + (high - low) * ((station - from) / (to - from))));
            visit(station, to <= station + 1 ? high : Vec3(low + (high - low) * ((station + 1 - from) / (to - from))));
        }
    }
}

/// Widens the sections until they hold the edges.
void reach_round(Sections& sections, std::span<const std::array<Vec3, 2>> edges, const Vec3& size_m, bool is_arch) {
    const Compass& directions = compass();
    slice(edges, size_m.y(), is_arch, [&](int station, const Vec3& point_m) {
        const Directions ahead = directions.cosines * (2 * point_m.z() / size_m.z());
        const Directions aside = directions.sines * (2 * point_m.x() / size_m.x());
        Eigen::Map<Directions> reach(sections[station].data());
        reach = reach.max(aside + (is_arch ? Directions(ahead.abs()) : ahead));
    });
}

/// Sets the frame and the size from the skin at rest.
void box_skin(const Flesh& flesh, const Socket& socket, Slot& slot) {
    const Vec3 across = socket.along.cross(socket.front).normalized();
    slot.frame.linear() << across, socket.along, across.cross(socket.along);
    slot.frame.translation() = socket.start_m;
    const auto edges = flesh.edges_in(slot.frame.inverse(Eigen::Isometry), 0, socket.skin);
    Box skin;
    if (socket.length_m > 0) {
        slice(edges, socket.length_m, socket.is_arch, [&](int, const Vec3& point_m) { skin.extend(point_m); });
        skin.min().y() = 0;
        skin.max().y() = socket.length_m;
    } else {
        for (const auto& [from, to] : edges) skin.extend(from).extend(to);
    }
    if (!(skin.sizes().array() > 1e-4F).all()) return;
    slot.size_m = skin.sizes().cwiseProduct(Vec3(1, 1, socket.is_arch ? 2 : 1));
    slot.frame.translate(Vec3(skin.center().x(), skin.min().y(), socket.is_arch ? skin.min().z() : skin.center().z()));
}

Slot measure_slot(const Flesh& flesh, const Socket& socket, SlotId id) {
    Slot slot{id, socket.bone};
    box_skin(flesh, socket, slot);
    if (slot.size_m.isZero()) return slot;
    const Affine from_bone = slot.frame.inverse(Eigen::Isometry) * flesh.stances[0].world[slot.bone];
    constexpr float least_reach = 0.02F;
    for (auto& section : slot.room) section.fill(least_reach);
    for (std::size_t stance = 0; stance < flesh.stances.size(); ++stance) {
        const Affine space = from_bone * flesh.stances[stance].world[slot.bone].inverse();
        reach_round(slot.room, flesh.edges_in(space, stance, socket.skin), slot.size_m, socket.is_arch);
        if (stance == 0) slot.outline = slot.room;
    }
    return slot;
}

}  // namespace

std::vector<Slot> measure_slots(const Character& body) {
    const Anatomy anatomy(body);
    const Flesh flesh(body, anatomy);
    std::vector<Slot> slots;
    for (const SlotId id : all_slots()) slots.push_back(measure_slot(flesh, place_socket(anatomy, id), id));
    if (std::ranges::all_of(slots, [](const Slot& slot) { return slot.size_m.isZero(); })) {
        throw InputError(fmt::format("{}: no skin follows its bones.\nExport the body with its skin weights.",
                                     body.parts.empty() ? body.name : body.parts[0].file));
    }
    return slots;
}

float radius_at(const Sections& sections, float along, float angle_rad) {
    const float row = std::clamp(along, 0.0F, 1.0F) * (station_count - 1);
    const int station = std::min(static_cast<int>(row), station_count - 2);
    const Eigen::Map<const Directions> before(sections[station].data());
    const Eigen::Map<const Directions> after(sections[station + 1].data());
    const Directions alike = compass().cosines * std::cos(angle_rad) + compass().sines * std::sin(angle_rad);
    return ((before + (row - station) * (after - before)) / alike.max(1e-6F)).minCoeff();
}

}  // namespace fitgate::armor
