#pragma once

#include "qa/motion/skinning.h"

namespace fitgate {

/// `skin_vertices` for one list of vertices and many postures. It gives the same bits, a few times sooner: vertices
/// are packed, and sorted by their number of influences so that its loops can be predicted.
class Skinner {
public:
    Skinner() = default;
    /// The mesh must outlive this.
    Skinner(const Mesh& mesh, std::span<const std::uint32_t> vertices);

    void skin(const Posture& posture, std::span<Vec3> posed) const;

private:
    struct Packed {
        Vec3 position;
        std::uint32_t place;  ///< In the list.
    };
    struct Run {
        std::size_t influence_count;
        std::size_t vertex_count;
    };

    const Mesh* mesh_ = nullptr;
    std::vector<std::uint32_t> vertices_;
    std::vector<std::uint32_t> used_joints_;
    std::vector<Packed> packed_;
    std::vector<Influence> influences_;  ///< Their joints are places in `used_joints_`.
    std::vector<Run> runs_;
};

}  // namespace fitgate
