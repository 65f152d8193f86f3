#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>
#include <utility>

#include <fmt/format.h>

#include "qa/io/asset_file.h"
#include "qa/io/detail/fbx_records.h"
#include "qa/io/detail/readers.h"
#include "qa/io/detail/stb_decoders.h"
#include "qa/io/numbers.h"
#include "qa/io/text.h"

namespace fitgate {
namespace {

constexpr std::size_t most_fbx_items = 20'000'000;

template <class Stored>
Stored load_stored(const char* at, bool is_big_endian) {
    std::array<char, sizeof(Stored)> bytes{};
    std::copy_n(at, bytes.size(), bytes.begin());
    if (is_big_endian != (std::endian::native == std::endian::big)) std::ranges::reverse(bytes);
    return std::bit_cast<Stored>(bytes);
}

FbxValue value_of_real(double real) {
    return {std::abs(real) < 9e18 ? static_cast<std::int64_t>(real) : 0, real};
}

FbxValue value_of_integer(std::int64_t integer) {
    return {integer, static_cast<double>(integer)};
}

/// Of the binary format's type, in either case; 0 for a letter that is none.
std::size_t size_of_type(char type) {
    constexpr std::string_view letters = "bBcCZYiIfFlLdD";
    constexpr std::string_view sizes = "11111244448888";
    const std::size_t at = letters.find(type);
    return at == std::string_view::npos ? 0 : sizes[at] - '0';
}

FbxValue load_value(char type, const char* at, bool is_big_endian) {
    if (type == 'f' || type == 'F') return value_of_real(load_stored<float>(at, is_big_endian));
    if (type == 'd' || type == 'D') return value_of_real(load_stored<double>(at, is_big_endian));
    if (type == 'i' || type == 'I') return value_of_integer(load_stored<std::int32_t>(at, is_big_endian));
    if (type == 'l' || type == 'L') return value_of_integer(load_stored<std::int64_t>(at, is_big_endian));
    if (type == 'Y') return value_of_integer(load_stored<std::int16_t>(at, is_big_endian));
    return value_of_integer(static_cast<unsigned char>(*at));
}

/// A word that is no number, such as Windows' "1.#IND", is NaN.
FbxValue value_of_word(std::string_view word) {
    if (word.starts_with('+')) word.remove_prefix(1);
    std::int64_t integer = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), integer);
    if (error == std::errc() && end == word.data() + word.size()) return value_of_integer(integer);
    return value_of_real(parse_decimal(word).value_or(std::numeric_limits<double>::quiet_NaN()));
}

/// A record is an end offset, a count and a length of values, a name, the values, and any child records.
class FbxBinaryParser {
public:
    explicit FbxBinaryParser(std::string_view bytes) : bytes_(bytes) {}

    FbxFile parse() {
        constexpr std::size_t magic_size = 22;
        constexpr std::int64_t first_wide_version = 7500;
        take(magic_size);
        is_big_endian_ = take(1)[0] != 0;
        FbxFile file{read_word(), true};
        is_wide_ = file.version >= first_wide_version;
        while (FbxRecord record = read_record(1)) file.root.children.push_back(std::move(record));
        return file;
    }

private:
    std::string_view take(std::uint64_t size) {
        if (size > bytes_.size() - at_) throw DamagedFile(fmt::format("it ends inside the record at byte {}", at_));
        at_ += size;
        return bytes_.substr(at_ - size, size);
    }
    std::uint32_t read_word() { return load_stored<std::uint32_t>(take(4).data(), is_big_endian_); }
    std::uint64_t read_size() {
        return is_wide_ ? load_stored<std::uint64_t>(take(8).data(), is_big_endian_) : read_word();
    }

    void read_value(FbxRecord& record) {
        require_within_limit(++items_, most_fbx_items, "records and properties");
        const char type = take(1)[0];
        if (type == 'S' || type == 'R') return record.values.push_back({.text = take(read_word())});
        const std::size_t size = size_of_type(type);
        if (size == 0) throw DamagedFile(fmt::format("the property at byte {} is of no known type", at_));
        if (type <= 'Z') return record.values.push_back(load_value(type, take(size).data(), is_big_endian_));

        constexpr std::uint64_t best_deflate_ratio = 1032;
        FbxArray array{.type = type, .is_big_endian = is_big_endian_, .count = read_word()};
        array.is_packed = read_word() != 0;
        array.stored = take(read_word());
        require_room_for(array.count * size, (array.is_packed ? best_deflate_ratio : 1) * array.stored.size(),
                         "bytes in an array");
        require_within_limit(unpacked_bytes_ += array.count * size, most_unpacked_bytes_per_file, "bytes of arrays");
        record.array = array;
    }

    /// A list ends with a record of zeros, for which this gives one that is false.
    FbxRecord read_record(std::size_t depth) {
        require_within_limit(depth, deepest_block, "levels of records");
        require_within_limit(++items_, most_fbx_items, "records and properties");
        const std::uint64_t end = read_size();
        const std::uint64_t value_count = read_size();
        read_size();
        FbxRecord record{take(static_cast<unsigned char>(take(1)[0]))};
        if (end == 0) return {};
        if (!record) record.name = "?";
        for (std::uint64_t i = 0; i < value_count; ++i) read_value(record);
        while (at_ < end) {
            if (FbxRecord child = read_record(depth + 1)) record.children.push_back(std::move(child));
        }
        if (at_ != end) throw DamagedFile(fmt::format("a record runs on past its end at byte {}", end));
        return record;
    }

