#include "qa/io/json_value.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/io/text.h"
#include "qa/model/error.h"
#include "qa/model/names.h"

namespace fitgate {

JsonValue::JsonValue(const Path& file, const char* manual)
    : JsonValue(parse_json(read_text(file), file.string()), file.string(), manual) {}

JsonValue::JsonValue(Json document, std::string file, const char* manual)
    : document_(std::make_shared<const Json>(std::move(document))),
      json_(document_.get()),
      file_(std::move(file)),
      manual_(manual) {}

JsonValue JsonValue::child(const Json* json, std::string path) const {
    JsonValue value = *this;
    value.json_ = json;
    value.path_ = std::move(path);
    return value;
}

bool JsonValue::is_null() const {
    return is_given() && json_->is_null();
}

bool JsonValue::is_object() const {
    return is_given() && json_->is_object();
}

bool JsonValue::is_text() const {
    return is_given() && json_->is_string();
}

void JsonValue::require_given() const {
    if (!is_given()) refuse("this key is missing", fmt::format("Add it; {} describes it", manual_));
}

const Json& JsonValue::json() const {
    require_given();
    return *json_;
}

std::string JsonValue::place() const {
    return path_.empty() ? file_ : file_ + ": " + printable(path_);
}

void JsonValue::refuse(std::string_view problem, std::string_view remedy) const {
    throw InputError(fmt::format("{}: {}.\n{}.", place(), printable(problem), remedy));
}

void JsonValue::require(bool is_right, std::string_view wanted) const {
    if (is_right) return;
    refuse(fmt::format("cannot use {:.80}", json().dump(-1, ' ', true, Json::error_handler_t::replace)),
           fmt::format("Give {}", wanted));
}

JsonValue JsonValue::operator[](const std::string& key) const {
    require(json().is_object(), "an object, {...}");
    const auto found = json_->find(key);
    return child(found == json_->end() ? nullptr : &*found, path_.empty() ? key : path_ + "." + key);
}

std::vector<JsonValue> JsonValue::items() const {
    if (!is_given()) return {};
    if (!json_->is_array()) return {*this};
    std::vector<JsonValue> values;
    for (const Json& element : *json_) values.push_back(child(&element, fmt::format("{}[{}]", path_, values.size())));
    return values;
}

std::vector<JsonValue> JsonValue::list() const {
    require(!is_given() || json_->is_array(), "a list, [...]");
    return items();
}

std::vector<std::pair<std::string, JsonValue>> JsonValue::members() const {
    std::vector<std::pair<std::string, JsonValue>> values;
    if (!is_given()) return values;
    require(json_->is_object(), "an object, {...}");
    for (const auto& item : json_->items()) values.emplace_back(item.key(), (*this)[item.key()]);
    return values;
}

void JsonValue::require_keys(const std::vector<std::string>& known) const {
    require(json().is_object(), "an object, {...}, with keys from: " + join(known));
    for (const auto& item : json_->items()) {
        if (item.key() == "$schema" || std::ranges::count(known, item.key()) > 0)
            continue;  // The first is for editors.
        refuse(fmt::format("unknown key \"{}\" (nearest: \"{}\")", item.key(), nearest_name(item.key(), known)),
               "The keys here are: " + join(known));
    }
}

void JsonValue::require_version(int newest) const {
    const JsonValue schema = (*this)["schema"];
    if (!schema.is_given() || schema.whole_number(1, std::numeric_limits<int>::max()) <= newest) return;
    schema.refuse(fmt::format("this fitgate reads the format up to version {}", newest), "Upgrade fitgate");
}

std::string JsonValue::text() const {
    require(json().is_string() && !json_->get_ref<const std::string&>().empty(), "some text in quotes");
    return json_->get<std::string>();
}

std::vector<std::string> JsonValue::texts() const {
    std::vector<std::string> found;
    for (const JsonValue& item : items()) found.push_back(item.text());
    return found;
}

std::size_t JsonValue::choice(const std::vector<std::string>& choices) const {
    const auto found = std::find(choices.begin(), choices.end(), text());
    if (found != choices.end()) return found - choices.begin();
    refuse(fmt::format("there is no \"{}\" (nearest: \"{}\")", text(), nearest_name(text(), choices)),
           "Choose from: " + join(choices));
}

double JsonValue::number() const {
    require(json().is_number(), "a number, without quotes");
    return json_->get<double>();
}

double JsonValue::number(double lowest, double highest) const {
    require(number() >= lowest && number() <= highest, fmt::format("a number from {} to {}", lowest, highest));
    return number();
}

int JsonValue::whole_number(int lowest, int highest) const {
    const double value = number(lowest, highest);
    require(value == std::floor(value), "a whole number");
    return static_cast<int>(value);
}

bool JsonValue::flag() const {
    require(json().is_boolean(), "true or false, without quotes");
    return json_->get<bool>();
}

Vec3 JsonValue::vector() const {
    require(json().is_array() && json_->size() == 3, "three numbers, [x, y, z]");
    const std::vector<JsonValue> numbers = items();
    return Eigen::Vector3d(numbers[0].number(-1e6, 1e6), numbers[1].number(-1e6, 1e6), numbers[2].number(-1e6, 1e6))
        .cast<float>();
}

Rgba JsonValue::tint() const {
    constexpr std::string_view remedy = R"(Write "#RRGGBB", or three numbers from 0 to 1)";
    if (is_text()) {
        const std::string digits = text().substr(text().starts_with('#') ? 1 : 0);
        unsigned value = 0;
        const char* end = digits.data() + digits.size();
        if ((digits.size() != 6 && digits.size() != 8) || std::from_chars(digits.data(), end, value, 16).ptr != end)
            refuse("this is not a colour", remedy);
        if (digits.size() == 8) value >>= 8U;
        return {static_cast<std::uint8_t>(value >> 16U), static_cast<std::uint8_t>(value >> 8U),
                static_cast<std::uint8_t>(value)};
    }
    const std::vector<JsonValue> numbers = items();
    if (numbers.size() != 3 && numbers.size() != 4) refuse("this is not a colour", remedy);
    const auto byte = [&](std::size_t i) {
        return static_cast<std::uint8_t>(std::lround(255 * numbers[i].number(0, 1)));
    };
    return {byte(0), byte(1), byte(2)};
}

}  // namespace fitgate
