#pragma once

#include <vector>

#include "qa/io/json.h"
#include "qa/model/image.h"
#include "qa/model/math.h"

namespace fitgate {

/// A value in a JSON file that a person wrote, or the lack of one. It knows its place, so asking for the wrong type
/// throws an `InputError` that says where.
class JsonValue {
public:
    /// Reads the file, with any byte-order mark and any line ends. `manual` is the page that describes its format, as a
    /// literal such as "docs/suites.md".
    JsonValue(const Path& file, const char* manual);
    JsonValue(Json document, std::string file, const char* manual);

    bool is_given() const { return json_ != nullptr; }
    bool is_null() const;
    bool is_object() const;
    bool is_text() const;

    JsonValue operator[](const std::string& key) const;
    /// The elements of a list; any other value is a list of itself, and no value an empty one.
    std::vector<JsonValue> items() const;
    /// The same, but a value must be a list.
    std::vector<JsonValue> list() const;
    /// None if no value is given.
    std::vector<std::pair<std::string, JsonValue>> members() const;
    void require_given() const;
    void require_keys(const std::vector<std::string>& known) const;
    /// Refuses an object whose "schema" is above `newest`. Ask this first, since a newer file may have other keys.
    void require_version(int newest) const;

    /// Not empty.
    std::string text() const;
    /// A list of texts, read as by `items`.
    std::vector<std::string> texts() const;
    /// The position in `choices` of the text.
    std::size_t choice(const std::vector<std::string>& choices) const;
    double number() const;
    double number(double lowest, double highest) const;
    int whole_number(int lowest, int highest) const;
    bool flag() const;
    Vec3 vector() const;
    /// `"#RRGGBB"`, or three or four numbers from 0 to 1.
    Rgba tint() const;

    /// The value, which must be given.
    const Json& json() const;
    /// Such as `suite.json: subjects[2].age`.
    std::string place() const;
    [[noreturn]] void refuse(std::string_view problem, std::string_view remedy) const;
    /// `wanted` follows "Give".
    void require(bool is_right, std::string_view wanted) const;

private:
    JsonValue child(const Json* json, std::string path) const;

    std::shared_ptr<const Json> document_;
    const Json* json_;
    std::string file_;
    std::string path_;
    const char* manual_;
};

}  // namespace fitgate
