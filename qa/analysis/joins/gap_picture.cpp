#include "qa/analysis/joins/gap_picture.h"

#include <algorithm>
#include <map>

namespace fitgate {
namespace {

Vec3 best_direction(std::span<const Probe> probes) {
    const auto support = [&](const Probe& candidate) {
        float sum = 0;
        for (const Probe& probe : probes) sum += std::max(probe.sight.direction.dot(candidate.sight.direction), 0.0F);
        return sum;
    };
    return std::ranges::max_element(probes, {}, support)->sight.direction;
}

/// The pixels of one orthographic camera that are open, each tried once.
class GapCamera {
public:
    GapCamera(Frame& frame, const Vec3& toward, SeenGap& gap)
        : frame_(frame), gap_(gap), toward_(toward), right_(toward.unitOrthogonal()), up_(toward.cross(right_)) {}

    float pixel_m() const { return 0.0025F * frame_.fitting().tolerances.size; }

    bool is_open_at(const Vec3& point) {
        const float x = std::round(point.dot(right_) / pixel_m());
        const float y = std::round(point.dot(up_) / pixel_m());
        const auto [known, is_new] = pixels_.try_emplace({x, y}, false);
        if (!is_new) return known->second;
        const Vec3 centre = pixel_m() * (x * right_ + y * up_) + point.dot(toward_) * toward_;
        const Ray outward{centre, toward_};
        const Ray inward{centre, -toward_};
        if (!frame_.blockers().escapes({&outward, 1})[0] || look_behind(frame_, {&inward, 1})[0] == Behind::something)
            return false;
        const Vec3 a = pixel_m() / 2 * (right_ + up_);
        const Vec3 b = pixel_m() / 2 * (up_ - right_);
        gap_.marks.insert(gap_.marks.end(),
                          {{centre + a, centre + b, centre - a}, {centre - a, centre - b, centre + a}});
        gap_.area_m2 += pixel_m() * pixel_m();
        return known->second = true;
    }

private:
    Frame& frame_;
    SeenGap& gap_;
    Vec3 toward_;
    Vec3 right_;
    Vec3 up_;
    std::map<std::pair<float, float>, bool> pixels_;
};

}  // namespace

std::vector<Behind> look_behind(Frame& frame, std::span<const Ray> rays) {
    const Fitting& fitting = frame.fitting();
    const std::vector<std::uint32_t> hits = frame.blockers().first_hits(rays);
    std::vector<Behind> behind(rays.size(), Behind::background);
    for (std::size_t i = 0; i < rays.size(); ++i) {
        if (hits[i] == no_triangle) continue;
        const auto [part, triangle] = fitting.numbered_triangle(hits[i]);
        const Surface& surface = fitting.surfaces[part];
        const LineHit meeting = hit_plane(lane_corners_of(frame.points(part), surface.triangles[triangle]),
                                          to_lanes(rays[i].origin_m), to_lanes(rays[i].direction));
        const Kind kind = fitting.policies[part].kind;
        const bool is_inside = (meeting.facing > 0 || triangle >= surface.wall_size) && kind != Kind::hair &&
                               kind != Kind::feature && meeting.distance >= fitting.tolerances.hollow_m;
        behind[i] = is_inside ? Behind::inside : Behind::something;
    }
    return behind;
}

SeenGap picture_gap(Frame& frame, std::span<const Probe> probes) {
    const Fitting& fitting = frame.fitting();
    const Vec3 toward = best_direction(probes);
    SeenGap gap{probes[0].part, {}, probes[0].part != no_part};
    GapCamera camera(frame, toward, gap);
    const float step_m = 0.7F * camera.pixel_m();
    const float reach_m = (gap.is_at_rim ? 1 : 3) * fitting.tolerances.bite_m;
    for (const Probe& probe : probes) {
        if (probe.part == gap.part && gap.is_at_rim) gap.triangles.push_back(probe.triangle);
        constexpr float cos_60_deg = 0.5F;
        if (probe.sight.direction.dot(toward) < cos_60_deg) continue;
        const Vec3 across = probe.onward.cross(toward).normalized();
        const int half_width = static_cast<int>(probe.width_m / 2 / step_m);
        for (int column = -half_width; column <= half_width; ++column) {
            const Vec3 start = probe.sight.origin_m + column * step_m * across;
            for (const float way : {1.0F, -1.0F}) {
                // Towards the rim, the skin stops the march at once.
                for (int step = 0;
                     step * step_m < reach_m && camera.is_open_at(start + way * step * step_m * probe.onward);)
                    ++step;
            }
        }
    }
    if (!gap.is_at_rim) {
        const auto [part, triangle] = nearest_part(frame, probes[0].sight.origin_m, [&](PartIndex candidate) {
            return fitting.policies[candidate].stands_in;
        });
        gap.part = part;
        gap.triangles = {triangle};
    }
    return gap;
}

}  // namespace fitgate
