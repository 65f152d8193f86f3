#include "qa/suite/content_keys.h"

#include <algorithm>

#include "qa/io/files.h"
#include "qa/io/hash.h"
#include "qa/io/platform.h"

namespace fitgate {
namespace {

/// Values that are added as their bytes must have no padding.
class KeyText {
public:
    template <class... Values>
    void add(const Values&... values) {
        (add_one(values), ...);
    }

    std::string hash() const { return content_hash(bytes_); }

private:
    template <class Value>
    void add_one(const Value& value) {
        bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
    }
    void add_one(const std::string& text) {
        add(text.size());
        bytes_ += text;
    }
    template <class Value>
    void add_one(const std::optional<Value>& value) {
        add(value.has_value(), value.value_or(Value{}));
    }
    template <class Value>
    void add_one(const std::vector<Value>& values) {
        add(values.size());
        if constexpr (std::is_trivially_destructible_v<Value> && !std::is_same_v<Value, Joint>) {
            bytes_.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value));
        } else {
            for (const Value& value : values) add_one(value);
        }
    }
    template <class Value>
    void add_one(const Channel<Value>& channel) {
        add(channel.interpolation, channel.times_s, channel.values);
    }
    void add_one(const Track& track) {
        add(track.bone, track.translation, track.rotation, track.scale, track.compensation);
    }
    void add_one(const MorphTrack& track) { add(track.morph, track.weight, track.channel); }
    void add_one(const Joint& joint) { add(joint.bone, joint.inverse_bind); }
    void add_one(const MorphTarget& morph) {
        add(morph.name, morph.rest_weight, morph.offsets, morph.channel, morph.response);
    }
    void add_one(const Collider& collider) {
        add(collider.name, collider.bone, collider.shape, collider.head, collider.tail, collider.radius_m);
    }
    void add_one(const SpringChain& chain) { add(chain.name, chain.bones, chain.colliders, chain.centre); }
    void add_one(const Skeleton& skeleton) {
        const auto& [bones, constraints, colliders, springs] = skeleton;
        add(bones, constraints, colliders, springs);
    }
    void add_one(const Expression& expression) {
        add(expression.name, expression.is_binary, expression.overrides, expression.weights.size());
        for (const auto& [channel, weight] : expression.weights) add(channel, weight);
    }
    void add_one(const Bone& bone) {
        add(bone.name, bone.parent, bone.rest.translation, bone.rest.rotation, bone.rest.scale, bone.rest.compensation,
            bone.is_joint, bone.humanoid, bone.garment_file.empty());
    }
    void add_one(const Material& material) {
        add(material.name, material.base_colour, material.alpha_mode, material.alpha_cutoff, material.double_sided);
        if (material.base_colour_texture) add(content_hash(material.base_colour_texture->bytes));
    }
    void add_one(const Part& part) {
        // Bindings make a new member a compile error here, rather than a stale result.
        const auto& [role, layer, stand_off_m, covers, culled, allow_through, traits] = part.declared;
        const auto& [positions, normals, uvs, second_uvs, colours, source_vertices, triangles, triangle_materials,
                     source_faces, materials, morphs, joints, influence_starts, influences, dual_quaternion_shares] =
            part.mesh;
        add(part.name, part.mesh_name, part.garment, part.role, role, layer, stand_off_m, covers, culled,
            allow_through);
        add(part.kind, part.is_hidden, part.first_level, part.last_level, part.uncut_triangles, traits.size());
        for (const auto& [name, value] : traits) add(name, value);
        add(part.file_weight_sums.size());
        for (const auto& [vertex, sum] : part.file_weight_sums) add(vertex, sum);
        add(positions, normals, uvs, second_uvs, colours, source_vertices, triangles, triangle_materials, source_faces,
            materials, morphs, joints, influence_starts, influences, dual_quaternion_shares);
    }

    std::string bytes_;
};

}  // namespace

std::string content_key_of(const Character& character) {
    KeyText key;
    key.add(character.name, character.skeleton, character.parts, character.expressions);
    for (const Part& part : character.parts) {
        const auto shares_its_file = [&](const Part& other) { return other.file == part.file; };
        key.add(std::find_if(character.parts.begin(), character.parts.end(), shares_its_file) -
                character.parts.begin());
    }
    return key.hash();
}

std::string content_key_of(const Clip& clip, const Skeleton& skeleton) {
    KeyText key;
    key.add(skeleton.bones, clip.name, clip.tracks, clip.morph_tracks, clip.expression_tracks, clip.is_for_any_humanoid,
            clip.notes);
    return key.hash();
}

const std::string& program_key() {
    static const std::string key = file_hash(program_path());
    return key;
}

}  // namespace fitgate
