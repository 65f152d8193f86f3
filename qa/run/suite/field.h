#pragma once

#include <vector>

#include "qa/io/json.h"

namespace fitgate {

/// A value in a JSON file that a person wrote, or the lack of one. It knows its place, so asking for the wrong type
/// throws an `InputError` that says where. The document must outlive it.
class Field {
public:
    /// `manual` is the page that describes the format, as a literal such as "docs/suites.md".
    Field(const Json& document, std::string file, const char* manual) : Field(&document, std::move(file), "", manual) {}

    bool is_given() const { return json_ != nullptr; }
    bool is_null() const;
    bool is_object() const;
    bool is_text() const;

    Field operator[](const std::string& key) const;
    /// The elements of a list; any other value is a list of itself, and no value an empty one.
    std::vector<Field> items() const;
    /// None if no value is given.
    std::vector<std::pair<std::string, Field>> members() const;
    void require_given() const;
    void require_keys(const std::vector<std::string>& known) const;
    /// Refuses an object whose "schema" is above `newest`. Ask this first, since a newer file may have other keys.
    void require_version(int newest) const;

    std::string text() const;
    /// A list of texts, read as by `items`.
    std::vector<std::string> texts() const;
    /// The position in `choices` of the text.
    std::size_t choice(const std::vector<std::string>& choices) const;
    double number() const;
    double number(double lowest, double highest) const;
    int whole_number(int lowest, int highest) const;
    bool flag() const;

    /// The value, which must be given.
    const Json& json() const;
    /// Such as `suite.json: subjects[2].age`.
    std::string place() const;
    [[noreturn]] void refuse(std::string_view problem, std::string_view remedy) const;

private:
    Field(const Json* json, std::string file, std::string path, const char* manual)
        : json_(json), file_(std::move(file)), path_(std::move(path)), manual_(manual) {}

    void require(bool is_right, std::string_view wanted) const;

    const Json* json_;
    std::string file_;
    std::string path_;
    const char* manual_;
};

/// Keeps a parsed file, without showing its includer the JSON library.
std::shared_ptr<const Json> read_json_document(const Path& path);

}  // namespace fitgate
