#include "qa/report/web_page.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/report/board/files.h"

namespace fitgate {
namespace {

/// Nothing in it can end the element.
std::string json_in_script(const Json& json) {
    std::string text;
    for (const char letter : to_line(json)) {
        if (letter == '<') {
            text += "\\u003c";
        } else {
            text += letter;
        }
    }
    return text;
}

}  // namespace

std::string base64_of(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text((bytes.size() + 2) / 3 * 4, '=');
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < count; ++i) bits |= static_cast<unsigned char>(bytes[at + i]) << (16 - 8 * i);
        for (std::size_t i = 0; i <= count; ++i) text[at / 3 * 4 + i] = digits[bits >> (18 - 6 * i) & 63U];
    }
    return text;
}

std::string web_page(std::string_view main, const Json& data, std::string_view fallback) {
    // A browser refuses a module from a disk, but takes one from a data address.
    Json modules;
    for (const std::string_view name : board_file_names()) {
        if (name.ends_with(".js") && !name.starts_with("vendor/"))
            modules["board/" + std::string(name)] =
                "data:text/javascript;charset=utf-8;base64," + base64_of(board_file(name));
    }
    return fmt::format(fmt::runtime(board_file("index.html")), fmt::arg("style", board_file("board.css")),
                       fmt::arg("fallback", fallback), fmt::arg("data", json_in_script(data)),
                       fmt::arg("imports", to_line({{"imports", modules}})), fmt::arg("main", main));
}

std::string data_script(const Json& data) {
    return "document.currentScript.data = " + to_line(data) + ";\n";
}

}  // namespace fitgate
