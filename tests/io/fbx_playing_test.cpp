// Small FBX scenes whose right pose can be worked out on paper.

#include "qa/exam/playlist.h"
#include "qa/io/asset_file.h"
#include "qa/model/error.h"
#include "tests/support/fbx_text.h"
#include "tests/support/harness.h"

namespace fitgate::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::ThrowsMessage;

MATCHER_P3(IsAt, x, y, z, "") {
    *result_listener << arg.transpose();
    return (arg - Eigen::Vector3d(x, y, z).cast<float>()).norm() < 2e-3F;
}

/// Its scenes are in metres, and hold a triangle whose first corner is at (1, 0, 0).
class FbxPlaying : public ::testing::Test, protected FbxScene {
protected:
    // Of `KeyAttrFlags`.
    static constexpr int stepped = 0x2;
    static constexpr int straight = 0x4;
    static constexpr int flat_ended_cubic = 0x408;
    static constexpr int tcb_cubic = 0x208;

    static std::string number(const char* name, std::int64_t value) {
        return fmt::format("P: \"{}\", \"int\", \"\", \"\",{}\n", name, value);
    }
    static std::string properties(const std::string& lines) { return "Properties70: {\n" + lines + "}\n"; }

    int add_under(int parent, const char* type, const std::string& name, const char* kind,
                  const std::string& body = "") {
        const int id = add(type, "Object::" + name, kind, body);
        connect(id, parent);
        return id;
    }
    int node(const std::string& lines = "", int parent = 0) {
        return add_under(parent, "Model", "node", "Null", properties(lines));
    }
    int triangle(int model) {
        return add_under(model, "Geometry", "", "Mesh",
                         fbx_array("Vertices", std::array{1, 0, 0, 0, 1, 0, 0, 0, 1}) +
                             fbx_array("PolygonVertexIndex", std::array{0, 1, ~2}));
    }
    int node_with_triangle() {
        const int model = node();
        triangle(model);
        return model;
    }
    void bind(int skin, int bone, float weight) {
        connect(bone, add_under(skin, "Deformer", "", "Cluster",
                                fbx_array("Indexes", std::array{0, 1, 2}) +
                                    fbx_array("Weights", std::array{weight, weight, weight}) +
                                    fbx_matrix("Transform", Affine::Identity())));
    }
    /// Each shape moves the first corner, and has no normals. Returns the channel.
    int shapes(int geometry, const std::string& deformer, const std::string& name,
               const std::map<int, Vec3>& by_percent, int saved_percent = 0) {
        std::vector<int> percents;
        percents.reserve(by_percent.size());
        for (const auto& shape : by_percent) percents.push_back(shape.first);
        const int channel =
            add_under(add_under(geometry, "Deformer", deformer, "BlendShape"), "Deformer", name, "BlendShapeChannel",
                      fmt::format("DeformPercent: {}\n", saved_percent) + fbx_array("FullWeights", percents));
        for (const auto& shape : by_percent)
            add_under(channel, "Geometry", "target", "Shape",
                      fbx_array("Indexes", std::array{0}) + fbx_array("Vertices", shape.second));
        return channel;
    }

    /// Returns its base layer.
    int take(int start_frame = 0, int stop_frame = 30) {
        stack = add_under(0, "AnimationStack", "take", "",
                          properties(number("LocalStart", start_frame * ticks_per_frame) +
                                     number("LocalStop", stop_frame * ticks_per_frame)));
        return add_under(stack, "AnimationLayer", "base", "");
    }
    void key(int layer, int target, const std::string& property, const std::string& axis,
             const std::map<int, float>& by_frame, int flags = straight, const std::string& more = "") {
        std::vector<std::int64_t> ticks;
        std::vector<float> values;
        for (const auto& [frame, value] : by_frame) {
            ticks.push_back(frame * ticks_per_frame);
            values.push_back(value);
        }
        const int curves = add_under(layer, "AnimationCurveNode", "", "");
        connect(curves, target, property);
        connect(add("AnimationCurve", "", "",
                    fbx_array("KeyTime", ticks) + fbx_array("KeyValueFloat", values) +
                        fbx_array("KeyAttrFlags", std::array{flags}) +
                        fbx_array("KeyAttrRefCount", std::array{ticks.size()}) + more),
                curves, "d|" + axis);
    }

