#pragma once

#include <optional>
#include <vector>

#include "qa/io/files.h"

namespace fitgate {

inline constexpr int export_sidecar_schema = 1;
inline constexpr int largest_take_texture_px = 512;

/// The settings with which a take left iClone. The defaults are the standard ones.
struct ExportSettings {
    std::string preset = "Blender";
    std::string range = "All";
    int fps = 60;
    bool preserve_bone_names = true;
    bool t_pose = true;
    bool reset_bone_scale = true;
    bool flatten_motion = true;
    int max_texture_px = 0;  ///< 0 for none.
};

std::string encode_export_sidecar(const ExportSettings& settings);

/// `walk.json` for `walk.fbx`.
Path sidecar_path(const Path& take);

struct ExportSidecar {
    std::optional<bool> t_pose;
    std::vector<std::string> departures;  ///< From the standard settings, as "fps 30".
};

/// Keys that fitgate does not know are a studio's own, and are let be. Throws `InputError`.
ExportSidecar read_export_sidecar(const Path& path);

/// Where a studio keeps its rigs and its registry. Relative paths start from the file's folder.
struct ExchangeSettings {
    Path target;
    Path game_rig;
    Path registry;
};

/// From `exchange.json` in the folder, if there is one. Throws `InputError`.
ExchangeSettings read_exchange_settings(const Path& exchange);

}  // namespace fitgate
