#include "qa/judge/remeasured.h"

#include <algorithm>

#include "qa/judge/fault_views.h"
#include "qa/model/names.h"

namespace fitgate {
namespace {

/// The codes of one family tell the same fault in other words.
std::string_view family_of_code(std::string_view code) {
    if (is_view_code(code)) return "patch";
    for (const std::string_view family : {"seam.*", "cull.*", "*.through-*"}) {
        if (glob_matches(family, code)) return family;
    }
    return code;
}

bool is_number(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// `Body.Skin` is a piece of `Body`, but `Body.001` is Blender's name for another part.
bool is_piece_of(std::string_view piece, std::string_view whole) {
    if (!piece.starts_with(whole) || !piece.substr(whole.size()).starts_with('.')) return false;
    const std::string_view material = piece.substr(whole.size() + 1);
    const std::string_view first_word = material.substr(0, material.find('.'));
    return first_word.size() != 3 || !is_number(first_word);
}

/// Namesakes are told apart as `file:Body` and `Body#2`. A split may end the clash, or move the number to its end.
bool is_piece_of_namesake(std::string_view piece, std::string_view whole) {
    const auto unnumbered = [](std::string_view name) {
        const std::size_t mark = name.rfind('#');
        return mark != std::string_view::npos && is_number(name.substr(mark + 1)) ? name.substr(0, mark) : name;
    };
    const std::size_t colon = whole.find(':');
    return is_piece_of(piece, whole) || is_piece_of(piece, unnumbered(whole)) ||
           (colon != std::string_view::npos && is_piece_of(piece, unnumbered(whole.substr(colon + 1))));
}

/// `Body` is `coat:Body` once the other file's `Body` is split.
bool is_unlabelled(std::string_view plain, std::string_view labelled) {
    const std::size_t colon = labelled.find(':');
    return colon != std::string_view::npos && labelled.substr(colon + 1) == plain;
}

bool is_same_part(std::string_view a, std::string_view b) {
    if (a.empty() || b.empty()) return false;
    return a == b || is_piece_of_namesake(a, b) || is_piece_of_namesake(b, a) || is_unlabelled(a, b) ||
           is_unlabelled(b, a);
}

}  // namespace

bool may_be_remeasured(const Finding& earlier, const Finding& found) {
    if (family_of_code(earlier.code) != family_of_code(found.code)) return false;
    const auto part_count = [](const Finding& finding) {
        return (finding.inner.empty() ? 0 : 1) + (finding.outer.empty() ? 0 : 1);
    };
    // Without parts, only the bone tells one fault from another.
    if (part_count(earlier) + part_count(found) == 0) return earlier.bone == found.bone;
    // One analysis may name only the part with the fault, and the other the part beside it too.
    const int wanted = std::max(1, std::min(part_count(earlier), part_count(found)));
    const auto matches = [&](const std::string& inner, const std::string& outer) {
        return (is_same_part(earlier.inner, inner) ? 1 : 0) + (is_same_part(earlier.outer, outer) ? 1 : 0) >= wanted;
    };
    return matches(found.inner, found.outer) || matches(found.outer, found.inner);
}

}  // namespace fitgate
