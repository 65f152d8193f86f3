#include "tests/support/fbx_text.h"

namespace fitgate::testing {
namespace {

/// X first, then Y, then Z. Angles wrap as they fall, as from an exporter without an unroll filter.
Vec3 fbx_euler_deg(const Quat& rotation) {
    const Eigen::Matrix3d m = rotation.cast<double>().normalized().toRotationMatrix();
    const Eigen::Vector3d angles(std::atan2(m(2, 1), m(2, 2)), std::atan2(-m(2, 0), std::hypot(m(0, 0), m(1, 0))),
                                 std::atan2(m(1, 0), m(0, 0)));
    return degrees(1) * angles.cast<float>();
}

/// The fixed parts of a node's transform: T * offset * pivot * pre * R / post / pivot.
struct FbxFixedParts {
    Quat pre = Quat::Identity();
    Quat post = Quat::Identity();
    Vec3 offset = Vec3::Zero();
    Vec3 pivot = Vec3::Zero();

    Vec3 translation_for(const Transform& local) const {
        return local.translation - offset - pivot + local.rotation * pivot;
    }
    Vec3 euler_for(const Transform& local) const { return fbx_euler_deg(pre.conjugate() * local.rotation * post); }
};

class FbxTextWriter : public FbxScene {
public:
    FbxTextWriter(const ForeignTake& take, const FbxStyle& style)
        : skeleton_(take.character.skeleton),
          baked_(bake_clip(skeleton_, take.clip)),
          style_(style),
          up_(Eigen::AngleAxisf(style.is_z_up ? pi / 2 : 0, Vec3::UnitX())) {
        const int stack = add("AnimationStack", "AnimStack::" + take.clip.name, "", "");
        layer_ = add("AnimationLayer", "AnimLayer::Base", "", "");
        connect(layer_, stack);
        for (BoneIndex bone = 0; bone < skeleton_.size(); ++bone) add_bone(bone);
        if (style.has_mesh) add_mesh(take.character.parts[0].mesh);
    }

private:
    Transform in_file(BoneIndex bone, Transform local) const {
        local.translation /= style_.unit_m;
        return skeleton_[bone].parent == no_bone ? Transform{up_ * local.translation, up_ * local.rotation} : local;
    }

    void add_curves(int model, const char* property, std::span<const Vec3> values) {
        const int node = add("AnimationCurveNode", "AnimCurveNode::", "", "");
        connect(node, layer_);
        connect(node, model, property);
        for (int axis = 0; axis < 3; ++axis) {
            std::vector<std::int64_t> ticks;
            std::vector<float> numbers;
            for (const Vec3& value : values) {
                ticks.push_back(ticks_per_frame * std::ssize(ticks));
                numbers.push_back(value[axis]);
            }
            connect(add("AnimationCurve", "AnimCurve::", "",
                        fbx_array("KeyTime", ticks) + fbx_array("KeyValueFloat", numbers)),
                    node, std::string("d|") + "XYZ"[axis]);
        }
    }

    void add_bone(BoneIndex bone) {
        FbxFixedParts fixed;
        if (style_.has_pre_rotations) fixed.pre = in_file(bone, skeleton_[bone].rest).rotation;
        if (style_.has_post_rotations) fixed.post = Eigen::AngleAxisf(0.7F, Vec3(1, 2, 2) / 3);
        if (style_.has_pivots && bone % 2 == 0) {
            fixed.offset = Vec3(0.01F, 0.02F, -0.03F) / style_.unit_m;
            fixed.pivot = Vec3(0.04F, -0.02F, 0.01F) / style_.unit_m;
        }
        const Transform rest =
            in_file(bone, style_.rests_in_first_frame ? baked_.poses[0][bone] : skeleton_[bone].rest);
        models_.push_back(add("Model", "Model::" + skeleton_[bone].name, "LimbNode",
                              "  Properties70:  {\n" + fbx_vector("RotationOffset", fixed.offset) +
                                  fbx_vector("RotationPivot", fixed.pivot) +
                                  fbx_vector("PreRotation", fbx_euler_deg(fixed.pre)) +
                                  fbx_vector("PostRotation", fbx_euler_deg(fixed.post)) +
                                  fbx_vector("Lcl Translation", fixed.translation_for(rest)) +
                                  fbx_vector("Lcl Rotation", fixed.euler_for(rest)) + "  }\n"));
        connect(models_[bone], skeleton_[bone].parent == no_bone ? 0 : models_[skeleton_[bone].parent]);
        std::vector<Vec3> translations;
        std::vector<Vec3> eulers;
        for (const Pose& pose : baked_.poses) {
            translations.push_back(fixed.translation_for(in_file(bone, pose[bone])));
            eulers.push_back(fixed.euler_for(in_file(bone, pose[bone])));
        }
        add_curves(models_[bone], "Lcl Translation", translations);
        add_curves(models_[bone], "Lcl Rotation", eulers);
    }

