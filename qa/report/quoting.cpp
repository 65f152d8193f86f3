#include "qa/report/quoting.h"

#include <algorithm>
#include <cctype>

#include "qa/io/text.h"

namespace fitgate {
namespace {

bool is_letter_or_digit(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0;
}

}  // namespace

std::string markdown_text(std::string_view text) {
    const std::string line = printable(text);
    const std::size_t leading_digits = line.find_first_not_of("0123456789");
    std::string escaped;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const char letter = line[i];
        const bool is_inside_word =
            i > 0 && i + 1 < line.size() && is_letter_or_digit(line[i - 1]) && is_letter_or_digit(line[i + 1]);
        const std::string_view before = std::string_view(line).substr(0, i);
        const std::string_view rest = std::string_view(line).substr(i);
        const bool starts_link = rest.starts_with("://") || (letter == '.' && before.ends_with("www"));
        const bool starts_list = i == 0 ? letter == '-' || letter == '+'
                                        : i == leading_digits && (rest.starts_with(". ") || rest.starts_with(") "));
        // Bone names are full of underscores, which mean nothing inside a word.
        const bool is_markup = std::string_view("\\`*[]<>|#&~!$@").find(letter) != std::string_view::npos ||
                               (letter == '_' && !is_inside_word);
        if (is_markup || starts_link || starts_list) escaped += '\\';
        escaped += letter;
    }
    return escaped;
}

std::string markdown_code_block(std::string_view text) {
    std::string fence = "```";
    while (text.find(fence) != std::string_view::npos) fence += '`';
    return fence + "\n" + std::string(text) + "\n" + fence + "\n";
}

std::string shell_command(std::span<const std::string> words) {
    const auto is_plain = [](char letter) {
        return is_letter_or_digit(letter) || std::string_view("_-+./:=,").find(letter) != std::string_view::npos;
    };
    std::string command;
    for (const std::string& word : words) {
        if (!command.empty()) command += ' ';
        if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain)) {
            command += word;
            continue;
        }
        command += '\'';
        for (const char letter : word) command += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
        command += '\'';
    }
    return command;
}

}  // namespace fitgate
