#pragma once

// An asset as bytes, between two programs of one build. With a field missing, a structured binding does not compile.

#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/memory.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>

#include "qa/model/asset.h"

namespace cereal {

template <int Rows, int Columns>
void serialize(auto& archive, Eigen::Matrix<float, Rows, Columns>& matrix) {
    archive(binary_data(matrix.data(), sizeof(float) * Rows * Columns));
}

void serialize(auto& archive, fitgate::Quat& rotation) {
    archive(rotation.coeffs());
}

void serialize(auto& archive, fitgate::Affine& transform) {
    archive(transform.matrix());
}

}  // namespace cereal

namespace fitgate {

void serialize(auto& archive, Transform& whole) {
    auto& [translation, rotation, scale, compensation] = whole;
    archive(translation, rotation, scale, compensation);
}

void serialize(auto& archive, Bone& whole) {
    auto& [name, parent, rest, is_joint, humanoid, garment_file] = whole;
    archive(name, parent, rest, is_joint, humanoid, garment_file);
}

void serialize(auto& archive, Constraint& whole) {
    auto& [type, bone, source, axis, weight] = whole;
    archive(type, bone, source, axis, weight);
}

void serialize(auto& archive, Collider& whole) {
    auto& [name, bone, shape, head, tail, radius_m] = whole;
    archive(name, bone, shape, head, tail, radius_m);
}

void serialize(auto& archive, SpringBone& whole) {
    auto& [bone, tail, stiffness, drag, gravity, radius_m] = whole;
    archive(bone, tail, stiffness, drag, gravity, radius_m);
}

void serialize(auto& archive, SpringChain& whole) {
    auto& [name, bones, colliders, centre] = whole;
    archive(name, bones, colliders, centre);
}

void serialize(auto& archive, Skeleton& whole) {
    auto& [bones, constraints, colliders, springs] = whole;
    archive(bones, constraints, colliders, springs);
}

void serialize(auto& archive, Texture& whole) {
    auto& [name, mime_type, bytes] = whole;
    archive(name, mime_type, bytes);
}

void serialize(auto& archive, Material& whole) {
    auto& [name, colour, texture, alpha_mode, cutoff, metallic, roughness, double_sided, metal_texture, glow_texture,
           glow, has_swatches] = whole;
    archive(name, colour, texture, alpha_mode, cutoff, metallic, roughness, double_sided, metal_texture, glow_texture,
            glow, has_swatches);
}

void serialize(auto& archive, MorphTarget& whole) {
    auto& [name, rest_weight, offsets, channel, response] = whole;
    archive(name, rest_weight, offsets, channel, response);
}

void serialize(auto& archive, Influence& whole) {
    auto& [joint, weight] = whole;
    archive(joint, weight);
}

void serialize(auto& archive, Joint& whole) {
    auto& [bone, inverse_bind] = whole;
    archive(bone, inverse_bind);
}

void serialize(auto& archive, Mesh& whole) {
    auto& [positions, normals, uvs, second_uvs, colours, source_vertices, triangles, triangle_materials, source_faces,
           materials, morphs, joints, starts, influences, shares] = whole;
    archive(positions, normals, uvs, second_uvs, colours, source_vertices, triangles, triangle_materials, source_faces,
            materials, morphs, joints, starts, influences, shares);
}

void serialize(auto& archive, Declaration& whole) {
    auto& [role, layer, stand_off_m, covers, culled, allow_through, traits] = whole;
    archive(role, layer, stand_off_m, covers, culled, allow_through, traits);
}

void serialize(auto& archive, Part& whole) {
    auto& [name, mesh_name, file, role, declared, mesh, kind, is_hidden, first_level, last_level, uncut_triangles,
           weight_sums, garment] = whole;
    archive(name, mesh_name, file, role, declared, mesh, kind, is_hidden, first_level, last_level, uncut_triangles,
            weight_sums, garment);
}

void serialize(auto& archive, Expression& whole) {
    auto& [name, weights, is_binary, overrides] = whole;
    archive(name, weights, is_binary, overrides);
}

void serialize(auto& archive, Character& whole) {
    auto& [name, skeleton, parts, expressions] = whole;
    archive(name, skeleton, parts, expressions);
}

template <class Value>
void serialize(auto& archive, Channel<Value>& whole) {
    auto& [interpolation, times_s, values] = whole;
    archive(interpolation, times_s, values);
}

void serialize(auto& archive, Track& whole) {
    auto& [bone, translation, rotation, scale, compensation] = whole;
    archive(bone, translation, rotation, scale, compensation);
}

void serialize(auto& archive, MorphTrack& whole) {
    auto& [morph, weight, channel] = whole;
    archive(morph, weight, channel);
}

void serialize(auto& archive, Clip& whole) {
    auto& [name, tracks, morph_tracks, expression_tracks, is_for_any_humanoid, frames_per_s, notes, refusal] = whole;
    archive(name, tracks, morph_tracks, expression_tracks, is_for_any_humanoid, frames_per_s, notes, refusal);
}

void serialize(auto& archive, Asset& whole) {
    auto& [file, character, clips, textures, warnings] = whole;
    archive(file, character, clips, textures, warnings);
}

}  // namespace fitgate
