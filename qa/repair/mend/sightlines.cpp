#include "qa/repair/mend/sightlines.h"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "qa/analysis/views/backing.h"
#include "qa/raster/id_buffer.h"

namespace fitgate::repair {
namespace {

/// Spread evenly over a sphere, and turned from pose to pose so that a clip is seen from ever new sides.
Vec3 direction_of_view(std::size_t view, std::size_t view_count, std::size_t pose) {
    constexpr double golden = 0.6180339887;
    const double height = 1 - 2 * (view + std::fmod(0.5 + 0.7548776662 * pose, 1.0)) / view_count;
    return view_direction(static_cast<float>(360 * std::fmod(golden * view + 0.5698402910 * pose, 1.0)),
                          degrees(static_cast<float>(std::asin(0.999 * height))));
}

/// What one watch draws: the inner parts' triangles, then the garment's opaque ones.
struct Occluders {
    Occluders(const Fitting& fitting, const Watch& watch) {
        for (const PartIndex part : watch.inners) {
            add(fitting, part, &watch.exposures[part]);
            add_sunk_walls(fitting, part, watch.outers);
        }
        for (const PartIndex part : watch.outers) add(fitting, part, nullptr);
    }

    void add(const Fitting& fitting, PartIndex part, const std::vector<FaceExposure>* exposures) {
        const Surface& surface = fitting.surfaces[part];
        for (std::uint32_t i = 0; i < surface.triangles.size(); ++i) {
            if (exposures == nullptr && !is_opaque(fitting, part, i)) continue;
            for (std::uint32_t& corner : triangles.emplace_back(surface.triangles[i])) corner += point_count;
            if (exposures == nullptr) continue;
            inner_triangles.emplace_back(part, i);
            if (!(*exposures)[surface.faces[i]].is_bare)
                points_in_doubt.insert(points_in_doubt.end(), triangles.back().begin(), triangles.back().end());
        }
        point_count += static_cast<std::uint32_t>(surface.rest_m.size());
        parts.push_back(part);
    }

    /// Skin that faces the cloth is beside it, as a bare arm is beside a vest, and has not come through.
    void add_sunk_walls(const Fitting& fitting, PartIndex part, std::span<const PartIndex> outers) {
        constexpr float alike = 0.3F;
        std::vector<SunkWall> walls = find_sunk_walls(fitting, part, outers);
        for (std::uint32_t i = 0; i < walls.size(); ++i) {
            const Vec3 normal = fitting.surfaces[part].rest_wall().normal(i);
            if (walls[i].spot &&
                normal.dot(fitting.surfaces[walls[i].garment].rest_wall().normal(walls[i].spot.triangle)) < alike)
                walls[i] = {};
        }
        sunk_walls.insert(sunk_walls.end(), walls.begin(), walls.end());
        sunk_walls.resize(inner_triangles.size());
    }

    std::vector<PartIndex> parts;
    std::vector<Triangle> triangles;
    std::vector<std::pair<PartIndex, std::uint32_t>> inner_triangles;
    std::vector<SunkWall> sunk_walls;            ///< One for each of those.
    std::vector<std::uint32_t> points_in_doubt;  ///< Views are cropped to them.
    std::uint32_t point_count = 0;
};

class PoseWatcher {
public:
    PoseWatcher(Frame& frame, const Occluders& occluders, Watch& watch)
        : frame_(frame), occluders_(occluders), watch_(watch), is_surveyed_(occluders.inner_triangles.size(), false) {
        for (const PartIndex part : occluders.parts)
            points_m_.insert(points_m_.end(), frame.points(part).begin(), frame.points(part).end());
    }