    std::string_view bytes_;
    std::size_t at_ = 0;
    bool is_big_endian_ = false;
    bool is_wide_ = false;
    std::size_t items_ = 0;
    std::uint64_t unpacked_bytes_ = 0;
};

/// A record is `Name: value, value {children}`, and an array `Name: *3 {a: 1,2,3}`.
class FbxTextParser {
public:
    explicit FbxTextParser(std::string_view text) : text_(text) {}

    FbxFile parse() {
        FbxFile file;
        read_block(file.root, 0);
        file.version = file.root["FBXHeaderExtension"]["FBXVersion"].value().integer;
        return file;
    }

private:
    [[noreturn]] void refuse(std::string_view problem) const {
        throw DamagedFile(fmt::format("line {}: {}", 1 + std::ranges::count(text_.substr(0, at_), '\n'), problem));
    }
    std::string_view take_until(const char* letters) {
        const std::size_t start = std::exchange(at_, std::min(text_.find_first_of(letters, at_), text_.size()));
        return text_.substr(start, at_ - start);
    }
    bool is_at(char letter) const { return at_ < text_.size() && text_[at_] == letter; }

    void read_array(FbxRecord& record) {
        const auto count = static_cast<std::uint64_t>(value_of_word(take_until("{ \t\r\n").substr(1)).integer);
        require_room_for(count, text_.size(), "numbers in an array");
        const std::string_view block = take_until("}");
        if (!is_at('}')) refuse("it ends inside an array");
        ++at_;
        const std::size_t colon = block.find(':');
        record.array = {.count = count, .stored = colon == std::string_view::npos ? "" : block.substr(colon + 1)};
    }

    void read_block(FbxRecord& parent, std::size_t depth) {
        require_within_limit(depth, deepest_block, "levels of blocks");
        const auto record = [&]() -> FbxRecord& {
            if (parent.children.empty())
                refuse(depth == 0 ? "it is not the format that its name says" : "a value has no name");
            return parent.children.back();
        };
        while ((at_ = std::min(text_.find_first_not_of(" \t\r\n,", at_), text_.size())) < text_.size()) {
            require_within_limit(++items_, most_fbx_items, "records and properties");
            if (is_at(';')) {
                take_until("\r\n");
            } else if (is_at('{')) {
                ++at_;
                read_block(depth > 0 && parent.children.empty() ? parent : record(), depth + 1);
            } else if (is_at('}')) {
                if (depth == 0) refuse("a block ends that never began");
                ++at_;
                return;
            } else if (is_at('*')) {
                read_array(record());
            } else if (is_at('"')) {
                ++at_;
                record().values.push_back({.text = take_until("\"")});
                if (!is_at('"')) refuse("it ends inside a string");
                ++at_;
            } else if (const std::string_view word = take_until(" \t\r\n,:;{}\""); is_at(':')) {
                ++at_;
                parent.children.push_back({word});
            } else {
                record().values.push_back(value_of_word(word));
            }
        }
        if (depth > 0) refuse("it ends inside a block");
    }

    std::string_view text_;
    std::size_t at_ = 0;
    std::size_t items_ = 0;
};

}  // namespace

const FbxRecord& FbxRecord::operator[](std::string_view child) const {
    static const FbxRecord none;
    const auto found = std::ranges::find(children, child, &FbxRecord::name);
    return found == children.end() ? none : *found;
}

template <class Number>
std::vector<Number> FbxRecord::numbers() const {
    std::vector<Number> found;
    const auto add = [&](const FbxValue& number) {
        found.push_back(std::is_integral_v<Number> ? static_cast<Number>(number.integer)
                                                   : static_cast<Number>(number.real));
    };
    if (!array) {
        std::ranges::for_each(values, add);
        return found;
    }
    require_within_limit(array->count, most_values_per_file, "numbers in an array");
    found.reserve(array->count);
    std::string_view stored = array->stored;
    if (array->type == FbxArray::as_text) {
        constexpr const char* separators = ", \t\r\n";
        for (std::size_t at = 0; (at = stored.find_first_not_of(separators, at)) < stored.size();) {
            const std::size_t end =
                std::min(stored.find_first_of(stored[at] == ';' ? "\r\n" : separators, at), stored.size());
            if (stored[at] != ';') add(value_of_word(stored.substr(at, end - at)));
            at = end;
        }
        return found;
    }
    const std::size_t size = size_of_type(array->type);
    std::optional<std::string> plain;
    if (array->is_packed && array->count > 0) {
        plain = inflate_exactly(stored, array->count * size);
        if (!plain) throw DamagedFile(fmt::format("an array of {} cannot be unpacked", printable(name)));
        stored = *plain;
    }
    for (std::size_t i = 0; i < array->count; ++i)
        add(load_value(array->type, &stored[i * size], array->is_big_endian));
    return found;
}

template std::vector<double> FbxRecord::numbers() const;
template std::vector<float> FbxRecord::numbers() const;
template std::vector<std::int64_t> FbxRecord::numbers() const;

bool is_binary_fbx(std::string_view content) {
    return content.starts_with("Kaydara");
}

FbxFile parse_fbx(std::string_view content) {
    return is_binary_fbx(content) ? FbxBinaryParser(content).parse() : FbxTextParser(content).parse();
}

}  // namespace fitgate
