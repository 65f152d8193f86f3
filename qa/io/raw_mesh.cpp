#include "qa/io/raw_mesh.h"

#include <fmt/format.h>

#include "qa/io/asset_file.h"
#include "qa/io/detail/scan.h"
#include "qa/io/text.h"
#include "qa/model/names.h"

namespace fitgate {
namespace {

Asset read_scan(const Path& path, const std::string& extension) {
    return read_or_refuse(path, [&] {
        Scan scan = extension == ".obj"   ? read_obj_scan(path, ObjGroups::are_ignored)
                    : extension == ".ply" ? read_ply_scan(path)
                                          : read_stl_scan(path);
        // Thousands of objects are the patches of one surface.
        constexpr std::size_t most_parts = 200;
        Asset asset{path.string(), std::move(scan).finish(printable(path.stem().string()), most_parts)};
        for (Part& part : asset.character.parts) part.file = asset.file;
        return asset;
    });
}

}  // namespace

Asset read_raw_mesh(const Path& path) {
    const std::string extension = to_lower(path.extension().string());
    const bool is_scan = extension == ".obj" || extension == ".ply" || extension == ".stl";
    Asset asset = is_scan ? read_scan(path, extension) : read_asset(path);
    if (asset.character.parts.empty()) {
        throw InputError(
            fmt::format("{}: the file holds no triangles.\nIf it is a point cloud, mesh it first.", path.string()));
    }
    return asset;
}

}  // namespace fitgate
