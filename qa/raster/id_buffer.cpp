#include "qa/raster/id_buffer.h"

#include "qa/geometry/lanes.h"

namespace fitgate {

void IdBuffer::reset(int columns, int rows) {
    width = columns;
    height = rows;
    // An odd number of vectors keeps the rows of a triangle out of each other's cache sets.
    stride = ((columns + row_padding - 1) / row_padding | 1) * row_padding;
    nearness_m.assign(index(0, rows), far_m);
    ids.resize(index(0, rows));
}

FITGATE_HOT_LOOP std::vector<Vec3> project_all(const Camera& camera, std::span<const Vec3> points_m) {
    const auto column = [&](int axis) {
        return make_lanes(camera.right[axis] / camera.pixel_m, -camera.up[axis] / camera.pixel_m, camera.toward[axis],
                          0);
    };
    const std::array columns{column(0), column(1), column(2)};
    const Lanes centre_m = to_lanes(camera.centre_m);
    const Lanes middle_px = make_lanes(0.5F * camera.width_px, 0.5F * camera.height_px, 0, 0);
    std::vector<Vec3> screen(points_m.size());
    for (std::size_t i = 0; i < screen.size(); ++i) {
        const Lanes offset = load_lanes(points_m[i]) - centre_m;
        store_lanes(middle_px + columns[0] * spread<0>(offset) + columns[1] * spread<1>(offset) +
                        columns[2] * spread<2>(offset),
                    screen[i]);
    }
    return screen;
}

}  // namespace fitgate
