#include <charconv>
#include <cmath>
#include <cstring>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "qa/io/asset_file.h"
#include "qa/io/detail/assimp_screening.h"
#include "qa/io/detail/scan.h"
#include "qa/io/detail/stb_decoders.h"
#include "qa/io/numbers.h"

namespace fitgate {
namespace {

constexpr std::size_t deepest_block = 500;

/// The whole number after any blanks, or 0.
std::uint64_t number_at(std::string_view text, std::size_t at) {
    at = std::min(text.find_first_not_of(" \t\r\n+", at), text.size());
    std::uint64_t number = 0;
    const auto error = std::from_chars(text.data() + at, text.data() + text.size(), number).ec;
    return error == std::errc::result_out_of_range || text.substr(at).starts_with('-') ? UINT64_MAX : number;
}

/// Each thing takes a byte at the least.
void require_room_for(std::uint64_t count, std::size_t bytes, std::string_view things) {
    if (count > bytes) throw DamagedFile(fmt::format("it claims {} {}, and is too short to hold them", count, things));
}

void screen_bvh(std::string_view text) {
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

constexpr std::string_view fbx_key_values = "KeyValueFloat";

/// Assimp adds a key for each half turn between two keys of a rotation, so one wild value takes gigabytes.
class KeyLeaps {
public:
    void start_curve() { is_first_ = true; }

    void add(double value) {
        constexpr double most_added_keys = 2e6;
        const double half_turns = std::floor(std::abs(value - (std::exchange(is_first_, false) ? value : last_)) / 180);
        // Angles that wrap round leap a turn now and then.
        added_keys_ += std::max(half_turns - 2, 0.0);
        if (!(added_keys_ <= most_added_keys))
            throw DamagedFile(fmt::format("an animation curve leaps to {:g}", value));
        last_ = value;
    }

private:
    bool is_first_ = true;
    double last_ = 0;
    double added_keys_ = 0;
};

void screen_fbx_text_keys(std::string_view text) {
    KeyLeaps leaps;
    for (std::size_t at = text.find(fbx_key_values); at != std::string_view::npos; at = text.find(fbx_key_values, at)) {
        const std::size_t end = std::min(text.find('}', at), text.size());
        leaps.start_curve();
        while (at < end) {
            const std::size_t next = std::min(text.find_first_of(",:} \t\r\n", at), end);
            if (const std::optional<double> value = parse_decimal(text.substr(at, next - at))) leaps.add(*value);
            at = next + 1;
        }
    }
}

void screen_fbx_text(std::string_view text) {
    std::size_t depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '"') at = std::min(text.find('"', at + 1), text.size() - 1);
        if (text[at] == ';') at = std::min(text.find_first_of("\r\n", at), text.size() - 1);
        if (text[at] == '{') require_within_limit(++depth, deepest_block, "levels of blocks");
        if (text[at] == '}' && depth > 0) --depth;
        if (text[at] == '*') require_room_for(number_at(text, at + 1), text.size(), "numbers in an array");
    }
    if (depth > 0) throw DamagedFile("it ends inside a block");
    screen_fbx_text_keys(text);
}

/// Walks the records of a binary FBX: an end offset, a count and a length of properties, a name, the properties, and
/// any child records.
class FbxRecords {
public:
    explicit FbxRecords(std::string_view bytes) : bytes_(bytes) {}

    void screen() {
        constexpr std::size_t version_at = 23;
        constexpr std::uint64_t first_wide_version = 7500;
        at_ = version_at;
        const std::size_t word = read(4) >= first_wide_version ? 8 : 4;
        std::vector<std::uint64_t> ends;
        while (at_ < bytes_.size()) {
            const std::uint64_t end = read(word);
            const std::uint64_t properties = read(word);
            skip(word);
            const std::string_view name = take(read(1));
            if (end == 0 && ends.empty()) return;
            for (std::uint64_t i = 0; i < properties; ++i) screen_property(name);
            if (end > at_) ends.push_back(end);
            require_within_limit(ends.size(), deepest_block, "levels of records");
            while (!ends.empty() && ends.back() <= at_) ends.pop_back();
        }
    }

private:
    void skip(std::uint64_t size) {
        if (at_ > bytes_.size() || size > bytes_.size() - at_)
            throw DamagedFile(fmt::format("it ends inside the record at byte {}", at_));
        at_ += size;
    }

    std::string_view take(std::uint64_t size) {
        skip(size);
        return bytes_.substr(at_ - size, size);
    }

    std::uint64_t read(std::size_t size) {
        std::uint64_t number = 0;
        std::memcpy(&number, take(size).data(), size);
        return number;
    }

    template <class Real>
    void screen_keys(std::string_view values) {
        leaps_.start_curve();
        for (std::size_t at = 0; at + sizeof(Real) <= values.size(); at += sizeof(Real)) {
            Real value = 0;
            std::memcpy(&value, &values[at], sizeof value);
            leaps_.add(value);
        }
    }

    void screen_property(std::string_view record_name) {
        static const std::map<char, std::size_t> sizes{{'C', 1}, {'Y', 2}, {'I', 4}, {'F', 4}, {'L', 8}, {'D', 8},
                                                       {'b', 1}, {'c', 1}, {'i', 4}, {'f', 4}, {'l', 8}, {'d', 8}};
        const auto type = static_cast<char>(read(1));
        if (type == 'S' || type == 'R') return skip(read(4));
        const auto size = sizes.find(type);
        if (size == sizes.end()) throw DamagedFile(fmt::format("the property at byte {} is of no known type", at_));
        if (type <= 'Z') return skip(size->second);

        constexpr std::uint64_t best_deflate_ratio = 1032;
        const std::uint64_t plain_bytes = read(4) * size->second;
        const bool is_packed = read(4) != 0;
        const std::string_view stored = take(read(4));
        require_room_for(plain_bytes, best_deflate_ratio * stored.size(), "bytes in an array");
        require_within_limit(unpacked_bytes_ += plain_bytes, most_unpacked_bytes_per_file, "bytes of arrays");
        if (record_name != fbx_key_values) return;
        const std::optional<std::string> values =
            is_packed ? inflate_exactly(stored, plain_bytes) : std::string(stored);
        if (!values) throw DamagedFile(fmt::format("the keys before byte {} cannot be unpacked", at_));
        if (type == 'f') screen_keys<float>(*values);
        if (type == 'd') screen_keys<double>(*values);
    }

    std::string_view bytes_;
    std::size_t at_ = 0;
    std::uint64_t unpacked_bytes_ = 0;
    KeyLeaps leaps_;
};

}  // namespace

void screen_for_assimp(std::string_view content, std::string_view extension) {
    if (extension == ".bvh") screen_bvh(content);
    if (extension != ".fbx") return;
    if (content.starts_with("Kaydara")) {
        FbxRecords(content).screen();
    } else {
        screen_fbx_text(content);
    }
}

}  // namespace fitgate
