#include "qa/run/suite/field.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/io/text.h"
#include "qa/model/error.h"
#include "qa/model/names.h"

namespace fitgate {

bool Field::is_null() const {
    return is_given() && json_->is_null();
}

bool Field::is_object() const {
    return is_given() && json_->is_object();
}

bool Field::is_text() const {
    return is_given() && json_->is_string();
}

void Field::require_given() const {
    if (!is_given()) refuse("this key is missing", fmt::format("Add it; {} describes it", manual_));
}

const Json& Field::json() const {
    require_given();
    return *json_;
}

std::string Field::place() const {
    return path_.empty() ? file_ : file_ + ": " + printable(path_);
}

void Field::refuse(std::string_view problem, std::string_view remedy) const {
    throw InputError(fmt::format("{}: {}.\n{}.", place(), printable(problem), remedy));
}

void Field::require(bool is_right, std::string_view wanted) const {
    if (is_right) return;
    refuse(fmt::format("cannot use {:.80}", json().dump(-1, ' ', true, Json::error_handler_t::replace)),
           fmt::format("Give {}", wanted));
}

Field Field::operator[](const std::string& key) const {
    require(json().is_object(), "an object, {...}");
    const auto found = json_->find(key);
    return {found == json_->end() ? nullptr : &*found, file_, path_.empty() ? key : path_ + "." + key, manual_};
}

std::vector<Field> Field::items() const {
    if (!is_given()) return {};
    if (!json_->is_array()) return {*this};
    std::vector<Field> fields;
    for (const Json& element : *json_)
        fields.push_back({&element, file_, fmt::format("{}[{}]", path_, fields.size()), manual_});
    return fields;
}

std::vector<std::pair<std::string, Field>> Field::members() const {
    std::vector<std::pair<std::string, Field>> fields;
    if (!is_given()) return fields;
    require(json_->is_object(), "an object, {...}");
    for (const auto& item : json_->items()) fields.emplace_back(item.key(), (*this)[item.key()]);
    return fields;
}

void Field::require_keys(const std::vector<std::string>& known) const {
    require_known_keys(json(), known, place());
}

void Field::require_version(int newest) const {
    const Field schema = (*this)["schema"];
    if (!schema.is_given() || schema.whole_number(1, std::numeric_limits<int>::max()) <= newest) return;
    schema.refuse(fmt::format("this fitgate reads the format up to version {}", newest), "Upgrade fitgate");
}

std::string Field::text() const {
    require(json().is_string() && !json_->get_ref<const std::string&>().empty(), "some text in quotes");
    return json_->get<std::string>();
}

std::vector<std::string> Field::texts() const {
    std::vector<std::string> found;
    for (const Field& item : items()) found.push_back(item.text());
    return found;
}

std::size_t Field::choice(const std::vector<std::string>& choices) const {
    const auto found = std::find(choices.begin(), choices.end(), text());
    if (found != choices.end()) return found - choices.begin();
    refuse(fmt::format("there is no \"{}\" (nearest: \"{}\")", text(), nearest_name(text(), choices)),
           "Choose from: " + join(choices));
}

double Field::number() const {
    require(json().is_number(), "a number, without quotes");
    return json_->get<double>();
}

double Field::number(double lowest, double highest) const {
    require(number() >= lowest && number() <= highest, fmt::format("a number from {} to {}", lowest, highest));
    return number();
}

int Field::whole_number(int lowest, int highest) const {
    const double value = number(lowest, highest);
    require(value == std::floor(value), "a whole number");
    return static_cast<int>(value);
}

bool Field::flag() const {
    require(json().is_boolean(), "true or false, without quotes");
    return json_->get<bool>();
}

std::shared_ptr<const Json> read_json_document(const Path& path) {
    return std::make_shared<const Json>(read_json(path));
}

}  // namespace fitgate
