#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace fitgate {

/// A number, which is held both ways, or a string.
struct FbxValue {
    std::int64_t integer = 0;
    double real = 0;
    std::string_view text;
};

/// An array as the file stores it, which is unpacked only if it is asked for.
struct FbxArray {
    static constexpr char as_text = 't';
    char type = as_text;  ///< Or the binary format's letter.
    bool is_packed = false;
    bool is_big_endian = false;
    std::uint64_t count = 0;
    std::string_view stored;
};

/// Its views point into the file's content.
struct FbxRecord {
    std::string_view name;
    std::vector<FbxValue> values;
    std::optional<FbxArray> array;
    std::vector<FbxRecord> children;

    explicit operator bool() const { return !name.empty(); }
    /// The first child of that name, or a record that is false and empty.
    const FbxRecord& operator[](std::string_view child) const;
    /// Zero and empty past the last.
    FbxValue value(std::size_t index = 0) const { return index < values.size() ? values[index] : FbxValue{}; }

    /// Its array, as `double`, `float` or `std::int64_t`.
    template <class Number>
    std::vector<Number> numbers() const;
};

struct FbxFile {
    std::int64_t version = 0;  ///< Such as 7400.
    bool is_binary = false;
    FbxRecord root;
};

bool is_binary_fbx(std::string_view content);

/// Text must be UTF-8 by now. Throws `DamagedFile` or `OversizedFile`.
FbxFile parse_fbx(std::string_view content);

}  // namespace fitgate
