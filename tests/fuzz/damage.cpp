#include "tests/fuzz/damage.h"

#include <array>
#include <cstring>

#include "tests/support/gltf_edit.h"

namespace fitgate::testing {
namespace {

const std::vector<std::string> awkward_values{
    "0",    "1",  "-1",    "2",    "3",     "5",          "255",        "65536",
    "0.5",  "-0", "1e-30", "1e7",  "1e39",  "2147483647", "4294967296", "null",
    "true", "[]", "{}",    "\"\"", "\"x\"", "[[0]]",      "nan",        "18446744073709551615"};

void injure_binary(std::string& bytes, std::mt19937& random) {
    constexpr std::array<std::uint32_t, 8> awkward_words{0,          1,          0xFFFFFFFF, 0x7FFFFFFF,
                                                         0x7FC00000, 0x7F800000, 0x4B000000, 0x00010000};
    if (bytes.size() < 8) return;
    const std::size_t at = random() % (bytes.size() - 4);
    const auto kind = random() % 16;
    if (kind == 0) {
        bytes.resize(at);
    } else if (kind < 8) {
        bytes[at] = static_cast<char>(bytes[at] ^ (1U << random() % 8));
    } else {
        std::memcpy(&bytes[kind < 13 ? at / 4 * 4 : at], &awkward_words[random() % awkward_words.size()], 4);
    }
}

void injure_text(std::string& text, std::mt19937& random) {
    const auto span_of = [&](const char* letters, bool is_of_them) {
        const std::size_t from = random() % (text.size() + 1);
        const std::size_t start = std::min(
            is_of_them ? text.find_first_of(letters, from) : text.find_first_of(letters, from) + 1, text.size());
        return std::pair(
            start, (is_of_them ? text.find_first_not_of(letters, start) : text.find_first_of(letters, start)) - start);
    };
    const auto kind = random() % 8;
    const auto [start, size] = kind < 4 ? span_of("-.0123456789", true) : span_of("\n", false);
    if (kind < 4) {
        text.replace(start, size, awkward_values[random() % awkward_values.size()]);
    } else if (kind < 7) {
        const auto [other, other_size] = span_of("\n", false);
        text.replace(start, kind == 4 ? 0 : size, kind == 5 ? "" : text.substr(other, other_size) + "\n");
    } else {
        injure_binary(text, random);
    }
}

/// Replaces or removes one value, however deep, and leaves the text well formed.
void injure_json(nlohmann::json& json, std::mt19937& random) {
    nlohmann::json* owner = &json;
    while (owner->is_structured() && !owner->empty()) {
        const auto child = std::next(owner->begin(), static_cast<std::ptrdiff_t>(random() % owner->size()));
        if (child->is_structured() && !child->empty() && random() % 8 != 0) {
            owner = &*child;
            continue;
        }
        nlohmann::json value = nlohmann::json::parse(awkward_values[random() % awkward_values.size()], nullptr, false);
        if (value.is_discarded()) {
            owner->erase(child);
        } else {
            *child = child->is_number_integer() && random() % 2 == 0 ? nlohmann::json(random() % 8) : std::move(value);
        }
        return;
    }
}

}  // namespace

std::string damaged(std::string bytes, std::mt19937& random) {
    const auto injuries = 1 + random() % 3;
    const bool keeps_form = random() % 8 != 0;
    if (keeps_form && bytes.starts_with("glTF")) {
        GltfEdit gltf(bytes);
        for (std::size_t i = 0; i < injuries; ++i)
            random() % 3 == 0 ? injure_binary(gltf.binary, random) : injure_json(gltf.json, random);
        return gltf.glb();
    }
    if (keeps_form && nlohmann::json::accept(bytes)) {
        nlohmann::json json = nlohmann::json::parse(bytes);
        for (std::size_t i = 0; i < injuries; ++i) injure_json(json, random);
        return json.dump();
    }
    const bool is_binary = bytes.find('\0') != std::string::npos;
    for (std::size_t i = 0; i < injuries; ++i) is_binary ? injure_binary(bytes, random) : injure_text(bytes, random);
    return bytes;
}

}  // namespace fitgate::testing
