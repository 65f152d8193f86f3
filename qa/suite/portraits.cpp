#include "qa/suite/portraits.h"

#include "qa/io/image_file.h"
#include "qa/model/error.h"
#include "qa/report/pictures/contact_sheet.h"
#include "qa/report/pictures/own_look.h"
#include "qa/suite/content_keys.h"

namespace fitgate {

std::string contact_sheet_png(std::span<const Subject* const> subjects, const Cache& cache) {
    constexpr std::size_t most_on_the_sheet = 66;
    std::vector<Character> characters;
    std::string key = "contact sheet";
    for (const Subject* subject : subjects.first(std::min(subjects.size(), most_on_the_sheet))) {
        try {
            std::optional<Character> portrait = subject->portrait();
            if (!portrait) continue;
            key += content_key_of(characters.emplace_back(std::move(*portrait)));
        } catch (const InputError&) {
            continue;  // It is an error case already.
        }
    }
    if (characters.empty()) return {};
    return cache.remember(key, [&] { return encode_png(contact_sheet(characters)); });
}

std::string portrait_png(const Subject& subject, const Cache& cache) {
    try {
        const std::optional<Character> portrait = subject.portrait();
        if (!portrait) return {};
        return cache.remember("portrait " + content_key_of(*portrait),
                              [&] { return encode_png(draw_portrait(*portrait)); });
    } catch (const InputError&) {
        return {};
    }
}

}  // namespace fitgate
