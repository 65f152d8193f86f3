#include "qa/io/spring_file.h"

#include <fmt/format.h>

#include "qa/io/text.h"
#include "qa/model/names.h"
#include "qa/motion/springs.h"

namespace fitgate {
namespace {

constexpr int spring_schema = 1;

class SpringFileReader {
public:
    SpringFileReader(Skeleton& skeleton, std::vector<std::string>* notes)
        : skeleton_(skeleton), notes_(notes), world_(rest_world_transforms(skeleton)) {}

    void add_collider(const std::string& name, const JsonValue& said) {
        said.require_keys({"bone", "offset_m", "tail_m", "radius_m"});
        Collider collider{printable(name), bone_named(said["bone"])};
        if (said["offset_m"].is_given()) collider.head = said["offset_m"].vector();
        collider.tail = said["tail_m"].is_given() ? said["tail_m"].vector() : collider.head;
        collider.radius_m = static_cast<float>(said["radius_m"].number(0, 10));
        collider_names_.push_back(name);
        collider_numbers_.emplace_back();
        if (collider.bone == no_bone) return;
        // An FBX's bones often count in centimetres.
        for (Vec3* end : {&collider.head, &collider.tail}) *end /= mean_scale(world_[collider.bone]);
        collider_numbers_.back() = static_cast<std::uint32_t>(skeleton_.colliders.size());
        skeleton_.colliders.push_back(std::move(collider));
    }

    void add_chain(const std::string& name, const JsonValue& said) {
        said.require_keys(
            {"roots", "stiffness", "drag", "gravity", "gravity_direction", "radius_m", "colliders", "center"});
        const auto number = [&](const char* key, float fallback, double highest) {
            return said[key].is_given() ? static_cast<float>(said[key].number(0, highest)) : fallback;
        };
        const Vec3 down =
            said["gravity_direction"].is_given() ? said["gravity_direction"].vector().normalized() : Vec3(0, -1, 0);
        SpringBone settings;
        settings.stiffness = number("stiffness", settings.stiffness, 1000);
        settings.drag = number("drag", settings.drag, 1);
        settings.gravity = number("gravity", 0, 1000) * down;
        settings.radius_m = number("radius_m", 0, 10);

        SpringChain chain{printable(name), spring_bones_from(roots_named(said["roots"]), settings, skeleton_)};
        if (said["center"].is_given()) chain.centre = bone_named(said["center"]);
        for (const JsonValue& collider : said["colliders"].items()) {
            if (const std::optional<std::uint32_t> found = collider_numbers_[collider.choice(collider_names_)])
                chain.colliders.push_back(*found);
        }
        add_spring_chain(std::move(chain), skeleton_);
    }

private:
    void lacks(const JsonValue& name) const {
        if (notes_ != nullptr)
            return notes_->push_back(
                fmt::format("The springs name \"{}\", and this character has no such bone.", printable(name.text())));
        name.refuse(fmt::format("there is no bone \"{}\" (nearest: \"{}\")", name.text(),
                                nearest_name(name.text(), joint_names(skeleton_))),
                    "Run fitgate inspect on the character for the list");
    }

    BoneIndex bone_named(const JsonValue& name) const {
        const BoneIndex bone = find_bone(skeleton_, name.text());
        if (bone == no_bone) lacks(name);
        return bone;
    }

    std::vector<BoneIndex> roots_named(const JsonValue& globs) const {
        globs.require(!globs.items().empty(), "the first bone of each strand, by name or glob");
        std::vector<BoneIndex> roots;
        for (const JsonValue& glob : globs.items()) {
            const std::size_t before = roots.size();
            for (BoneIndex bone = 0; bone < skeleton_.size(); ++bone) {
                const std::string& name = skeleton_[bone].name;
                if (skeleton_[bone].is_joint &&
                    (glob_matches(glob.text(), name) || glob_matches(glob.text(), bare_bone_name(name))))
                    roots.push_back(bone);
            }
            if (roots.size() == before) lacks(glob);
        }
        return roots;
    }

    Skeleton& skeleton_;
    std::vector<std::string>* notes_;
    std::vector<Affine> world_;
    std::vector<std::string> collider_names_;
    std::vector<std::optional<std::uint32_t>> collider_numbers_;
};

}  // namespace

void declare_springs(const JsonValue& said, Skeleton& skeleton, std::vector<std::string>* notes) {
    said.require_version(spring_schema);
    said.require_keys({"schema", "colliders", "chains"});
    said["chains"].require_given();
    SpringFileReader reader(skeleton, notes);
    for (const auto& [name, collider] : said["colliders"].members()) reader.add_collider(name, collider);
    for (const auto& [name, chain] : said["chains"].members()) reader.add_chain(name, chain);
}

Path spring_sidecar_of(const Path& asset) {
    return Path(asset).replace_extension(".springs.json");
}

void read_spring_sidecar(const Path& asset, Skeleton& skeleton) {
    std::error_code error;
    if (std::filesystem::exists(spring_sidecar_of(asset), error))
        declare_springs(JsonValue(spring_sidecar_of(asset), spring_manual), skeleton, nullptr);
}

}  // namespace fitgate