    void add_mesh(const Mesh& mesh) {
        std::vector<float> coordinates;
        std::vector<int> corners;
        for (const Vec3& position : mesh.positions) {
            const Vec3 point = up_ * position / style_.unit_m;
            coordinates.insert(coordinates.end(), point.begin(), point.end());
        }
        for (const Triangle& face : mesh.triangles)
            corners.insert(corners.end(),
                           {static_cast<int>(face[0]), static_cast<int>(face[1]), ~static_cast<int>(face[2])});
        const int model = add("Model", "Model::Body", "Mesh", "");
        const int geometry =
            add("Geometry", "Geometry::Body", "Mesh",
                fbx_array("Vertices", coordinates) + fbx_array("PolygonVertexIndex", corners) + "  Layer: 0 {\n  }\n");
        const int skin = add("Deformer", "Deformer::Skin", "Skin", "");
        connect(model, 0);
        connect(geometry, model);
        connect(skin, geometry);
        for (const Joint& joint : mesh.joints) {
            Affine link = up_ * joint.inverse_bind.inverse();
            link.translation() /= style_.unit_m;
            std::vector<std::size_t> vertices;
            std::vector<float> weights;
            for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
                for (const Influence& influence : mesh.influences_of(vertex)) {
                    if (mesh.joints[influence.joint].bone != joint.bone) continue;
                    vertices.push_back(vertex);
                    weights.push_back(influence.weight);
                }
            }
            const int cluster = add("Deformer", "SubDeformer::", "Cluster",
                                    fbx_array("Indexes", vertices) + fbx_array("Weights", weights) +
                                        fbx_matrix("Transform", link.inverse()) + fbx_matrix("TransformLink", link));
            connect(cluster, skin);
            connect(models_[joint.bone], cluster);
        }
    }

    const Skeleton& skeleton_;
    BakedClip baked_;
    FbxStyle style_;
    Quat up_;
    int layer_ = 0;
    std::vector<int> models_;
};

}  // namespace

std::string fbx_matrix(const char* name, const Affine& affine) {
    return fbx_array(name, std::span(affine.data(), 16));
}

std::string fbx_vector(const char* name, const Vec3& value) {
    return fmt::format("   P: \"{}\", \"Vector3D\", \"Vector\", \"\",{},{},{}\n", name, value.x(), value.y(),
                       value.z());
}

int FbxScene::add(const char* type, const std::string& name, const char* kind, const std::string& body) {
    objects_ += fmt::format(" {}: {}, \"{}\", \"{}\" {{\n{} }}\n", type, ++last_id_, name, kind, body);
    return last_id_;
}

void FbxScene::connect(int child, int parent, const std::string& property) {
    connections_ += property.empty() ? fmt::format(" C: \"OO\",{},{}\n", child, parent)
                                     : fmt::format(" C: \"OP\",{},{}, \"{}\"\n", child, parent, property);
}

std::string FbxScene::text(const FbxStyle& style) const {
    return fmt::format(
        "; FBX 7.4.0 project file\nFBXHeaderExtension:  {{\n FBXVersion: 7400\n}}\nGlobalSettings:  {{\n "
        "Properties70:  {{\n"
        "  P: \"UpAxis\", \"int\", \"Integer\", \"\",{}\n  P: \"UnitScaleFactor\", \"double\", \"Number\", "
        "\"\",{}\n"
        "  P: \"TimeMode\", \"enum\", \"\", \"\",6\n }}\n}}\nObjects:  {{\n{}}}\nConnections:  {{\n{}}}\n",
        style.is_z_up ? 2 : 1, style.unit_m * 100, objects_, connections_);
}

std::string fbx_text(const ForeignTake& take, const FbxStyle& style) {
    return FbxTextWriter(take, style).text(style);
}

}  // namespace fitgate::testing
