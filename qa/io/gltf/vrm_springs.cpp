#include <fmt/format.h>

#include "qa/io/asset_file.h"
#include "qa/io/detail/vrm_file.h"
#include "qa/io/text.h"
#include "qa/motion/springs.h"

namespace fitgate {
namespace {

using ColliderGroups = std::vector<std::vector<std::uint32_t>>;

SpringBone read_spring_settings(const GltfJson& said, const char* stiffness_key) {
    return {.stiffness = VrmFile::number(said, stiffness_key, 1),
            .drag = VrmFile::number(said, "dragForce", SpringBone{}.drag),
            .gravity = VrmFile::number(said, "gravityPower", 0) * VrmFile::vector(said, "gravityDir", -Vec3::UnitY()),
            .radius_m = VrmFile::number(said, "hitRadius", 0)};
}

/// Those that the listed numbers stand for.
std::vector<std::uint32_t> colliders_listed(const GltfJson& numbers, const ColliderGroups& groups) {
    std::vector<std::uint32_t> colliders;
    for (const GltfJson& number : numbers) {
        if (number.get<std::size_t>() >= groups.size()) continue;
        const std::vector<std::uint32_t>& group = groups[number.get<std::size_t>()];
        colliders.insert(colliders.end(), group.begin(), group.end());
        require_within_limit(colliders.size(), most_nodes_per_file, "colliders for one spring");
    }
    return colliders;
}

SpringChain start_chain(const VrmFile& file, const GltfJson& said, const char* name_key, const ColliderGroups& groups) {
    const GltfJson& name = VrmFile::at(said, std::string("/") + name_key);
    return {name.is_string() ? printable(name.get<std::string>()) : "",
            {},
            colliders_listed(VrmFile::at(said, "/colliderGroups"), groups),
            file.bone(VrmFile::at(said, "/center"))};
}

void finish_chain(SpringChain chain, Skeleton& skeleton) {
    if (chain.bones.empty()) return;
    if (chain.name.empty()) chain.name = skeleton[chain.bones[0].bone].name;
    add_spring_chain(std::move(chain), skeleton);
}

void add_vrm_collider(Collider collider, std::vector<std::uint32_t>& group, Skeleton& skeleton) {
    if (collider.bone == no_bone) return;
    group.push_back(static_cast<std::uint32_t>(skeleton.colliders.size()));
    skeleton.colliders.push_back(std::move(collider));
}

void read_vrm_0_springs(const VrmFile& file, const GltfJson& said, Skeleton& skeleton) {
    ColliderGroups groups;
    for (const GltfJson& group : VrmFile::at(said, "/colliderGroups")) {
        groups.emplace_back();
        for (const GltfJson& sphere : VrmFile::at(group, "/colliders")) {
            // These alone are in Unity's axes.
            const Vec3 centre = VrmFile::vector(sphere, "offset", Vec3::Zero()).cwiseProduct(Vec3(1, 1, -1));
            add_vrm_collider({fmt::format("colliderGroups[{}].colliders[{}]", groups.size() - 1, groups.back().size()),
                              file.bone(VrmFile::at(group, "/node")), Collider::Shape::capsule, centre, centre,
                              VrmFile::number(sphere, "radius", 0)},
                             groups.back(), skeleton);
        }
    }
    for (const GltfJson& group : VrmFile::at(said, "/boneGroups")) {
        SpringChain chain = start_chain(file, group, "comment", groups);
        std::vector<BoneIndex> roots;
        for (const GltfJson& root : VrmFile::at(group, "/bones")) roots.push_back(file.bone(root));
        // The format's own spelling.
        chain.bones = spring_bones_from(roots, read_spring_settings(group, "stiffiness"), skeleton);
        finish_chain(std::move(chain), skeleton);
    }
}

Collider read_vrm_1_collider(const VrmFile& file, const GltfJson& said, std::size_t number) {
    const GltfJson& extended = VrmFile::at(said, "/extensions/VRMC_springBone_extended_collider/shape");
    const GltfJson& shapes = extended.is_object() ? extended : said.at("shape");
    const GltfJson& shape = shapes.at(shapes.contains("sphere")  ? "sphere"
                                      : shapes.contains("plane") ? "plane"
                                                                 : "capsule");
    Collider collider{fmt::format("colliders[{}]", number), file.bone(VrmFile::at(said, "/node"))};
    collider.head = VrmFile::vector(shape, "offset", Vec3::Zero());
    collider.tail = shapes.contains("sphere") ? collider.head : VrmFile::vector(shape, "tail", Vec3::Zero());
    collider.radius_m = VrmFile::number(shape, "radius", 0);
    if (VrmFile::at(shape, "/inside") == true) collider.shape = Collider::Shape::inside_of_capsule;
    if (shapes.contains("plane")) {
        collider.shape = Collider::Shape::plane;
        collider.tail = collider.head + VrmFile::vector(shape, "normal", Vec3::UnitZ());
    }
    return collider;
}

void read_vrm_1_springs(const VrmFile& file, const GltfJson& said, Skeleton& skeleton) {
    ColliderGroups singles;
    for (const GltfJson& collider : VrmFile::at(said, "/colliders")) {
        const std::size_t number = singles.size();
        add_vrm_collider(read_vrm_1_collider(file, collider, number), singles.emplace_back(), skeleton);
    }
    ColliderGroups groups;
    for (const GltfJson& group : VrmFile::at(said, "/colliderGroups"))
        groups.push_back(colliders_listed(VrmFile::at(group, "/colliders"), singles));

    const std::vector<Affine> world = rest_world_transforms(skeleton);
    for (const GltfJson& spring : VrmFile::at(said, "/springs")) {
        SpringChain chain = start_chain(file, spring, "name", groups);
        const GltfJson& joints = VrmFile::at(spring, "/joints");
        // The last joint is only a tail.
        for (std::size_t i = 0; i + 1 < joints.size(); ++i) {
            SpringBone bone = read_spring_settings(joints.at(i), "stiffness");
            bone.bone = file.bone(VrmFile::at(joints.at(i), "/node"));
            const BoneIndex tail = file.bone(VrmFile::at(joints.at(i + 1), "/node"));
            if (bone.bone == no_bone || tail == no_bone) throw DamagedFile("a spring names a node that does not exist");
            bone.tail = skeleton[tail].parent == bone.bone
                            ? skeleton[tail].rest.translation
                            : Vec3(world[bone.bone].inverse() * world[tail].translation());
            chain.bones.push_back(bone);
        }
        finish_chain(std::move(chain), skeleton);
    }
}

}  // namespace

void read_vrm_springs(const VrmFile& file, Skeleton& skeleton) {
    const GltfJson& version_1 = VrmFile::at(file.json, "/extensions/VRMC_springBone");
    if (!version_1.is_null()) return read_vrm_1_springs(file, version_1, skeleton);
    read_vrm_0_springs(file, VrmFile::at(file.json, "/extensions/VRM/secondaryAnimation"), skeleton);
}

}  // namespace fitgate
