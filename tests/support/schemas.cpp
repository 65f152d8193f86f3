#include "tests/support/schemas.h"

#include <sstream>

#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "qa/io/installation.h"
#include "qa/model/names.h"

namespace fitgate::testing {
namespace {

nlohmann::json read_schema(const std::string& name) {
    return nlohmann::json::parse(read_file(data_folder() / "schemas" / (name + ".schema.json")));
}

}  // namespace

std::string schema_problems(const std::string& name, const std::string& text) {
    using Adapter = valijson::adapters::NlohmannJsonAdapter;
    valijson::Schema schema;
    valijson::SchemaParser().populateSchema(Adapter(read_schema(name)), schema);
    const nlohmann::json document = nlohmann::json::parse(text, nullptr, true, /*ignore_comments=*/true);
    valijson::ValidationResults results;
    if (valijson::Validator().validate(schema, Adapter(document), &results)) return "";
    std::string problems = "It is not valid.\n";
    for (const auto& error : results) problems += join(error.context, "") + ": " + error.description + "\n";
    return problems;
}

std::vector<std::string> schema_keys(const std::string& name, const std::string& pointer) {
    const nlohmann::json properties = read_schema(name).at(nlohmann::json::json_pointer(pointer + "/properties"));
    std::vector<std::string> keys;
    for (const auto& item : properties.items()) {
        if (item.key() != "$schema") keys.push_back(item.key());
    }
    return keys;
}

std::vector<std::string> keys_offered_in(const std::string& refusal) {
    std::istringstream list(refusal.substr(refusal.rfind(':') + 1));
    std::vector<std::string> keys;
    for (std::string word; list >> word;) {
        word.pop_back();
        if (word != "$schema") keys.push_back(word);
    }
    return keys;
}

}  // namespace fitgate::testing
