#include <cstring>

#include "qa/raster/two_way_buffer.h"

namespace fitgate {
namespace {

/// The far value is one byte four times over, which makes clearing a `memset`.
void clear_nearness(std::vector<float>& nearness_m, std::size_t size) {
    if (nearness_m.size() < size) nearness_m.resize(size);
    std::memset(nearness_m.data(), std::bit_cast<std::uint32_t>(IdBuffer::far_m) & 0xFFU, size * sizeof(float));
}

}  // namespace

void IdBuffer::reset(int columns, int rows) {
    width = columns;
    height = rows;
    // An odd number of vectors keeps the rows of a triangle out of each other's cache sets.
    stride = ((columns + row_padding - 1) / row_padding | 1) * row_padding;
    clear_nearness(nearness_m, index(0, rows));
    if (ids.size() < index(0, rows)) ids.resize(index(0, rows));
}

void TwoWayBuffer::reset(int columns, int rows) {
    for (int side = 0; side < 2; ++side) {
        one_sided[side].reset(columns, rows);
        clear_nearness(two_sided_nearness_m[side], one_sided[side].index(0, rows));
    }
}

TwoWayBuffer& thread_two_way_buffer() {
    thread_local TwoWayBuffer buffer;
    return buffer;
}

std::vector<Vec3> project_all(const Camera& camera, std::span<const Vec3> points_m) {
    std::vector<Vec3> screen(points_m.size());
    for (std::size_t i = 0; i < screen.size(); ++i) screen[i] = camera.project(points_m[i]);
    return screen;
}

}  // namespace fitgate
