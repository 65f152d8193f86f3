#pragma once

#include "qa/model/character.h"
#include "qa/motion/skinning.h"

namespace fitgate {

inline constexpr int most_kept_influences = 256;

/// Skins as an engine does: each vertex keeps its `count` heaviest weights, and blends them linearly.
void keep_influences(Character& character, int count);

/// Measures how far vertices would move if they were skinned as most engines do it, with four weights.
class EngineDifference {
public:
    /// The character must outlive this.
    explicit EngineDifference(const Character& character);

    bool is_possible() const { return !meshes_.empty(); }
    void look_at(const Posture& posture, const std::string& clip);
    /// Empty if it makes no difference that matters. With no clips, it goes by the weights alone.
    std::string note(bool has_clips) const;

private:
    struct Twins {
        const Part* part;
        Mesh engines;
        std::vector<std::uint32_t> vertices;
    };
    std::vector<Twins> meshes_;
    std::size_t most_weights_ = 0;
    bool has_dual_quaternions_ = false;
    float most_dropped_ = 0;
    float furthest_m_ = 0;
    std::string furthest_where_;
};

}  // namespace fitgate
