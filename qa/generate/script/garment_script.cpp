#include "qa/generate/script/garment_script.h"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "qa/generate/generator.h"
#include "qa/generate/script/detail/script.h"
#include "qa/io/hash.h"
#include "qa/io/text.h"
#include "qa/model/error.h"

namespace fitgate::gen {

bool is_plain_name(std::string_view name) {
    constexpr std::size_t longest = 60;
    const auto is_plain = [](unsigned char c) { return c >= 0x80 || std::isalnum(c) != 0 || c == '-' || c == '_'; };
    return !name.empty() && name.size() <= longest && std::ranges::all_of(name, is_plain) && printable(name) == name;
}

Garment read_garment_script(const Path& file) {
    constexpr std::uintmax_t largest_bytes = 100'000;
    const std::string place = printable(file.generic_string());
    const std::string name = file.stem().string();
    if (!is_plain_name(name) || name == face_part_name || name == ears_part_name) {
        throw InputError(
            fmt::format("{}: a garment cannot have this name.\nUse up to 60 letters, digits, - and _, other than "
                        "\"{}\" and \"{}\".",
                        place, face_part_name, ears_part_name));
    }
    std::error_code unreadable;
    if (std::filesystem::file_size(file, unreadable) > largest_bytes && !unreadable) {
        throw InputError(fmt::format("{}: the script is longer than {} kB.\nGive a modelled garment to try_on instead.",
                                     place, largest_bytes / 1000));
    }
    const std::string source = read_text(file);
    const std::string bytecode = Sandbox(place).compile(source);
    Garment garment = Script(place, bytecode).declared.value_or(Garment{});
    garment.name = name;
    garment.key = content_hash(source);
    garment.make = [place, bytecode, knobs = garment.knobs](Fitter& fitter) {
        Script(place, bytecode).make(fitter, knobs);
    };
    return garment;
}

}  // namespace fitgate::gen
