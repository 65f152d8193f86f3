#include "qa/repair/mend/hidden_segments.h"

#include <algorithm>
#include <filesystem>
#include <map>

#include "qa/shells/segment.h"

namespace fitgate::repair {
namespace {

/// Empty if neither the part nor its file is named as a segment.
std::string segment_named_by(const Part& part) {
    std::string segment = segments::segment_in_name(std::filesystem::path(part.file).stem().string());
    if (segment.empty()) segment = segments::segment_in_name(part.name);
    return segment;
}

}  // namespace

std::optional<std::vector<std::string>> find_hidden_segments(const Character& character, const HiddenFaces& hidden) {
    std::map<std::string, bool> is_gone;
    for (std::size_t index = 0; index < character.parts.size(); ++index) {
        const Part& part = character.parts[index];
        const std::string name = part.role == Role::skin ? segment_named_by(part) : "";
        if (name.empty()) continue;
        const auto hidden_count = static_cast<std::size_t>(std::ranges::count(hidden[index], true));
        is_gone.try_emplace(name, true).first->second &=
            part.declared.culled || hidden_count == part.mesh.triangles.size();
    }
    if (is_gone.empty()) return std::nullopt;
    std::vector<std::string> segments;
    for (const auto& [name, has_gone] : is_gone) {
        if (has_gone && name != "torso_upper") segments.push_back(name);
    }
    return segments;
}

}  // namespace fitgate::repair
