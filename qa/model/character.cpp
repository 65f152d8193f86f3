#include "qa/model/character.h"

namespace fitgate {

std::string_view to_string(Role role) {
    constexpr std::array<std::string_view, 3> names{"skin", "garment", "rigid"};
    return names[static_cast<std::size_t>(role)];
}

std::string_view to_string(Kind kind) {
    constexpr std::array<std::string_view, 5> names{"skin", "feature", "hair", "cloth", "gear"};
    return names[static_cast<std::size_t>(kind)];
}

Kind kind_of(const Part& part) {
    return part.kind.value_or(part.role == Role::skin    ? Kind::skin
                              : part.role == Role::rigid ? Kind::gear
                                                         : Kind::cloth);
}

std::vector<float> weight_sums_of(const Part& part) {
    std::vector<float> sums(part.mesh.positions.size(), 1);
    for (std::size_t vertex = 0; vertex < part.mesh.source_vertices.size(); ++vertex) {
        const auto found = part.file_weight_sums.find(part.mesh.source_vertices[vertex]);
        if (found != part.file_weight_sums.end()) sums[vertex] = found->second;
    }
    return sums;
}

std::size_t triangle_count(const Character& character) {
    std::size_t count = 0;
    for (const Part& part : character.parts) count += part.declared.culled ? 0 : part.mesh.triangles.size();
    return count;
}

}  // namespace fitgate