    std::string file() const { return folder.write("scene.fbx", text({.unit_m = 1})); }
    /// At rest, or at a moment of the take.
    Vec3 corner(std::optional<float> time_s = {}) const {
        const Character character = read_asset(file()).character;
        if (!time_s) return skin_mesh(character.parts.at(0).mesh, rest_posture(character.skeleton))[0];
        const Clip clip = read_clip_file(file()).asset.clips.at(0);
        return skin_mesh(character.parts.at(0).mesh, sample_posture(character.skeleton, clip, *time_s))[0];
    }
    void expect_advice_to_bake(const std::string& cause) const {
        EXPECT_THAT([&] { read_clip_file(file()); },
                    ThrowsMessage<InputError>(AllOf(HasSubstr("scene.fbx"), HasSubstr(cause), HasSubstr("bake"))));
        EXPECT_THAT(corner(), IsAt(1, 0, 0));
    }

    ScratchFolder folder;
    int stack = 0;
};

TEST_F(FbxPlaying, ASingleKeyHoldsItsValue) {
    key(take(), node_with_triangle(), "Lcl Rotation", "Z", {{0, 90}});
    EXPECT_THAT(corner(), IsAt(1, 0, 0));
    EXPECT_THAT(corner(0.5), IsAt(0, 1, 0));
}

TEST_F(FbxPlaying, OnlyTheTakesWindowIsPlayed) {
    key(take(30, 60), node_with_triangle(), "Lcl Translation", "Y", {{0, 0}, {90, 9}});
    EXPECT_THAT(corner(0), IsAt(1, 3, 0));
    EXPECT_THAT(corner(2), IsAt(1, 6, 0));
    EXPECT_EQ(frame_times(read_asset(file()).clips.at(0), 30).size(), 31);
}

TEST_F(FbxPlaying, AGeometricTransformMovesASkinnedMeshAndNoChild) {
    const int model = node(fbx_vector("GeometricTranslation", {0, 0, 2}) + fbx_vector("GeometricScaling", {3, 1, 1}));
    bind(add_under(triangle(model), "Deformer", "", "Skin"), node(fbx_vector("Lcl Rotation", {0, 0, 90}), model), 1);
    EXPECT_THAT(corner(), IsAt(0, 3, 2));
}

TEST_F(FbxPlaying, EachInheritTypeTakesTheParentsScaleInItsOwnWay) {
    // The child stands 1 m along a parent that is stretched to twice its length, and is turned by 45 degrees.
    const auto corner_with = [&](int inherit_type, bool is_keyed) {
        static_cast<FbxScene&>(*this) = {};
        const int parent = node(is_keyed ? "" : fbx_vector("Lcl Scaling", {2, 1, 1}));
        triangle(node(number("InheritType", inherit_type) + fbx_vector("Lcl Translation", {1, 0, 0}) +
                          fbx_vector("Lcl Rotation", {0, 0, 45}),
                      parent));
        if (!is_keyed) return corner();
        key(take(), parent, "Lcl Scaling", "X", {{0, 1}, {30, 3}});
        return corner(0.5);
    };
    const double half = std::sqrt(0.5);
    for (const bool is_keyed : {false, true}) {
        EXPECT_THAT(corner_with(0, is_keyed), IsAt(2 + 2 * half, 2 * half, 0)) << "along the child's own axes";
        EXPECT_THAT(corner_with(1, is_keyed), IsAt(2 + 2 * half, half, 0)) << "along the parent's";
        EXPECT_THAT(corner_with(2, is_keyed), IsAt(2 + half, half, 0)) << "segment scale compensate";
    }
}

TEST_F(FbxPlaying, ShapesOfEveryDeformerRestAtTheirSavedWeightsAndTakeKeys) {
    const int geometry = triangle(node());
    shapes(geometry, "first", "rise", {{100, {0, 1, 0}}}, 40);
    key(take(), shapes(geometry, "second", "reach", {{100, {0, 0, 1}}}), "DeformPercent", "DeformPercent",
        {{0, 0}, {30, 100}});
    EXPECT_THAT(corner(), IsAt(1, 0.4, 0));
    EXPECT_THAT(corner(0.25), IsAt(1, 0.4, 0.25));
}

