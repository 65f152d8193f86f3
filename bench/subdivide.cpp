// Writes a file again with each triangle cut into N x N, so that a benchmark can change the count and keep the shape.

#include <iostream>

#include "qa/io/asset_file.h"
#include "qa/io/files.h"
#include "qa/io/glb_writer.h"

namespace fitgate {
namespace {

std::uint32_t add_blend(Mesh& fine, const Mesh& coarse, const Triangle& triangle, const Vec3& shares) {
    Vec3 position = Vec3::Zero();
    std::vector<Influence> influences;
    for (int corner = 0; corner < 3; ++corner) {
        position += shares[corner] * coarse.positions[triangle[corner]];
        for (const auto [joint, weight] : coarse.influences_of(triangle[corner]))
            influences.push_back({joint, shares[corner] * weight});
    }
    append_influences(fine, influences);
    fine.positions.push_back(position);
    return static_cast<std::uint32_t>(fine.positions.size() - 1);
}

Mesh subdivided(const Mesh& coarse, int cuts) {
    Mesh fine;
    fine.joints = coarse.joints;
    fine.materials = {coarse.materials.at(0)};
    for (const Triangle& triangle : coarse.triangles) {
        std::vector<std::vector<std::uint32_t>> rows(cuts + 1);
        for (int row = 0; row <= cuts; ++row) {
            for (int column = 0; row + column <= cuts; ++column) {
                rows[row].push_back(add_blend(fine, coarse, triangle, Vec3(cuts - row - column, column, row) / cuts));
                if (row == 0) continue;
                const std::vector<std::uint32_t>& below = rows[row - 1];
                fine.triangles.push_back({below[column], below[column + 1], rows[row][column]});
                if (column > 0) fine.triangles.push_back({below[column], rows[row][column], rows[row][column - 1]});
            }
        }
    }
    fine.triangle_materials.assign(fine.triangles.size(), 0);
    return fine;
}

}  // namespace
}  // namespace fitgate

int main(int count, char** words) try {
    if (count != 4) throw std::invalid_argument("Usage: fitgate_subdivide IN N OUT.glb");
    fitgate::Character character = fitgate::read_asset(words[1]).character;
    for (fitgate::Part& part : character.parts) part.mesh = fitgate::subdivided(part.mesh, std::stoi(words[2]));
    fitgate::write_atomically(words[3], fitgate::encode_glb(character));
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
