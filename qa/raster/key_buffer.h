#pragma once

#include <functional>

#include "qa/raster/components.h"
#include "qa/raster/id_buffer.h"

namespace fitgate {

/// Finds the pixels in which subjects show in front of a backdrop, for a camera (side 0) and the one opposite to it
/// (side 1). The two share their pixels, mirrored. A subject is first only tested against the backdrop, and all later
/// work is confined to the tiles in which one showed. Call the functions in the order given here.
class KeyBuffer {
public:
    /// Pixels are stored strip by strip, so that the rows of a small triangle are neighbours in memory.
    static constexpr int strip_px = 8;
    /// Set in the id of a subject of which only some pixels count.
    static constexpr std::uint32_t in_part = 1U << 31U;

    /// Its memory is kept, and every pixel is wanted.
    void resize(int columns, int rows);

    // Optionally: no pixel is keyed outside the tiles that these touch, and little is drawn there.
    void want_nothing();
    /// All that lies above one of the edges and below another.
    void want_between(std::span<const Vec3> screen, std::span<const std::array<std::uint32_t, 2>> edges);
    void want(std::span<const Vec3> screen, std::span<const Triangle> triangles);

    void clear();

    /// Both sides see each of these. Points are from `Camera::project`.
    void draw_backdrop(std::span<const Vec3> screen, std::span<const Triangle> triangles);

    /// Each shows only to the side that it faces, as an occluder does.
    void draw_subjects(std::span<const Vec3> screen, std::span<const Triangle> triangles,
                       std::span<const std::uint32_t> ids);

    /// Given the ids of a strip's row from `first_x`, and one bit for each pixel in doubt, returns those that count.
    using Counts = std::function<unsigned(const std::uint32_t* ids, int first_x, int y, unsigned in_doubt)>;
    /// Returns whether any pixel is keyed.
    bool key(const Counts& counts);

    /// Unkeys the pixels that these hide.
    void draw_occluders(std::span<const Vec3> screen, std::span<const Triangle> triangles);

    struct Runs {
        std::vector<PixelRun> close;  ///< Keyed pixels that are at most `lead_m` in front of the backdrop.
        std::vector<PixelRun> far;
    };
    Runs runs(int side, float lead_m) const;

    // These three are for keyed pixels. Nearness is to that side's camera; no backdrop is `IdBuffer::far_m`.
    std::uint32_t id_at(int side, int x, int y) const { return subject_row(side, x, y).ids[x % strip_px] & ~in_part; }
    float nearness_at(int side, int x, int y) const { return subject_row(side, x, y).nearness_m[x % strip_px]; }
    float backdrop_at(int side, int x, int y) const {
        return planes_.backdrop[planes_.index(x / strip_px, y)].nearness_m[side][x % strip_px];
    }

    struct alignas(64) BackdropRow {
        std::array<std::array<float, strip_px>, 2> nearness_m;
    };
    struct alignas(64) SubjectRow {
        std::array<float, strip_px> nearness_m;
        std::array<std::uint32_t, strip_px> ids;
    };

    /// What the rasterizer works on. A tile is a strip's part of one of at most 64 bands of rows.
    struct Planes {
        std::size_t index(int strip, int y) const { return static_cast<std::size_t>(strip) * padded_height + y; }
        int band_count() const { return (padded_height - 1) >> band_shift; }
        /// One bit for each band that holds one of these rows.
        std::uint64_t bands(int top, int end_y) const {
            return (~std::uint64_t{0} << (top >> band_shift)) &
                   (~std::uint64_t{0} >> (63 - ((end_y - 1) >> band_shift)));
        }
        /// Fills `numbers` with those of the triangles from `first` on whose boxes touch a wanted tile, and shortens it
        /// if they run out. Returns the first that it has not looked at.
        std::size_t list_wanted(std::span<const Vec3> screen, std::span<const Triangle> triangles, std::size_t first,
                                std::span<std::uint32_t>& numbers) const;

        /// Sets `wanted_before`.
        void count_wanted();

        /// Empties those of the tiles that are not yet live.
        void wake(int side, int strip, std::uint64_t tiles);

        int width = 0;
        int height = 0;
        int padded_height = 0;
        int band_shift = 0;
        std::vector<BackdropRow> backdrop;
        std::vector<std::uint64_t> wanted;  ///< Per strip. The backdrop is stale elsewhere.
        /// For each strip and band, how many wanted tiles lie before both. Empty if all are wanted.
        std::vector<std::array<std::uint16_t, 65>> wanted_before;
        // The rest are per side, and stale outside the live tiles.
        std::array<std::vector<SubjectRow>, 2> subjects;
        std::array<std::vector<std::uint8_t>, 2> keyed;  ///< One bit per pixel.
        std::array<std::vector<std::uint64_t>, 2> live;  ///< Per strip.
    };

private:
    const SubjectRow& subject_row(int side, int x, int y) const {
        return planes_.subjects[side][planes_.index(x / strip_px, y)];
    }

    Planes planes_;
};

/// One for each thread, kept so that its megabytes are not mapped again for every view.
KeyBuffer& thread_key_buffer();

}  // namespace fitgate
