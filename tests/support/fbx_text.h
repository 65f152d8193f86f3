#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tests/support/takes.h"

namespace fitgate::testing {

/// Ways to spell the same motion in an FBX.
struct FbxStyle {
    float unit_m = 0.01F;
    bool is_z_up = false;
    bool has_pre_rotations = false;
    bool has_post_rotations = false;
    bool has_pivots = false;
    bool has_mesh = true;
    bool rests_in_first_frame = false;  ///< Only the skin then knows the bind pose.
};

template <class Values>
std::string fbx_array(const char* name, const Values& values) {
    return fmt::format("  {}: *{} {{\n   a: {}\n  }}\n", name, values.size(), fmt::join(values, ","));
}
std::string fbx_matrix(const char* name, const Affine& affine);
/// A property.
std::string fbx_vector(const char* name, const Vec3& value);

/// The objects and connections of an ASCII FBX 7.4 at 30 frames a second.
class FbxScene {
public:
    static constexpr std::int64_t ticks_per_frame = 46186158000 / 30;

    /// Returns its id. That of the scene's root is 0.
    int add(const char* type, const std::string& name, const char* kind, const std::string& body);
    void connect(int child, int parent, const std::string& property = "");
    std::string text(const FbxStyle& style) const;

private:
    int last_id_ = 1000;
    std::string objects_;
    std::string connections_;
};

/// An ASCII FBX 7.4 of the take, whose keys must be 30 a second. It follows the FBX SDK's order of transforms.
std::string fbx_text(const ForeignTake& take, const FbxStyle& style = {});

}  // namespace fitgate::testing
