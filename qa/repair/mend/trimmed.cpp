#include "qa/repair/mend/trimmed.h"

#include <numeric>

namespace fitgate::repair {
namespace {

Character numbered_afresh(Character character) {
    for (Part& part : character.parts) {
        Mesh& mesh = part.mesh;
        mesh.source_vertices.resize(mesh.positions.size());
        std::iota(mesh.source_vertices.begin(), mesh.source_vertices.end(), 0);
        mesh.source_faces.resize(mesh.triangles.size());
        std::iota(mesh.source_faces.begin(), mesh.source_faces.end(), 0);
    }
    return character;
}

}  // namespace

Trimmed::Trimmed(const Character& whole, const HiddenFaces& hidden)
    : character_(with_faces_culled(numbered_afresh(whole), hidden)), rest_(character_) {
    std::vector<PartIndex> culled;
    for (PartIndex part = 0; part < std::ssize(whole.parts); ++part) {
        const std::ptrdiff_t count = std::ranges::count(hidden[part], true);
        if (count < std::ssize(whole.parts[part].mesh.triangles)) whole_parts_.push_back(part);
        if (count > 0 && whole.parts[part].role == Role::skin) culled.push_back(part);
    }
    whole_parts_.insert(whole_parts_.end(), culled.begin(), culled.end());
}

}  // namespace fitgate::repair
