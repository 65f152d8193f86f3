#include "qa/takes/files/export_sidecar.h"

#include <nlohmann/json.hpp>

#include "qa/io/json_value.h"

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
    const JsonValue file(path, "docs/takes.md");
    file.require_version(export_sidecar_schema);
    const Json standard = export_settings_json({});
    ExportSidecar sidecar;
    for (const auto& item : standard.items()) {
        const JsonValue said = file[item.key()];
        if (!said.is_given()) continue;
        const Json& value = said.json();
        said.require(std::string_view(value.type_name()) == item.value().type_name(),
                     "a value like " + item.value().dump());
        if (item.key() == "t_pose") {
            sidecar.t_pose = said.flag();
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
    const JsonValue file(path, "docs/takes.md");
    file.require_version(exchange_schema);
    file.require_keys({"schema", "target", "game_rig", "registry"});
    const auto read_path = [&](const char* key, Path& value) {
        if (file[key].is_given()) value = exchange / file[key].text();
    };
    read_path("target", settings.target);
    read_path("game_rig", settings.game_rig);
    read_path("registry", settings.registry);
    return settings;
}

}  // namespace fitgate