TEST_F(FbxPlaying, AShapePassesThroughItsInBetweens) {
    const int channel = shapes(triangle(node()), "shapes", "arc", {{50, {0, 1, 0}}, {100, {0, 0, 1}}});
    key(take(), channel, "DeformPercent", "DeformPercent", {{0, 0}, {30, 100}});
    EXPECT_THAT(corner(0.25), IsAt(1, 0.5, 0));
    EXPECT_THAT(corner(0.5), IsAt(1, 1, 0));
    EXPECT_THAT(corner(0.75), IsAt(1, 0.5, 0.5));
    EXPECT_THAT(corner(1), IsAt(1, 0, 1));
}

TEST_F(FbxPlaying, AShapeKeyFromBlenderIsMaskedByItsVertexGroup) {
    const int channel =
        add_under(add_under(triangle(node()), "Deformer", "", "BlendShape"), "Deformer", "rise", "BlendShapeChannel",
                  "DeformPercent: 100\n" + fbx_array("FullWeights", std::array{100, 25}));
    add_under(channel, "Geometry", "rise", "Shape",
              fbx_array("Indexes", std::array{2, 0}) + fbx_array("Vertices", std::array{0, 1, 0, 0, 2, 0}));
    EXPECT_THAT(corner(), IsAt(1, 0.5, 0));
}

TEST_F(FbxPlaying, ASkinWithoutBindMatricesIsBoundInTheSavedPose) {
    const int bone = node(fbx_vector("Lcl Translation", {0, 5, 0}));
    connect(bone, add_under(add_under(triangle(node()), "Deformer", "", "Skin"), "Deformer", "", "Cluster",
                            fbx_array("Indexes", std::array{0, 1, 2}) + fbx_array("Weights", std::array{1, 1, 1})));
    EXPECT_THAT(corner(), IsAt(1, 0, 0));
    EXPECT_THAT(read_asset(file()).warnings, ::testing::ElementsAre(HasSubstr("lacks bind matrices")));
}

TEST_F(FbxPlaying, AShapeHasOneNameWhateverItsDeformerIsCalled) {
    shapes(triangle(node()), "blendShape1", "blendShape1.heavy", {{100, {0, 1, 0}}});
    shapes(triangle(node()), "Morpher", "heavy", {{100, {0, 1, 0}}});
    const Asset asset = read_asset(file());
    EXPECT_EQ(asset.character.parts.at(0).mesh.morphs.at(0).name, "heavy");
    EXPECT_EQ(asset.character.parts.at(1).mesh.morphs.at(0).name, "heavy");
}

TEST_F(FbxPlaying, CubicKeysEaseAndSteppedKeysHold) {
    const int model = node_with_triangle();
    const int layer = take();
    key(layer, model, "Lcl Translation", "Y", {{0, 0}, {30, 1}}, flat_ended_cubic);
    key(layer, model, "Lcl Scaling", "X", {{0, 1}, {15, 2}, {30, 3}}, stepped);
    for (const double t : {0.11, 0.25, 0.49, 0.51, 0.9})
        EXPECT_THAT(corner(t), IsAt(t < 0.5 ? 1 : 2, t * t * (3 - 2 * t), 0)) << t;
}

TEST_F(FbxPlaying, TwoKeysMayBeMoreThanHalfATurnApart) {
    key(take(), node_with_triangle(), "Lcl Rotation", "Z", {{0, 0}, {30, 360}});
    EXPECT_THAT(corner(0.25), IsAt(0, 1, 0));
    EXPECT_THAT(corner(0.5), IsAt(-1, 0, 0));
}

TEST_F(FbxPlaying, KeysOnEveryFrameAreBakedWhateverTheirType) {
    key(take(0, 2), node_with_triangle(), "Lcl Translation", "Y", {{0, 0}, {1, 1}, {2, 5}}, tcb_cubic);
    EXPECT_THAT(corner(1.5 / 30), IsAt(1, 3, 0));
}

