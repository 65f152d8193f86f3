#pragma once

#include <span>
#include <string>
#include <string_view>

namespace fitgate {

/// Text that Markdown shows as it is, on one line, in a paragraph or a table.
std::string markdown_text(std::string_view text);

/// A fenced block that nothing in `text` can close.
std::string markdown_code_block(std::string_view text);

/// A command that a POSIX shell splits into these words again.
std::string shell_command(std::span<const std::string> words);

}  // namespace fitgate
