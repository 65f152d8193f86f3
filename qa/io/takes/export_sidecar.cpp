#include "qa/io/takes/export_sidecar.h"

#include "qa/io/detail/take_json.h"

namespace fitgate {
namespace {

Json export_settings_json(const ExportSettings& settings) {
    return {{"schema", export_sidecar_schema},
            {"preset", settings.preset},
            {"range", settings.range},
            {"fps", settings.fps},
            {"preserve_bone_names", settings.preserve_bone_names},
            {"t_pose", settings.t_pose},
            {"reset_bone_scale", settings.reset_bone_scale},
            {"flatten_motion", settings.flatten_motion},
            {"max_texture_px", settings.max_texture_px}};
}

}  // namespace

std::string encode_export_sidecar(const ExportSettings& settings) {
    return to_text(export_settings_json(settings));
}

Path sidecar_path(const Path& take) {
    return Path(take).replace_extension(".json");
}

ExportSidecar read_export_sidecar(const Path& path) {
    const Json json = read_json(path);
    require_take_schema(json, export_sidecar_schema, path);
    const Json standard = export_settings_json({});
    ExportSidecar sidecar;
    for (const auto& item : standard.items()) {
        if (!json.contains(item.key())) continue;
        const Json& value = json[item.key()];
        if (std::string_view(value.type_name()) != item.value().type_name()) {
            throw InputError(fmt::format("{}: \"{}\" is {}.\nWrite a value like {}.", path.string(), item.key(),
                                         value.dump().substr(0, 60), item.value().dump()));
        }
        if (item.key() == "t_pose") {
            sidecar.t_pose = value.get<bool>();
        } else if (item.key() == "max_texture_px" ? value > largest_take_texture_px : value != item.value()) {
            sidecar.departures.push_back(item.key() + " " + value.dump());
        }
    }
    return sidecar;
}

ExchangeSettings read_exchange_settings(const Path& exchange) {
    constexpr int exchange_schema = 1;
    const Path path = exchange / "exchange.json";
    ExchangeSettings settings{.registry = exchange / "REGISTRY.md"};
    std::error_code error;
    if (!std::filesystem::exists(path, error)) return settings;
    const Json json = read_json(path);
    require_take_schema(json, exchange_schema, path);
    require_known_keys(json, std::vector<std::string>{"schema", "target", "game_rig", "registry"}, path.string());
    const auto read_path = [&](const char* key, Path& value) {
        if (json.contains(key)) value = exchange / require_name(json[key], path.string() + ": " + key);
    };
    read_path("target", settings.target);
    read_path("game_rig", settings.game_rig);
    read_path("registry", settings.registry);
    return settings;
}

}  // namespace fitgate
