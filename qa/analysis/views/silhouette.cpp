#include "qa/analysis/views/silhouette.h"

#include <algorithm>

#include "qa/motion/skinning.h"
#include "qa/raster/components.h"
#include "qa/raster/id_buffer.h"

namespace fitgate {

Soup drawn_at_rest(const Character& character) {
    const Posture rest = rest_posture(character.skeleton);
    Soup soup;
    for (const Part& part : character.parts) {
        if (!part.declared.culled) soup.add(skin_mesh(part.mesh, rest), part.mesh.triangles);
    }
    return soup;
}

SilhouetteMatch match_silhouettes(const Soup& first, const Soup& second, const Vec3& toward, int size_px) {
    std::vector<Vec3> both_m = first.points_m;
    both_m.insert(both_m.end(), second.points_m.begin(), second.points_m.end());
    const Camera camera = frame_points(toward, both_m, size_px, size_px);
    std::array<IdBuffer, 2> buffers;
    for (const auto& [soup, buffer] : {std::pair(&first, &buffers[0]), std::pair(&second, &buffers[1])}) {
        buffer->reset(size_px, size_px);
        draw_triangles(*buffer, project_all(camera, soup->points_m), soup->triangles, 0, Sides::both);
    }

    std::size_t in_both = 0;
    std::size_t in_either = 0;
    std::vector<PixelRun> differing;
    for (int y = 0; y < size_px; ++y) {
        for (int x = 0; x < size_px; ++x) {
            const int covers = (buffers[0].id_at(x, y) == IdBuffer::nothing ? 0 : 1) +
                               (buffers[1].id_at(x, y) == IdBuffer::nothing ? 0 : 1);
            in_both += covers / 2;
            in_either += (covers + 1) / 2;
            if (covers == 1) add_pixels(differing, y, x, x);
        }
    }
    if (differing.empty()) return {};

    const std::vector<PixelComponent> components = connected_components(differing);
    const PixelRun middle =
        std::max_element(components.begin(), components.end(), [](const PixelComponent& a, const PixelComponent& b) {
            return a.pixel_count < b.pixel_count;
        })->middle();
    const std::size_t at = buffers[0].index(middle.first_x, middle.y);
    SilhouetteMatch match{static_cast<double>(in_both) / static_cast<double>(in_either),
                          camera.unproject({middle.first_x + 0.5F, middle.y + 0.5F,
                                            std::max(buffers[0].nearness_m[at], buffers[1].nearness_m[at])}),
                          {}};
    float front_m = 0;
    for (const Vec3& point : both_m) front_m = std::max(front_m, camera.project(point).z());
    for (const PixelRun& run : differing) {
        const auto corner = [&](int x, int y) { return camera.unproject(Vec3(x, y, front_m)); };
        match.differences.push_back(
            {corner(run.first_x, run.y), corner(run.first_x, run.y + 1), corner(run.last_x + 1, run.y + 1)});
        match.differences.push_back(
            {corner(run.first_x, run.y), corner(run.last_x + 1, run.y + 1), corner(run.last_x + 1, run.y)});
    }
    return match;
}

}  // namespace fitgate