    void look(const Vec3& toward, IdBuffer& buffer) {
        const Camera axes = look_from(toward, Vec3::Zero(), 1, 1, 1);
        Eigen::AlignedBox2f bounds_m;
        for (const std::uint32_t point : occluders_.points_in_doubt)
            bounds_m.extend(Vec2(points_m_[point].dot(axes.right), points_m_[point].dot(axes.up)));
        if (bounds_m.isEmpty()) return;
        constexpr float pixel_m = 0.003F;
        const Camera camera = frame_on_grid(toward, bounds_m, pixel_m * frame_.fitting().tolerances.size);
        buffer.reset(camera.width_px, camera.height_px);
        draw_triangles(buffer, project_all(camera, points_m_), occluders_.triangles, 0, Sides::both);
        // A few pixels of a triangle are enough in each view.
        constexpr std::uint32_t pixels_per_look = 16;
        std::vector<std::uint32_t> pixel_counts(occluders_.inner_triangles.size(), 0);
        for (int y = 0; y < camera.height_px; ++y) {
            for (int x = 0; x < camera.width_px; ++x) {
                const std::uint32_t id = buffer.id_at(x, y);
                if (id < pixel_counts.size() && pixel_counts[id]++ % pixels_per_look == 0)
                    judge(id, toward, camera.unproject({x + 0.5F, y + 0.5F, buffer.nearness_m[buffer.index(x, y)]}));
            }
        }
    }

private:
    void judge(std::uint32_t id, const Vec3& toward, const Vec3& seen_m) {
        const auto [part, triangle] = occluders_.inner_triangles[id];
        const Surface& surface = frame_.fitting().surfaces[part];
        FaceExposure& exposure = watch_.exposures[part][surface.faces[triangle]];
        const Corners corners = corners_of(points_m_, occluders_.triangles[id]);
        // The body is not drawn in a view of an inner garment, and it is what fills that.
        const bool is_inside =
            !frame_.fitting().is_skin(part) && (triangle >= surface.wall_size || area_vector(corners).dot(toward) < 0);
        if (is_inside || (frame_.is_at_rest() ? exposure.is_surely_bare : exposure.is_bare)) return;
        const bool is_bare =
            !is_still_outside(frame_, part, triangle, occluders_.sunk_walls[id]) &&
            !backing_at(frame_, part, triangle, nearest_place(corners, seen_m), watch_.outers).is_under;
        exposure.is_bare |= is_bare;
        exposure.is_surely_bare |= is_bare && frame_.is_at_rest();
        if (is_surveyed_[id]) return;
        is_surveyed_[id] = true;
        for (std::size_t i = 0; i < rim_places.size() && !exposure.is_bare; ++i) {
            if (!backing_at(frame_, part, triangle, rim_places[i], watch_.outers).is_over)
                exposure.proud_places |= 1U << i;
        }
    }

    Frame& frame_;
    const Occluders& occluders_;
    Watch& watch_;
    std::vector<bool> is_surveyed_;
    std::vector<Vec3> points_m_;
};

void add_exposures(const Watch& seen, Watch& all) {
    for (const PartIndex part : all.inners) {
        for (std::size_t face = 0; face < all.exposures[part].size(); ++face) {
            FaceExposure& known = all.exposures[part][face];
            known.is_bare |= seen.exposures[part][face].is_bare;
            known.is_surely_bare |= seen.exposures[part][face].is_surely_bare;
            known.proud_places = known.is_bare ? 0 : known.proud_places | seen.exposures[part][face].proud_places;
        }
    }
}

}  // namespace

bool is_within_reach(const Fitting& fitting, std::span<const PartIndex> parts, const Vec3& point_m) {
    const float reach_m = 0.12F * fitting.tolerances.size;
    return std::ranges::any_of(parts, [&](PartIndex part) {
        return static_cast<bool>(fitting.surfaces[part].rest_wall().nearest(point_m, reach_m));
    });
}

Watch::Watch(const Fitting& fitting, std::vector<PartIndex> inner_parts, std::vector<PartIndex> outer_parts)
    : inners(std::move(inner_parts)), outers(std::move(outer_parts)), exposures(fitting.surfaces.size()) {
    for (const PartIndex part : inners) {
        const Surface& surface = fitting.surfaces[part];
        exposures[part].resize(fitting.part(part).mesh.triangles.size());
        for (std::size_t i = 0; i < surface.triangles.size(); ++i) {
            const Vec3 centre_m = centre_of(corners_of(surface.rest_m, surface.triangles[i]));
            if (fitting.part(part).declared.allow_through || !is_within_reach(fitting, outers, centre_m))
                exposures[part][surface.faces[i]] = {true, true};
        }
    }
}

void keep_watch(const Fitting& fitting, const PoseSet& poses, std::size_t view_count, std::span<Watch* const> watches) {
    constexpr std::size_t views_at_rest = 96;
    const std::size_t views_in_motion = std::clamp<std::size_t>(view_count / (poses.frame_count + 1), 2, 48);
    std::vector<Occluders> occluders;
    occluders.reserve(watches.size());
    for (const Watch* watch : watches) occluders.emplace_back(fitting, *watch);
    std::mutex mutex;
    poses.play(fitting, [&](std::size_t, std::size_t pose, Frame& frame, const Posture&) {
        IdBuffer buffer;
        for (std::size_t i = 0; i < watches.size(); ++i) {
            // What is known to be bare needs no second look, and stays bare in whatever order the poses come.
            std::unique_lock lock(mutex);
            Watch seen = *watches[i];
            lock.unlock();
            PoseWatcher watcher(frame, occluders[i], seen);
            const std::size_t count = pose == 0 ? views_at_rest : views_in_motion;
            for (std::size_t view = 0; view < count; ++view) watcher.look(direction_of_view(view, count, pose), buffer);
            lock.lock();
            add_exposures(seen, *watches[i]);
        }
    });
}

}  // namespace fitgate::repair
