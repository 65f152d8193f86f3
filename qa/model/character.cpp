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

std::size_t triangle_count(const Character& character) {
    std::size_t count = 0;
    for (const Part& part : character.parts) count += part.declared.culled ? 0 : part.mesh.triangles.size();
    return count;
}

}  // namespace fitgate