TEST_F(FbxPlaying, SparseTcbKeysAreRefused) {
    key(take(), node_with_triangle(), "Lcl Translation", "Y", {{0, 0}, {10, 1}, {30, 5}}, tcb_cubic);
    expect_advice_to_bake("TCB");
}

TEST_F(FbxPlaying, ACurveThatRepeatsWithinTheTakeIsRefused) {
    key(take(), node_with_triangle(), "Lcl Translation", "Y", {{0, 0}, {10, 1}}, straight,
        "Post-Extrapolation: {\nType: 82\n}\n");
    expect_advice_to_bake("repeats");
}

TEST_F(FbxPlaying, ASecondLayerIsRefusedUnlessItIsMuted) {
    const int model = node_with_triangle();
    key(take(), model, "Lcl Translation", "Y", {{0, 0}, {30, 1}});
    key(add_under(stack, "AnimationLayer", "muted", "", properties(number("Mute", 1))), model, "Lcl Translation", "Y",
        {{0, 7}});
    EXPECT_THAT(corner(1), IsAt(1, 1, 0));
    key(add_under(stack, "AnimationLayer", "breathing", ""), model, "Lcl Translation", "Y", {{0, 7}});
    expect_advice_to_bake("layer \"breathing\"");
}

TEST_F(FbxPlaying, AConstraintWhoseTargetAloneIsKeyedIsRefused) {
    const int model = add_under(0, "Model", "held", "Mesh");
    triangle(model);
    const int target = node();
    const int constraint = add_under(0, "Constraint", "grip", "Position From Positions");
    connect(model, constraint, "Constrained Object");
    connect(target, constraint, "Source");
    const int layer = take();
    key(layer, target, "Lcl Translation", "Y", {{0, 0}, {30, 1}});
    expect_advice_to_bake("constraint \"grip\" on \"held\"");
    key(layer, model, "Lcl Translation", "Y", {{0, 0}, {30, 1}});
    EXPECT_THAT(corner(1), IsAt(1, 1, 0));
}

TEST_F(FbxPlaying, DualQuaternionsKeepTheGirthThatLinearBlendingLoses) {
    const auto corner_with = [&](const std::string& type) {
        static_cast<FbxScene&>(*this) = {};
        const int skin = add_under(triangle(node()), "Deformer", "", "Skin", "SkinningType: \"" + type + "\"\n");
        bind(skin, node(), 0.5);
        bind(skin, node(fbx_vector("Lcl Rotation", {0, 0, 90})), 0.5);
        return corner();
    };
    EXPECT_THAT(corner_with("Linear"), IsAt(0.5, 0.5, 0));
    EXPECT_THAT(corner_with("DualQuaternion"), IsAt(std::sqrt(0.5), std::sqrt(0.5), 0));
}

TEST_F(FbxPlaying, LimbsAreJointsThoughEveryMeshIsRigid) {
    triangle(node("", add_under(0, "Model", "head", "LimbNode")));
    EXPECT_EQ(joint_names(read_asset(file()).character.skeleton), std::vector<std::string>{"head"});
}

TEST_F(FbxPlaying, SoundInTheSceneIsPassedOver) {
    node_with_triangle();
    const int layer = add_under(add_under(0, "AnimationStack", "take", ""), "AudioLayer", "voices", "");
    add_under(layer, "Audio", "line", "Clip", "Content: , \"UklGRg==\"\n");
    EXPECT_THAT(corner(), IsAt(1, 0, 0));
}

TEST_F(FbxPlaying, Version6IsRefusedByItsVersionAndNotAsDamaged) {
    const std::string binary = std::string("Kaydara FBX Binary  \0\x1A\0\xD4\x17\0\0", 27) + std::string(13, '\0');
    for (const std::string& bytes : {binary, std::string("FBXHeaderExtension: {\nFBXVersion: 6100\n}\n")}) {
        EXPECT_THAT([&] { read_asset(folder.write("old.fbx", bytes)); },
                    ThrowsMessage<InputError>(AllOf(HasSubstr("it is FBX 6.1"), Not(HasSubstr("damaged")))));
    }
}

}  // namespace
}  // namespace fitgate::testing
