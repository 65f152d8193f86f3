#include "qa/io/obj_writer.h"

#include <iterator>

#include <fmt/format.h>

namespace fitgate {

std::string encode_posed_obj(const Character& character, const Posture& posture) {
    std::string text = "# Metres, Y up.\n";
    auto out = std::back_inserter(text);
    std::size_t first_vertex = 1;
    for (const Part& part : character.parts) {
        if (part.declared.culled) continue;
        fmt::format_to(out, "o {}\n", part.name);
        for (const Vec3& point : skin_mesh(part.mesh, posture)) {
            fmt::format_to(out, "v {:.6f} {:.6f} {:.6f}\n", point.x(), point.y(), point.z());
        }
        for (const Triangle& triangle : part.mesh.triangles) {
            fmt::format_to(out, "f {} {} {}\n", first_vertex + triangle[0], first_vertex + triangle[1],
                           first_vertex + triangle[2]);
        }
        first_vertex += part.mesh.positions.size();
    }
    return text;
}

}  // namespace fitgate
