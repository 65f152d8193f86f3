#include "qa/repair/mend/sightlines.h"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "qa/raster/id_buffer.h"

namespace fitgate::repair {
namespace {

/// Spread evenly over a sphere, and turned from pose to pose so that a clip is seen from ever new sides.
Vec3 fault_of_direction(std::size_t view, std::size_t view_count, std::size_t pose) {
    constexpr double golden = 0.6180339887;
    const double height = 1 - 2 * (view + std::fmod(0.5 + 0.7548776662 * pose, 1.0)) / view_count;
    return view_direction(static_cast<float>(360 * std::fmod(golden * view + 0.5698402910 * pose, 1.0)),
                          degrees(static_cast<float>(std::asin(0.999 * height))));
}

bool is_opaque(const Fitting& fitting, PartIndex part, std::uint32_t triangle) {
    const Mesh& mesh = fitting.part(part).mesh;
    const Material& material = mesh.materials[mesh.triangle_materials[fitting.surfaces[part].faces[triangle]]];
    return material.alpha_mode == AlphaMode::opaque;
}

/// The triangles that block a view: the skin's, in the order of `numbers`, then those of opaque cloth that is worn.
struct Occluders {
    explicit Occluders(const Fitting& fitting) {
        for (const bool takes_skin : {true, false}) {
            for (PartIndex part = 0; part < fitting.part_count(); ++part) {
                if (fitting.is_skin(part) == takes_skin && fitting.is_drawn(part) &&
                    (takes_skin || fitting.is_worn(part)))
                    add(fitting, part);
            }
        }
    }

    void add(const Fitting& fitting, PartIndex part) {
        const Surface& surface = fitting.surfaces[part];
        for (std::uint32_t i = 0; i < surface.triangles.size(); ++i) {
            if (fitting.is_skin(part)) numbers.push_back(fitting.first_number_of(part) + i);
            if (!fitting.is_skin(part) && !is_opaque(fitting, part, i)) continue;
            for (std::uint32_t& corner : triangles.emplace_back(surface.triangles[i])) corner += point_count;
        }
        point_count += static_cast<std::uint32_t>(surface.rest_m.size());
        parts.push_back(part);
    }

    std::vector<PartIndex> parts;
    std::vector<Triangle> triangles;
    std::vector<std::uint32_t> numbers;
    std::uint32_t point_count = 0;
};

/// The cloth on the normal through a place on the skin.
struct Backing {
    bool is_over = false;
    bool is_under = false;
};

Backing backing_at(Frame& frame, PartIndex part, std::uint32_t triangle, const Vec2& place) {
    constexpr float deepest_backing_m = 0.06F;
    constexpr float highest_m = 0.2F;
    constexpr float touching_m = 0.001F;
    constexpr float slide_m = 0.05F;
    const Fitting& fitting = frame.fitting();
    const Surface& surface = fitting.surfaces[part];
    const Corners corners = corners_of(frame.points(part), surface.triangles[triangle]);
    const Vec3 rest_m = point_on(surface.rest_wall().corners(triangle), place);
    Backing backing;
    for (const Cover& cover : fitting.covers) {
        if (cover.inner != part || cover.anchors.empty()) continue;
        const Shape resting_wall = fitting.surfaces[cover.outer].rest_wall();
        const auto visit = [&](const Spot& spot, float facing) {
            // Cloth that was far away at rest belongs to another limb.
            const bool is_own = (resting_wall.point(spot) - rest_m).norm() < slide_m + std::abs(spot.distance_m);
            if (facing <= 0 || !is_own || !is_opaque(fitting, cover.outer, spot.triangle)) return;
            (spot.distance_m > touching_m ? backing.is_over : backing.is_under) = true;
        };
        frame.wall(cover.outer)
            .pierce(point_on(corners, place), area_vector(corners).normalized(), -deepest_backing_m, highest_m, visit);
    }
    return backing;
}

class PoseWatcher {
public:
    PoseWatcher(Frame& frame, const Occluders& occluders, std::vector<SkinExposure>& exposures)
        : frame_(frame), occluders_(occluders), exposures_(exposures), is_surveyed_(occluders.numbers.size(), false) {
        for (const PartIndex part : occluders.parts)
            points_m_.insert(points_m_.end(), frame.points(part).begin(), frame.points(part).end());
    }

    void look(const Vec3& toward, IdBuffer& buffer) {
        constexpr int size_px = 768;
        const Camera camera = frame_points(toward, points_m_, size_px, size_px);
        buffer.reset(size_px, size_px);
        draw_triangles(buffer, project_all(camera, points_m_), occluders_.triangles, 0, Sides::both);
        // A few pixels of a triangle are enough in each view.
        constexpr std::uint32_t pixels_per_look = 16;
        std::vector<std::uint32_t> pixel_counts(occluders_.numbers.size(), 0);
        for (int y = 0; y < size_px; ++y) {
            for (int x = 0; x < size_px; ++x) {
                const std::uint32_t id = buffer.id_at(x, y);
                if (id >= pixel_counts.size() || pixel_counts[id]++ % pixels_per_look != 0) continue;
                if (!exposures_[occluders_.numbers[id]].is_bare)
                    judge(id, camera.unproject({x + 0.5F, y + 0.5F, buffer.nearness_m[buffer.index(x, y)]}));
            }
        }
    }

private:
    void judge(std::uint32_t id, const Vec3& seen_m) {
        SkinExposure& exposure = exposures_[occluders_.numbers[id]];
        const auto [part, triangle] = frame_.fitting().numbered_triangle(occluders_.numbers[id]);
        const Vec2 place = nearest_place(corners_of(points_m_, occluders_.triangles[id]), seen_m);
        exposure.is_bare = !backing_at(frame_, part, triangle, place).is_under;
        if (is_surveyed_[id]) return;
        is_surveyed_[id] = true;
        for (std::size_t i = 0; i < rim_places.size() && !exposure.is_bare; ++i) {
            if (!backing_at(frame_, part, triangle, rim_places[i]).is_over) exposure.proud_places |= 1U << i;
        }
    }

    Frame& frame_;
    const Occluders& occluders_;
    std::vector<SkinExposure>& exposures_;
    std::vector<bool> is_surveyed_;
    std::vector<Vec3> points_m_;
};

}  // namespace

std::vector<SkinExposure> watch_skin(const Fitting& fitting, const PoseSet& poses) {
    constexpr std::size_t views_at_rest = 96;
    const std::size_t views_in_motion = std::clamp<std::size_t>(600 / (poses.frame_count + 1), 12, 48);
    const Occluders occluders(fitting);
    std::vector<SkinExposure> exposures(fitting.number_count());
    std::mutex mutex;
    poses.play(fitting, [&](std::size_t, std::size_t pose, Frame& frame, const Posture&) {
        // What is known to be bare needs no second look, and stays bare in whatever order the poses come.
        std::unique_lock lock(mutex);
        std::vector<SkinExposure> seen = exposures;
        lock.unlock();
        PoseWatcher watcher(frame, occluders, seen);
        IdBuffer buffer;
        const std::size_t view_count = pose == 0 ? views_at_rest : views_in_motion;
        for (std::size_t view = 0; view < view_count; ++view)
            watcher.look(fault_of_direction(view, view_count, pose), buffer);
        lock.lock();
        for (std::size_t i = 0; i < seen.size(); ++i) {
            exposures[i].is_bare |= seen[i].is_bare;
            exposures[i].proud_places = exposures[i].is_bare ? 0 : exposures[i].proud_places | seen[i].proud_places;
        }
    });
    return exposures;
}

}  // namespace fitgate::repair
