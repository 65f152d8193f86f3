#include <algorithm>

#include <fmt/format.h>

#include "qa/io/detail/gltf_document.h"
#include "qa/io/glb_writer.h"
#include "qa/io/text.h"
#include "qa/model/names.h"

namespace fitgate {
namespace {

bool is_given(const tinygltf::Value& value) {
    return value.Type() != tinygltf::NULL_TYPE;
}

void warn_of_unknown_extras(const tinygltf::Value& said, const std::string& part_name,
                            std::vector<std::string>& warnings) {
    static const std::vector<std::string> keys{"$schema", "schema",        "role",   "layer",  "stand_off_m",
                                               "covers",  "allow_through", "traits", "culled", "skin"};
    for (const std::string& key : said.Keys()) {
        if (std::ranges::count(keys, key) > 0) continue;
        warnings.push_back(fmt::format(R"(the key "{}" in the "fitgate" extras of "{}" is ignored (nearest: "{}").)",
                                       printable(key), part_name, nearest_name(key, keys)));
    }
}

}  // namespace

const tinygltf::Value& member_of(const tinygltf::Value& object, const char* key) {
    static const tinygltf::Value nothing;
    const std::string name = key;
    return object.Has(name) ? object.Get(name) : nothing;
}

Declaration read_declaration(const tinygltf::Value& extras, const std::string& part_name, const Path& path,
                             std::vector<std::string>& warnings) {
    // A declaration that is passed over turns a gate's failures into warnings.
    const auto require = [&](bool is_right, const tinygltf::Value& value, std::string_view key,
                             std::string_view wanted) {
        if (is_right || !is_given(value)) return;
        throw InputError(fmt::format("{}: cannot use \"{}\" in the extras of \"{}\".\nWrite {}.", path.string(),
                                     printable(key), part_name, wanted));
    };
    const tinygltf::Value& said = member_of(extras, "fitgate");
    require(said.IsObject(), said, "fitgate", "an object, {...}");
    if (member_of(said, "schema").GetNumberAsInt() > glb_extras_schema) {
        throw InputError(
            fmt::format("{}: its \"fitgate\" extras come from a newer fitgate.\nUpgrade fitgate.", path.string()));
    }
    warn_of_unknown_extras(said, part_name, warnings);

    Declaration declared;
    const tinygltf::Value& role = member_of(said, "role");
    for (const Role known : {Role::skin, Role::garment, Role::rigid}) {
        if (role.Get<std::string>() == to_string(known)) declared.role = known;
    }
    require(declared.role.has_value(), role, "role", R"("skin", "garment" or "rigid")");

    const tinygltf::Value& layer = member_of(said, "layer");
    require(layer.IsNumber(), layer, "layer", "a number without quotes");
    if (layer.IsNumber()) declared.layer = layer.GetNumberAsInt();

    const tinygltf::Value& stand_off = member_of(said, "stand_off_m");
    require(stand_off.IsNumber(), stand_off, "stand_off_m", "a number without quotes");
    if (stand_off.IsNumber()) declared.stand_off_m = static_cast<float>(stand_off.GetNumberAsDouble());

    const tinygltf::Value& covers = member_of(said, "covers");
    require(covers.IsArray(), covers, "covers", "a list of names, [...]");
    for (const tinygltf::Value& name : covers.Get<tinygltf::Value::Array>()) {
        require(name.IsString(), name, "covers", "each name in quotes");
        declared.covers.push_back(printable(name.Get<std::string>()));
    }

    // Blender writes a boolean property as a number.
    const tinygltf::Value& through = member_of(said, "allow_through");
    require(through.IsBool() || through.IsNumber(), through, "allow_through", "true or false");
    declared.allow_through = through.Get<bool>() || through.GetNumberAsInt() != 0;

    const tinygltf::Value& traits = member_of(said, "traits");
    require(traits.IsObject(), traits, "traits", "an object, {...}");
    for (const auto& [name, value] : traits.Get<tinygltf::Value::Object>()) {
        require(value.IsString(), value, name, "the trait as text, in quotes");
        declared.traits[printable(name)] = printable(value.Get<std::string>());
    }
    return declared;
}

}  // namespace fitgate
