#include "qa/raster/key_buffer.h"

#include <cstring>
#include <numeric>
#include <utility>

#include "qa/geometry/lanes.h"
#include "qa/geometry/triangle.h"

namespace fitgate {
namespace {

template <class Value>
void grow_to(std::vector<Value>& values, std::size_t size) {
    if (values.size() >= size) return;
    values = std::vector<Value>();
    values.resize(size + size / 4);
}

/// The far value is one byte four times over.
template <class Row>
void set_far(Row* rows, std::size_t count) {
    std::memset(static_cast<void*>(rows), std::bit_cast<std::uint32_t>(IdBuffer::far_m) & 0xFFU, count * sizeof(Row));
}

using StripRow = std::array<float, KeyBuffer::strip_px>;

EIGEN_ALWAYS_INLINE unsigned bits_where_nearer(const StripRow& nearness, const StripRow& other, float lead_m) {
    using Four = Eigen::Map<const Lanes>;
    return ~(lanes_at_most(Four(nearness.data()), Four(other.data()) + lead_m) |
             lanes_at_most(Four(&nearness[4]), Four(&other[4]) + lead_m) << 4U) &
           0xFFU;
}

EIGEN_ALWAYS_INLINE unsigned bits_in_part(const KeyBuffer::SubjectRow& row) {
    std::array<Lanes, 2> ids;
    std::memcpy(static_cast<void*>(ids.data()), row.ids.data(), sizeof ids);
    return sign_bits(ids[0]) | sign_bits(ids[1]) << 4U;
}

EIGEN_ALWAYS_INLINE void add_bits(std::vector<PixelRun>& runs, int y, int first_x, std::uint64_t bits) {
    while (bits != 0) {
        const int start = std::countr_zero(bits);
        add_pixels(runs, y, first_x + start, first_x + start + std::countr_one(bits >> start) - 1);
        bits &= bits + (std::uint64_t{1} << start);
    }
}

class TileFinder {
public:
    EIGEN_ALWAYS_INLINE explicit TileFinder(const KeyBuffer::Planes& planes) {
        const float per_x = 1.0F / KeyBuffer::strip_px;
        const float per_y = 1.0F / static_cast<float>(1 << planes.band_shift);
        const auto strips = static_cast<float>(planes.wanted.size());
        const auto bands = static_cast<float>(planes.band_count());
        scale_ = make_lanes(per_x, per_y, per_x, per_y);
        limits_ = make_lanes(strips, bands, strips, bands);
    }

    /// The first strip and band whose pixels' centres a box may hold, then the ends of both.
    EIGEN_ALWAYS_INLINE Eigen::Array4i touched_by(const Lanes& low_px, const Lanes& high_px) const {
        const Lanes tiles = shuffle<0, 1, 0, 1>(low_px, high_px) * scale_ + make_lanes(0, 0, 1, 1);
        return tiles.max(0.0F).min(limits_).cast<int>();
    }

