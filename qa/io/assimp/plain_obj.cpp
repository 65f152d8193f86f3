#include <cmath>
#include <iterator>

#include <fmt/format.h>

#include "qa/io/detail/assimp_screening.h"
#include "qa/io/detail/scan.h"

namespace fitgate {

std::string plain_obj(std::string_view text) {
    std::string plain;
    for_each_obj_statement(text, [&](std::string_view key, Words rest) {
        const auto copy_numbers = [&](int count) {
            for (int i = 0; i < count; ++i) {
                const double value = rest.number();
                // A position that is NaN is refused later; a normal or a UV is not worth that.
                fmt::format_to(std::back_inserter(plain), " {}", key == "v" || std::isfinite(value) ? value : 0.0);
            }
        };
        // Assimp cuts an object's name at its first blank, but not a group's.
        const bool is_long_name = key == "o" && rest.rest().find_first_of(" \t") != std::string_view::npos;
        plain += is_long_name ? std::string_view("g") : key;
        if (key == "v" || key == "vn") {
            copy_numbers(3);
            if (key == "v" && has_obj_colour(rest)) copy_numbers(3);
        } else if (key == "vt") {
            copy_numbers(1);
            if (rest.is_done()) rest.text = "0";
            copy_numbers(1);
        } else if (!rest.is_done()) {
            plain.append(" ").append(rest.rest());
        }
        plain += '\n';
    });
    return plain;
}

}  // namespace fitgate
