#include <bit>
#include <cstring>

#include "qa/analysis/rest/neighbourhood.h"

namespace fitgate {

Neighbourhoods::View::View(const Neighbourhoods& lists, std::span<const Vec3> inner_m, std::span<const Vec3> wall_m,
                           std::span<const std::uint8_t> is_done)
    : lists_(lists), outlooks_(lists.placings_.size(), Outlook::unknown), overlaps_(lists.blocks_.size()) {
    const auto in = [](const auto& items, const Range& range) {
        return std::span(items).subspan(range.first, range.end - range.first);
    };
    std::vector<Blade> blades;
    for (const List& list : lists.lists_) {
        const auto members = std::span(list.members).first(list.member_count);
        if (std::all_of(members.begin(), members.end(), [&](std::uint32_t member) { return is_done[member] != 0; }))
            continue;
        blades.clear();
        const PrismSurvey survey =
            survey_prisms({inner_m, list.triangles}, wall_m, in(lists.points_, list.points),
                          in(lists.blocks_, list.blocks), overlaps_.data() + list.blocks.first, blades);
        const unsigned slid = (list.roofed & ~survey.has_face) | survey.has_edge;
        for (int prism = 0; prism < list.member_count; ++prism)
            outlooks_[list.members[prism]] =
                static_cast<Outlook>((1 + (survey.is_low >> prism & 1U)) * (~slid >> prism & 1U));
        for (const Blade& blade : blades) {
            const std::uint32_t triangle = lists.row_triangles_[list.blocks.first * FaceBlock::rows + blade.row];
            for (unsigned prisms = blade.prisms & ~slid; prisms != 0; prisms &= prisms - 1)
                blades_.push_back({list.members[std::countr_zero(prisms)], triangle});
        }
    }
}

void Neighbourhoods::View::list(std::uint32_t member, std::vector<std::uint32_t>& nearby) const {
    static_assert(std::endian::native == std::endian::little);
    const auto [number, prism] = lists_.placings_[member];
    const Range blocks = lists_.lists_[number].blocks;
    for (std::size_t row = blocks.first * FaceBlock::rows; row < blocks.end * FaceBlock::rows; row += 8) {
        std::uint64_t bits = 0;
        std::memcpy(&bits, &overlaps_[row / FaceBlock::rows][row % FaceBlock::rows], sizeof bits);
        for (bits = bits >> prism & 0x0101010101010101U; bits != 0; bits &= bits - 1)
            nearby.push_back(lists_.row_triangles_[row + std::countr_zero(bits) / 8]);
    }
}

}  // namespace fitgate
