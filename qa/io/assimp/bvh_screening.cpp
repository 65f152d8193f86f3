#include "qa/io/detail/bvh_screening.h"

#include <charconv>

#include <fmt/format.h>

#include "qa/io/asset_file.h"
#include "qa/io/detail/scan.h"

namespace fitgate {
namespace {

/// The whole number after any blanks, or 0.
std::uint64_t number_at(std::string_view text, std::size_t at) {
    at = std::min(text.find_first_not_of(" \t\r\n+", at), text.size());
    std::uint64_t number = 0;
    const auto error = std::from_chars(text.data() + at, text.data() + text.size(), number).ec;
    return error == std::errc::result_out_of_range || text.substr(at).starts_with('-') ? UINT64_MAX : number;
}

}  // namespace

void screen_bvh(std::string_view text) {
    if (text.empty()) throw DamagedFile("it is empty");
    std::size_t depth = 0;
    std::size_t joints = 0;
    for (const char letter : text) {
        if (letter == '{') require_within_limit(++depth, deepest_block, "levels of joints");
        if (letter == '{') require_within_limit(++joints, most_nodes_per_file, "nodes");
        if (letter == '}' && depth > 0) --depth;
    }
    constexpr std::string_view frames_word = "Frames:";
    for (std::size_t at = text.find(frames_word); at != std::string_view::npos; at = text.find(frames_word, at + 1)) {
        const std::size_t start = std::min(text.find_first_not_of(" \t\r\n", at + frames_word.size()), text.size());
        const std::string_view word = text.substr(start, text.find_first_of(" \t\r\n", start) - start);
        // Assimp reads the count as a real number, such as 1e9.
        if (word.find_first_not_of("0123456789") != std::string_view::npos || number_at(word, 0) == 0)
            throw DamagedFile("its number of frames is not a whole number above 0");
        require_room_for(number_at(word, 0), text.size(), "frames");
        require_within_limit(number_at(word, 0) * joints, most_values_per_file, "animation keys");
        Words next{text.substr(start + word.size())};
        if (number_at(word, 0) > 1 && next.word() == "Frame" && next.word() == "Time:" && !(next.number() > 0))
            throw DamagedFile("its frame time is not above 0");
    }
}

}  // namespace fitgate
