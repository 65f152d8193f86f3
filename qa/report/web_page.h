#pragma once

#include <span>

#include "qa/io/json.h"

namespace fitgate {

/// A page that needs no server and no network: the style, the scripts of `qa/report/board`, and `data` for the one
/// named `main`. `fallback` is the path of a file that says the same without scripts.
std::string web_page(std::string_view main, const Json& data, std::string_view fallback);

/// The text of a file that hands `data` to a page. One opened from a disk may load a script, but may not fetch a file.
std::string data_script(const Json& data);

std::string base64_of(std::string_view bytes);

/// As the bytes of a typed array.
template <class Value>
std::string base64_of(const std::vector<Value>& values) {
    return base64_of({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)});
}

}  // namespace fitgate