    EIGEN_ALWAYS_INLINE void mark(const Lanes& low_px, const Lanes& high_px, std::span<std::uint64_t> strips) const {
        const Eigen::Array4i range = touched_by(low_px, high_px);
        if (range[1] >= range[3]) return;
        const std::uint64_t bands = (~std::uint64_t{0} << range[1]) & (~std::uint64_t{0} >> (64 - range[3]));
        for (int strip = range[0]; strip < range[2]; ++strip) strips[strip] |= bands;
    }

private:
    Lanes scale_;
    Lanes limits_;
};

}  // namespace

void KeyBuffer::resize(int columns, int rows) {
    planes_.width = columns;
    planes_.height = rows;
    planes_.band_shift = std::max(static_cast<int>(std::bit_width((rows - 1U) / 64)), 3);
    // Whole bands, and one row more, which keeps neighbouring strips out of each other's cache sets.
    planes_.padded_height = ((((rows - 1) >> planes_.band_shift) + 1) << planes_.band_shift) + 1;
    const int strips = (columns + strip_px - 1) / strip_px;
    const std::size_t size = planes_.index(strips, 0);
    grow_to(planes_.backdrop, size);
    planes_.wanted.assign(strips, planes_.bands(0, rows));
    planes_.wanted_before.clear();
    for (int side = 0; side < 2; ++side) {
        grow_to(planes_.subjects[side], size);
        grow_to(planes_.keyed[side], size);
        planes_.live[side].assign(strips, 0);
    }
}

void KeyBuffer::want_nothing() {
    std::ranges::fill(planes_.wanted, 0);
    planes_.wanted_before.resize(planes_.wanted.size() + 1);
}

FITGATE_HOT_LOOP void KeyBuffer::want_between(std::span<const Vec3> screen,
                                              std::span<const std::array<std::uint32_t, 2>> edges) {
    const TileFinder tiles(planes_);
    std::vector<std::uint64_t> rim(planes_.wanted.size(), 0);
    for (const auto& [from, to] : edges) {
        // An edge that is above or below the picture still bounds what is in it.
        const auto in_rows = [&](const Vec3& point) {
            return make_lanes(point.x(), std::clamp(point.y(), 0.0F, planes_.height - 0.5F), 0, 0);
        };
        tiles.mark(in_rows(screen[from]).min(in_rows(screen[to])), in_rows(screen[from]).max(in_rows(screen[to])), rim);
    }
    for (std::size_t strip = 0; strip < rim.size(); ++strip) {
        if (rim[strip] != 0)
            planes_.wanted[strip] |= (~std::uint64_t{0} << std::countr_zero(rim[strip])) &
                                     (~std::uint64_t{0} >> std::countl_zero(rim[strip]));
    }
}

FITGATE_HOT_LOOP void KeyBuffer::want(std::span<const Vec3> screen, std::span<const Triangle> triangles) {
    const TileFinder tiles(planes_);
    for (const Triangle& triangle : triangles) {
        const auto [a, b, c] = lane_corners_of(screen, triangle);
        tiles.mark(a.min(b).min(c), a.max(b).max(c), planes_.wanted);
    }
}

FITGATE_HOT_LOOP void KeyBuffer::clear() {
    for (int strip = 0; strip < static_cast<int>(planes_.wanted.size()); ++strip) {
        const std::uint64_t wanted = planes_.wanted[strip];
        for (std::uint64_t tiles = wanted; tiles != 0;) {
            const int first = std::countr_zero(tiles);
            set_far(&planes_.backdrop[planes_.index(strip, first << planes_.band_shift)],
                    static_cast<std::size_t>(std::countr_one(tiles >> first)) << planes_.band_shift);
            tiles &= tiles + (std::uint64_t{1} << first);
        }
    }
    if (!planes_.wanted_before.empty()) planes_.count_wanted();
}

FITGATE_HOT_LOOP void KeyBuffer::Planes::count_wanted() {
    for (std::size_t strip = 0; strip < wanted.size(); ++strip) {
        if (wanted[strip] == 0) {
            wanted_before[strip + 1] = wanted_before[strip];
            continue;
        }
        for (int band = 0, in_strip = 0; band < band_count(); ++band) {
            in_strip += static_cast<int>(wanted[strip] >> band & 1U);
            wanted_before[strip + 1][band + 1] = static_cast<std::uint16_t>(wanted_before[strip][band + 1] + in_strip);
        }
    }
}

FITGATE_HOT_LOOP std::size_t KeyBuffer::Planes::list_wanted(std::span<const Vec3> screen,
                                                            std::span<const Triangle> triangles, std::size_t first,
                                                            std::span<std::uint32_t>& numbers) const {
    if (wanted_before.empty()) {
        numbers = numbers.first(std::min(numbers.size(), triangles.size() - first));
        std::iota(numbers.begin(), numbers.end(), static_cast<std::uint32_t>(first));
        return first + numbers.size();
    }
    const TileFinder tiles(*this);
    const auto* before = wanted_before.data();
    const auto is_wanted = [&](const Lanes& low_px, const Lanes& high_px) {
        const Eigen::Array4i range = tiles.touched_by(low_px, high_px);
        return before[range[2]][range[3]] + before[range[0]][range[1]] !=
               before[range[0]][range[3]] + before[range[2]][range[1]];
    };
    // Neighbours in the list mostly lie together, so a few are tried at once.
    constexpr std::size_t together = 16;
    const std::span<std::uint32_t> room = numbers;
    std::size_t count = 0;
    while (first < triangles.size() && count + together <= room.size()) {
        const std::size_t end = std::min(first + together, triangles.size());
        Lanes low_px = Lanes::Constant(INFINITY);
        Lanes high_px = Lanes::Constant(-INFINITY);
        for (std::size_t i = first; i < end; ++i) {
            const auto [a, b, c] = lane_corners_of(screen, triangles[i]);
            low_px = low_px.min(a.min(b).min(c));
            high_px = high_px.max(a.max(b).max(c));
        }
        if (!is_wanted(low_px, high_px)) first = end;
        for (; first < end; ++first) {
            const auto [a, b, c] = lane_corners_of(screen, triangles[first]);
            room[count] = static_cast<std::uint32_t>(first);
            count += is_wanted(a.min(b).min(c), a.max(b).max(c)) ? 1 : 0;
        }
    }
    numbers = room.first(count);
    return first;
}

void KeyBuffer::Planes::wake(int side, int strip, std::uint64_t tiles) {
    for (std::uint64_t asleep = tiles & ~live[side][strip]; asleep != 0; asleep &= asleep - 1)
        set_far(&subjects[side][index(strip, std::countr_zero(asleep) << band_shift)], std::size_t{1} << band_shift);
    live[side][strip] |= tiles;
}

FITGATE_HOT_LOOP bool KeyBuffer::key(const Counts& counts) {
    bool any = false;
    for (int side = 0; side < 2; ++side) {
        for (int strip = 0; strip < static_cast<int>(planes_.live[side].size()); ++strip) {
            const unsigned in_picture = (1U << std::min(planes_.width - strip * strip_px, strip_px)) - 1;
            const SubjectRow* subjects = &planes_.subjects[side][planes_.index(strip, 0)];
            const BackdropRow* backdrop = &planes_.backdrop[planes_.index(strip, 0)];
            std::uint8_t* keyed = &planes_.keyed[side][planes_.index(strip, 0)];
            std::uint64_t keyed_tiles = 0;
            for (std::uint64_t tiles = planes_.live[side][strip] & planes_.wanted[strip]; tiles != 0;
                 tiles &= tiles - 1) {
                const int band = std::countr_zero(tiles);
                unsigned in_tile = 0;
                for (int y = band << planes_.band_shift, end = y + (1 << planes_.band_shift); y < end; ++y) {
                    unsigned bits =
                        bits_where_nearer(subjects[y].nearness_m, backdrop[y].nearness_m[side], 0) & in_picture;
                    if (const unsigned in_doubt = bits & bits_in_part(subjects[y]); in_doubt != 0)
                        bits = (bits & ~in_doubt) | counts(subjects[y].ids.data(), strip * strip_px, y, in_doubt);
                    keyed[y] = static_cast<std::uint8_t>(bits);
                    in_tile |= bits;
                }
                keyed_tiles |= static_cast<std::uint64_t>(in_tile != 0) << band;
            }
            planes_.live[side][strip] = keyed_tiles;
            any |= keyed_tiles != 0;
        }
    }
    if (!any || planes_.wanted_before.empty()) return any;
    std::ranges::transform(planes_.live[0], planes_.live[1], planes_.wanted.begin(), std::bit_or());
    planes_.count_wanted();
    return true;
}

FITGATE_HOT_LOOP KeyBuffer::Runs KeyBuffer::runs(int side, float lead_m) const {
    const std::vector<std::uint64_t>& live = planes_.live[side];
    std::uint64_t live_bands = 0;
    for (const std::uint64_t tiles : live) live_bands |= tiles;

    // A band is turned from strips into rows of 64-bit words.
    const int band_rows = 1 << planes_.band_shift;
    const int words = static_cast<int>(live.size() + 7) / 8;
    std::vector<std::array<std::uint64_t, 2>> close_and_far(static_cast<std::size_t>(band_rows) * words);
    Runs found;
    for (; live_bands != 0; live_bands &= live_bands - 1) {
        const int band = std::countr_zero(live_bands);
        const int top = band << planes_.band_shift;
        for (int strip = 0; strip < static_cast<int>(live.size()); ++strip) {
            if ((live[strip] >> band & 1U) == 0) continue;
            for (int row = 0; row < band_rows; ++row) {
                const std::size_t at = planes_.index(strip, top + row);
                const std::uint64_t keyed = planes_.keyed[side][at];
                const std::uint64_t leads = bits_where_nearer(planes_.subjects[side][at].nearness_m,
                                                              planes_.backdrop[at].nearness_m[side], lead_m);
                auto& [close, far] = close_and_far[row * words + strip / 8];
                close |= (keyed & ~leads) << (strip % 8 * strip_px);
                far |= (keyed & leads) << (strip % 8 * strip_px);
            }
        }
        for (int row = 0; row < band_rows; ++row) {
            for (int word = 0; word < words; ++word) {
                const auto [close, far] = std::exchange(close_and_far[row * words + word], {});
                add_bits(found.close, top + row, 64 * word, close);
                add_bits(found.far, top + row, 64 * word, far);
            }
        }
    }
    return found;
}

KeyBuffer& thread_key_buffer() {
    thread_local KeyBuffer buffer;
    return buffer;
}

}  // namespace fitgate
