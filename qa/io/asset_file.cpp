#include "qa/io/asset_file.h"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "qa/io/crash_blame.h"
#include "qa/io/detail/readers.h"
#include "qa/io/hash.h"
#include "qa/io/isolated_reading.h"
#include "qa/io/spring_file.h"
#include "qa/io/text.h"
#include "qa/model/names.h"

namespace fitgate {
namespace {

// Far beyond any real coordinate in any unit, and low enough that products of a few stay finite.
constexpr float largest_number = 1e8F;

bool is_sound(float value) {
    return std::abs(value) < largest_number;
}
template <class Derived>
bool is_sound(const Eigen::MatrixBase<Derived>& value) {
    return (value.array().abs() < largest_number).all();
}
bool is_sound(const Quat& value) {
    return is_sound(value.coeffs());
}

template <class Value>
void require_sound(const std::vector<Value>& values, std::string_view owner, std::string_view item) {
    const auto bad = std::find_if(values.begin(), values.end(), [](const Value& value) { return !is_sound(value); });
    if (bad == values.end()) return;
    throw DamagedFile(
        fmt::format("{} {} of \"{}\" is NaN, infinite or absurdly large", item, bad - values.begin(), owner));
}

template <class Value>
void validate_channel(const Channel<Value>& channel, const std::string& owner) {
    require_sound(channel.times_s, owner, "key time");
    require_sound(channel.values, owner, "key");
    if (!std::is_sorted(channel.times_s.begin(), channel.times_s.end())) {
        throw DamagedFile(fmt::format("the key times of \"{}\" run backwards", owner));
    }
    if (channel.values.size() != channel.times_s.size() * (channel.interpolation == Interpolation::cubic ? 3 : 1)) {
        throw DamagedFile(
            fmt::format("\"{}\" has {} key times but {} values", owner, channel.times_s.size(), channel.values.size()));
    }
}

void validate_part(const Part& part) {
    const Mesh& mesh = part.mesh;
    require_sound(mesh.positions, part.name, "vertex");
    for (const MorphTarget& morph : mesh.morphs) {
        require_sound(morph.offsets, part.name + "/" + morph.name, "offset");
        require_sound(std::vector{morph.rest_weight}, part.name + "/" + morph.name, "weight");
    }
    for (const Joint& joint : mesh.joints) {
        if (!is_sound(joint.inverse_bind.matrix())) {
            throw DamagedFile(fmt::format("an inverse bind matrix of \"{}\" holds NaN or infinity", part.name));
        }
    }
}

void validate(const Asset& asset) {
    const Skeleton& skeleton = asset.character.skeleton;
    for (const Bone& bone : skeleton.bones) {
        if (!is_sound(bone.rest.translation) || !is_sound(bone.rest.rotation) || !is_sound(bone.rest.scale) ||
            !is_sound(bone.rest.compensation)) {
            throw DamagedFile(fmt::format("the transform of node \"{}\" holds NaN or infinity", bone.name));
        }
    }
    for (const Part& part : asset.character.parts) validate_part(part);
    for (const Clip& clip : asset.clips) {
        for (const Track& track : clip.tracks) {
            const std::string owner = clip.name + "/" + skeleton[track.bone].name;
            validate_channel(track.translation, owner);
            validate_channel(track.rotation, owner);
            validate_channel(track.scale, owner);
            validate_channel(track.compensation, owner);
        }
        for (const MorphTrack& track : clip.morph_tracks) validate_channel(track.weight, clip.name + "/" + track.morph);
        for (const MorphTrack& track : clip.expression_tracks)
            validate_channel(track.weight, clip.name + "/" + track.morph);
    }
}

/// A clip file without a skin does not say which nodes are joints, so all of them count.
void assume_joints_where_nothing_is_skinned(Character& character) {
    std::vector<Bone>& bones = character.skeleton.bones;
    if (!character.parts.empty() ||
        std::any_of(bones.begin(), bones.end(), [](const Bone& bone) { return bone.is_joint; }))
        return;
    for (Bone& bone : bones) bone.is_joint = true;
}

bool is_gltf(const std::string& extension) {
    return extension == ".gltf" || extension == ".glb" || extension == ".vrm" || extension == ".vrma";
}

Asset parse_asset(const Path& path, const std::string& bytes) {
    const std::string extension = to_lower(path.extension().string());
    return read_or_refuse(path, [&] {
        const BlameForCrash blame(path);
        Asset asset;
        if (is_gltf(extension)) {
            asset = read_gltf(path, bytes);
        } else if (extension == ".obj") {
            asset = read_obj(path);
        } else if (extension == ".fbx") {
            asset = read_fbx(path, bytes);
        } else if (extension == ".bvh" || extension == ".dae") {
            asset = read_with_assimp(path, bytes, extension);
        } else {
            throw InputError(
                fmt::format("{}: fitgate does not read \"{}\" files.\nExport it as .glb, .gltf, .vrm, .vrma, .fbx, "
                            ".dae, .obj or .bvh.",
                            path.string(), extension));
        }
        validate(asset);
        asset.file = path.string();
        asset.character.name = printable(path.stem().string());
        for (Part& part : asset.character.parts) part.file = asset.file;
        assume_joints_where_nothing_is_skinned(asset.character);
        read_spring_sidecar(path, asset.character.skeleton);
        for (std::string& warning : asset.warnings) warning.insert(0, printable(path.filename().string()) + ": ");
        return asset;
    });
}

}  // namespace

Asset read_asset(const Path& path) {
    const std::string bytes = read_file(path);
    try {
        return parse_asset(path, bytes);
    } catch (const IsolationNeeded&) {
        return read_in_isolation(path, caps_for_reading(bytes.size()));
    }
}

std::string stored_key_of(const Path& path) {
    const std::string bytes = read_file(path);
    std::vector<Path> companions;
    if (is_gltf(to_lower(path.extension().string())))
        companions = read_or_refuse(path, [&] { return files_of_gltf(path, bytes); });
    companions.push_back(spring_sidecar_of(path));
    std::string keys = content_hash(bytes);
    for (const Path& file : std::set(companions.begin(), companions.end())) keys += file_hash(file);
    return content_hash(keys);
}

}  // namespace fitgate
