#include "qa/geometry/polygon.h"

#include <algorithm>

namespace fitgate {
namespace {

void halve_until_small(const Corners& corners, const Tile& tile, float longest_edge2, int halvings_left,
                       std::vector<Tile>& tiles) {
    int longest = 0;
    float longest_length2 = 0;
    for (int edge = 0; edge < 3; ++edge) {
        const float length2 = (point_on(corners, tile[(edge + 1) % 3]) - point_on(corners, tile[edge])).squaredNorm();
        if (length2 > longest_length2) {
            longest_length2 = length2;
            longest = edge;
        }
    }
    if (longest_length2 <= longest_edge2 || halvings_left == 0) {
        tiles.push_back(tile);
        return;
    }
    const Vec2& from = tile[longest];
    const Vec2& to = tile[(longest + 1) % 3];
    const Vec2& opposite = tile[(longest + 2) % 3];
    const Vec2 middle = (from + to) / 2;
    halve_until_small(corners, {from, middle, opposite}, longest_edge2, halvings_left - 1, tiles);
    halve_until_small(corners, {middle, to, opposite}, longest_edge2, halvings_left - 1, tiles);
}

/// Leaves one side in `piece` and returns the other.
std::optional<Polygon> split_piece(Polygon& piece, const Cut& cut) {
    const Vec2 along = cut.to - cut.from;
    const float on_line = 1e-6F * along.cwiseAbs().sum();
    std::array<float, Polygon::most_corners> sides{};
    bool has_left = false;
    bool has_right = false;
    for (int i = 0; i < piece.size; ++i) {
        const float side = cross(along, piece.corners[i] - cut.from);
        sides[i] = std::abs(side) <= on_line ? 0 : side;
        has_left |= sides[i] > 0;
        has_right |= sides[i] < 0;
    }
    if (!has_left || !has_right) return std::nullopt;

    Polygon left;
    Polygon right;
    bool fits = true;
    const auto add = [&](Polygon& half, const Vec2& place) {
        fits &= half.size < Polygon::most_corners;
        if (fits) half.corners[half.size++] = place;
    };
    // The line meets the piece between these shares of the cut; the cut itself may stop short of that.
    float enter = std::numeric_limits<float>::max();
    float leave = -enter;
    for (int i = 0; i < piece.size; ++i) {
        const int next = i + 1 == piece.size ? 0 : i + 1;
        if (sides[i] > 0) add(left, piece.corners[i]);
        if (sides[i] < 0) add(right, piece.corners[i]);
        if (sides[i] != 0 && sides[i] * sides[next] >= 0) continue;
        const float share = sides[i] == 0 ? 0 : sides[i] / (sides[i] - sides[next]);
        const Vec2 meeting = piece.corners[i] + share * (piece.corners[next] - piece.corners[i]);
        add(left, meeting);
        add(right, meeting);
        const float at = along.dot(meeting - cut.from) / along.squaredNorm();
        enter = std::min(enter, at);
        leave = std::max(leave, at);
    }
    constexpr float merely_touching = 1e-3F;
    if (!fits || enter > 1 - merely_touching || leave < merely_touching) return std::nullopt;
    piece = left;
    return right;
}

}  // namespace

void append_tiles(const Corners& corners, float longest_edge, std::vector<Tile>& tiles) {
    constexpr int most_halvings = 13;
    halve_until_small(corners, whole_tile, longest_edge * longest_edge, most_halvings, tiles);
}

FITGATE_HOT_LOOP void split_pieces(std::vector<Polygon>& pieces, const Cut& cut) {
    for (std::size_t i = 0, count = pieces.size(); i < count; ++i) {
        if (const std::optional<Polygon> other = split_piece(pieces[i], cut)) pieces.push_back(*other);
    }
}

}  // namespace fitgate
