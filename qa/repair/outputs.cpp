#include "qa/repair/outputs.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "qa/model/names.h"

namespace fitgate {

std::vector<Path> glb_names(std::span<const std::string> inputs) {
    std::vector<Path> paths;
    for (const std::string& input : inputs) {
        const Path path = std::filesystem::absolute(input).lexically_normal();
        paths.push_back(path.has_filename() ? path : path.parent_path());
    }
    std::vector<Path> names;
    std::set<std::string> taken;
    for (const Path& path : paths) {
        const std::string stem = path.stem().string();
        const auto has_stem = [&](const Path& other) { return to_lower(other.stem().string()) == to_lower(stem); };
        const Path folder = std::ranges::count_if(paths, has_stem) > 1 ? path.parent_path().filename() : Path();
        Path name = folder / (stem + ".glb");
        for (int number = 2; !taken.insert(to_lower(name.generic_string())).second; ++number)
            name = folder / fmt::format("{}-{}.glb", stem, number);
        names.push_back(std::move(name));
    }
    return names;
}

repair::PoseSet poses_of(const Skeleton& skeleton, std::span<const Playback> playlist) {
    std::vector<std::pair<const Clip*, float>> moments;
    for (const Playback& playback : playlist) {
        if (playback.is_rest()) continue;
        for (const float time_s : playback.times_s) moments.emplace_back(&playback.clip, time_s);
    }
    const std::size_t count = moments.size();
    return {count, [&skeleton, moments = std::move(moments)](std::size_t frame) {
                return sample_posture(skeleton, *moments[frame].first, moments[frame].second);
            }};
}

}  // namespace fitgate
