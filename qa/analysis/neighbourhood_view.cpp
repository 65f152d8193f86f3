#include <cstring>

#include "qa/analysis/neighbourhood.h"

namespace fitgate {
namespace {

using EightFaces = std::uint64_t;

}  // namespace

Neighbourhoods::View::View(const Neighbourhoods& lists, std::span<const Vec3> inner_m, std::span<const Vec3> wall_m,
                           std::span<const std::uint8_t> is_done)
    : lists_(lists),
      outlooks_(lists.seats_.size(), Outlook::unknown),
      codes_(lists.points_.size()),
      overlaps_(lists.faces_.size() + sizeof(EightFaces)) {
    for (const List& list : lists.lists_) {
        const auto members = std::span(list.members).first(list.member_count);
        if (std::all_of(members.begin(), members.end(), [&](std::uint32_t member) { return is_done[member] != 0; }))
            continue;
        PrismCode* const codes = codes_.data() + list.points.first;
        find_prism_codes({inner_m, list.triangles}, wall_m,
                         std::span(lists.points_).subspan(list.points.first, list.points.end - list.points.first),
                         codes);
        unsigned roofed = 0;
        unsigned low = 0;
        PrismBits* overlaps = overlaps_.data() + list.faces.first;
        for (const Face face : std::span(lists.faces_).subspan(list.faces.first, list.faces.end - list.faces.first)) {
            const PrismCode code = codes[face.points[0]] & codes[face.points[1]] & codes[face.points[2]];
            const unsigned overlapped = face.prisms & ~beyond_a_side(code);
            *overlaps++ = static_cast<PrismBits>(overlapped);
            roofed |= overlapped;
            low |= overlapped & ~in_front(code);
        }
        unsigned slid = list.roofed & ~roofed;
        for (const Border border :
             std::span(lists.borders_).subspan(list.borders.first, list.borders.end - list.borders.first))
            slid |= border.prisms & ~beyond_a_side(codes[border.points[0]] & codes[border.points[1]]);
        for (int prism = 0; prism < list.member_count; ++prism) {
            // In numbers, because a branch here could not be predicted.
            outlooks_[members[prism]] = static_cast<Outlook>((1 + (low >> prism & 1U)) * (~slid >> prism & 1U));
        }
    }
}

void Neighbourhoods::View::list(std::uint32_t member, std::vector<std::uint32_t>& nearby,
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
