#include <cstring>

#ifdef __linux__
#include <sys/mman.h>
#endif

#include "qa/raster/two_way_buffer.h"

namespace fitgate {
namespace {

/// A triangle touches a new small page every other row, so large buffers ask for huge ones.
template <class Value>
void grow_to(std::vector<Value>& values, std::size_t size) {
    if (values.size() >= size) return;
#ifdef __linux__
    constexpr std::size_t huge_page_bytes = std::size_t{2} << 20U;
    if (size > values.capacity() && size * sizeof(Value) > huge_page_bytes / 4) {
        values = std::vector<Value>();
        values.reserve(size + huge_page_bytes / sizeof(Value));
        char* start = reinterpret_cast<char*>(values.data());
        const std::size_t into_page = reinterpret_cast<std::uintptr_t>(start) % huge_page_bytes;
        madvise(start - into_page, into_page + values.capacity() * sizeof(Value), MADV_HUGEPAGE);  // Only a hint.
    }
#endif
    values.resize(size);
}

/// The far value is one byte four times over, which makes clearing a `memset`.
void clear_nearness(std::vector<float>& nearness_m, std::size_t size) {
    grow_to(nearness_m, size);
    std::memset(nearness_m.data(), std::bit_cast<std::uint32_t>(IdBuffer::far_m) & 0xFFU, size * sizeof(float));
}

}  // namespace

void IdBuffer::reset(int columns, int rows) {
    width = columns;
    height = rows;
    // An odd number of vectors keeps the rows of a triangle out of each other's cache sets.
    stride = ((columns + row_padding - 1) / row_padding | 1) * row_padding;
    clear_nearness(nearness_m, index(0, rows));
    grow_to(ids, index(0, rows));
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
