#include "qa/io/text.h"

#include <algorithm>

#include <utf8.h>

namespace fitgate {

std::string decode_text(std::string bytes) {
    if (bytes.starts_with("\xEF\xBB\xBF")) return bytes.substr(3);
    const bool is_big_endian = bytes.starts_with("\xFE\xFF");
    if (!is_big_endian && !bytes.starts_with("\xFF\xFE")) return bytes;

    std::u16string units;
    for (std::size_t at = 2; at + 1 < bytes.size(); at += 2) {
        const auto first = static_cast<unsigned char>(bytes[at]);
        const auto second = static_cast<unsigned char>(bytes[at + 1]);
        units.push_back(static_cast<char16_t>(is_big_endian ? first * 256 + second : second * 256 + first));
    }
    try {
        return utf8::utf16to8(units);
    } catch (const utf8::exception&) {
        return bytes;  // Not text after all; whoever parses it will say so, with the file's name.
    }
}

std::string printable(std::string_view name) {
    std::string text = utf8::replace_invalid(std::string(name));
    std::replace_if(
        text.begin(), text.end(), [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
    // U+FFFE and U+FFFF are valid UTF-8, but XML forbids them.
    for (std::size_t at = text.find("\xEF\xBF"); at != std::string::npos; at = text.find("\xEF\xBF", at + 3)) {
        if (text[at + 2] == '\xBE' || text[at + 2] == '\xBF') text[at + 2] = '\xBD';
    }
    return text;
}

}  // namespace fitgate
