#include <map>
#include <unordered_map>

#include "qa/io/detail/fbx_objects.h"
#include "qa/io/text.h"

namespace fitgate {
namespace {

/// A property's name, two types and flags come before its value.
constexpr std::size_t first_property_value = 4;

const FbxRecord* find_property(const FbxObject& object, std::string_view name) {
    for (const FbxRecord* holder : {&object.record, &object.defaults}) {
        for (const FbxRecord& property : (*holder)["Properties70"].children) {
            if (property.values.size() > first_property_value && property.values[0].text == name) return &property;
        }
    }
    return nullptr;
}

/// Binary files write "Hips", two marks and "Model"; text files write "Model::Hips".
std::string object_name(std::string_view written, bool is_binary) {
    if (is_binary) return printable(written.substr(0, written.find(std::string_view("\0\1", 2))));
    const std::size_t mark = written.find("::");
    return printable(mark == std::string_view::npos ? written : written.substr(mark + 2));
}

}  // namespace

bool FbxObject::is(std::string_view type, std::string_view subtype) const {
    return record.name == type && (subtype.empty() || record.value(2).text == subtype);
}

std::vector<const FbxObject*> FbxObject::sources_of(std::string_view type, std::string_view subtype) const {
    std::vector<const FbxObject*> found;
    for (const Link& link : sources) {
        if (link.object->is(type, subtype)) found.push_back(link.object);
    }
    return found;
}

double FbxObject::number(std::string_view property, double fallback) const {
    const FbxRecord* found = find_property(*this, property);
    return found == nullptr ? fallback : found->value(first_property_value).real;
}

std::int64_t FbxObject::integer(std::string_view property, std::int64_t fallback) const {
    const FbxRecord* found = find_property(*this, property);
    return found == nullptr ? fallback : found->value(first_property_value).integer;
}

Eigen::Vector3d FbxObject::vector(std::string_view property, const Eigen::Vector3d& fallback) const {
    const FbxRecord* found = find_property(*this, property);
    if (found == nullptr) return fallback;
    const auto part = [&](std::size_t axis) { return found->value(first_property_value + axis).real; };
    return {part(0), part(1), part(2)};
}

FbxObjects::FbxObjects(const FbxFile& parsed)
    : file(parsed), settings{file.root["GlobalSettings"], file.root["GlobalSettings"]} {
    std::map<std::string_view, const FbxRecord*> templates;
    for (const FbxRecord& type : file.root["Definitions"].children)
        templates.emplace(type.value().text, &type["PropertyTemplate"]);

    std::unordered_map<std::int64_t, FbxObject*> by_id;
    for (const FbxRecord& record : file.root["Objects"].children) {
        const auto defaults = templates.find(record.name);
        objects.push_back({record, defaults == templates.end() ? record : *defaults->second,
                           object_name(record.value(1).text, file.is_binary)});
        by_id.emplace(record.value().integer, &objects.back());
    }
    for (const FbxRecord& link : file.root["Connections"].children) {
        const auto source = by_id.find(link.value(1).integer);
        const auto destination = by_id.find(link.value(2).integer);
        if (source == by_id.end() || destination == by_id.end() || !link.value().text.starts_with('O')) continue;
        source->second->destinations.push_back({destination->second, link.value(3).text});
        destination->second->sources.push_back({source->second, link.value(3).text});
    }
}

std::vector<const FbxObject*> FbxObjects::all_of(std::string_view type) const {
    std::vector<const FbxObject*> found;
    for (const FbxObject& object : objects) {
        if (object.is(type)) found.push_back(&object);
    }
    return found;
}

}  // namespace fitgate
