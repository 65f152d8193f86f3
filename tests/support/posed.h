#pragma once

#include "qa/exam/check.h"
#include "tests/support/gltf_edit.h"

namespace fitgate::testing {

using Points = std::vector<Vec3>;

/// The vertices of one part in the last clip, as `check` poses them.
Points posed_points(const OutfitFiles& files, const std::string& part, float time_s = 0);

/// The furthest that a point of either list is from the other list.
float apart_mm(const Points& these, const Points& those);

Points moved(Points points, const Affine& change);

/// Saves characters and clips as GLB, and checks them.
class FilesTest : public ::testing::Test {
protected:
    std::string save(const std::string& name, const Character& character, const std::vector<Clip>& clips = {}) const;
    /// `change` edits the glTF, in which a bone's number is its node's.
    std::string save(const std::string& name, const Character& character, const std::vector<Clip>& clips,
                     const std::function<void(nlohmann::json&)>& change) const;

    /// With `--json`, so that `out` holds the results.
    Outcome check(std::vector<std::string> words) const;

    ScratchFolder folder;
};

}  // namespace fitgate::testing
