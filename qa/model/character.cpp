#include "qa/model/character.h"

namespace fitgate {

std::string_view to_string(Role role) {
    constexpr std::array<std::string_view, 3> names{"skin", "garment", "rigid"};
    return names[static_cast<std::size_t>(role)];
}

std::size_t triangle_count(const Character& character) {
    std::size_t count = 0;
    for (const Part& part : character.parts) count += part.declared.culled ? 0 : part.mesh.triangles.size();
    return count;
}

}  // namespace fitgate
