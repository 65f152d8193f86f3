#include <bit>
#include <cstring>

#include "qa/analysis/neighbourhood.h"

namespace fitgate {
namespace {

using EightFaces = std::uint64_t;

/// A face that dips behind a triangle's plane is harmless if the whole triangle is behind the face in turn, as it is
/// wherever cloth curves around a limb. Returns the prisms, of those asked about, for which that is not so.
EIGEN_ALWAYS_INLINE unsigned not_behind(const LaneCorners& face, std::span<const Vec3> inner_m,
                                        const std::array<Triangle, prisms_at_once>& triangles, unsigned prisms) {
    const Lanes normal = cross_lanes(face[1] - face[0], face[2] - face[0]);
    unsigned found = 0;
    for (; prisms != 0; prisms &= prisms - 1) {
        const int prism = std::countr_zero(prisms);
        const auto [a, b, c] = lane_corners_of(inner_m, triangles[prism]);
        const Lanes heights = sums_of(normal * (a - face[0]), normal * (b - face[0]), normal * (c - face[0]));
        found |= (lanes_at_most(Lanes::Zero(), heights) != 0 ? 1U : 0U) << prism;
    }
    return found;
}

}  // namespace

Neighbourhoods::View::View(const Neighbourhoods& lists, std::span<const Vec3> inner_m, std::span<const Vec3> wall_m,
                           std::span<const std::uint8_t> is_done)
    : lists_(lists),
      outlooks_(lists.seats_.size(), Outlook::unknown),
      codes_(lists.points_.size()),
      overlaps_(lists.faces_.size() + sizeof(EightFaces)) {
    struct Dip {
        std::array<std::uint8_t, 3> points;
        PrismBits prisms;
    };
    std::vector<Dip> dips;
    const auto look = [&](const List& list) {
        const auto in = [](const auto& items, const Range& range) {
            return std::span(items).subspan(range.first, range.end - range.first);
        };
        const std::span<const std::uint32_t> points = in(lists.points_, list.points);
        PrismCode* const codes = codes_.data() + list.points.first;
        find_prism_codes({inner_m, list.triangles}, wall_m, points, codes);

        // No branches in these loops: which faces qualify is too irregular to predict.
        dips.resize(std::max<std::size_t>(dips.size(), list.faces.end - list.faces.first));
        Dip* next_dip = dips.data();
        PrismBits* overlaps = overlaps_.data() + list.faces.first;
        unsigned roofed = 0;
        for (const Face& face : in(lists.faces_, list.faces)) {
            const PrismCode code = codes[face.points[0]] & codes[face.points[1]] & codes[face.points[2]];
            const auto overlapped = static_cast<PrismBits>(face.prisms & ~beyond_a_side(code));
            const auto dipped = static_cast<PrismBits>(overlapped & ~in_front(code));
            *next_dip = {face.points, dipped};
            next_dip += dipped != 0 ? 1 : 0;
            *overlaps++ = overlapped;
            roofed |= overlapped;
        }
        unsigned slid = list.roofed & ~roofed;
        for (const Border& border : in(lists.borders_, list.borders))
            slid |= border.prisms & ~beyond_a_side(codes[border.points[0]] & codes[border.points[1]]);

        unsigned low = slid;
        for (const Dip& dip : std::span(dips.data(), next_dip)) {
            if ((dip.prisms & ~low) == 0) continue;
            const Triangle face{points[dip.points[0]], points[dip.points[1]], points[dip.points[2]]};
            low |= not_behind(lane_corners_of(wall_m, face), inner_m, list.triangles, dip.prisms & ~low);
        }
        for (int prism = 0; prism < list.member_count; ++prism)
            outlooks_[list.members[prism]] = static_cast<Outlook>((1 + (low >> prism & 1U)) * (~slid >> prism & 1U));
    };
    for (const List& list : lists.lists_) {
        const auto members = std::span(list.members).first(list.member_count);
        if (std::any_of(members.begin(), members.end(), [&](std::uint32_t member) { return is_done[member] == 0; }))
            look(list);
    }
}

FITGATE_HOT_LOOP void Neighbourhoods::View::list(std::uint32_t member, std::vector<std::uint32_t>& nearby,
                                                 std::vector<std::uint32_t>& blades) const {
    static_assert(std::endian::native == std::endian::little);
    const auto [number, prism] = lists_.seats_[member];
    const List& list = lists_.lists_[number];
    const PrismCode* const codes = codes_.data() + list.points.first;
    for (std::uint32_t first = list.faces.first; first < list.faces.end; first += sizeof(EightFaces)) {
        EightFaces bits = 0;
        std::memcpy(&bits, &overlaps_[first], sizeof bits);
        for (bits = bits >> prism & 0x0101010101010101U; bits != 0; bits &= bits - 1) {
            const std::uint32_t face = first + std::countr_zero(bits) / 8;
            if (face >= list.faces.end) return;
            const auto [a, b, c] = lists_.faces_[face].points;
            nearby.push_back(lists_.face_triangles_[face]);
            if ((in_front((codes[a] ^ codes[b]) | (codes[a] ^ codes[c])) >> prism & 1U) != 0)
                blades.push_back(nearby.back());
        }
    }
}

}  // namespace fitgate
