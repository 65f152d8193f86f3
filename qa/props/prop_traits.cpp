#include "qa/props/prop_traits.h"

#include <sstream>

#include <fmt/format.h>

#include "qa/model/error.h"
#include "qa/model/traits.h"

namespace fitgate {
namespace {

constexpr const char* prop_traits_version = "1";
constexpr const char* axis_trait = "prop.axis";
constexpr std::string_view grip_trait_prefix = "prop.grip.";

std::string trait_text(const Vec3& vector) {
    return fmt::format("{} {} {}", vector.x(), vector.y(), vector.z());
}

bool read_vector(std::istream& text, Vec3& vector) {
    return text >> vector.x() >> vector.y() >> vector.z() && vector.cwiseAbs().maxCoeff() < 1e8F;
}

}  // namespace

void declare_prop(Declaration& declared, const PropTraits& prop) {
    declared.role = Role::rigid;
    declared.traits[placed_trait] = prop_traits_version;
    if (prop.axis)
        declared.traits[axis_trait] = (prop.upright == Upright::up ? "up " : "thumb ") + trait_text(*prop.axis);
    for (const Grip& grip : prop.grips) {
        declared.traits[std::string(grip_trait_prefix) + grip.name] =
            fmt::format("{} {} {}", to_string(grip.hand), trait_text(grip.at), trait_text(grip.along));
    }
}

PropTraits read_prop_traits(const Part& part) {
    PropTraits prop;
    for (const auto& [name, value] : part.declared.traits) {
        std::istringstream text(value);
        text.imbue(std::locale::classic());
        std::string word;
        text >> word;
        std::string_view remedy;
        if (name == placed_trait && word != prop_traits_version) {
            remedy = R"(Write "1"; a higher number needs a newer fitgate.)";
        } else if (name == axis_trait) {
            Vec3& axis = prop.axis.emplace(Vec3::Zero());
            prop.upright = word == "up" ? Upright::up : Upright::thumb;
            if ((word != "up" && word != "thumb") || !read_vector(text, axis) || axis.isZero())
                remedy = R"(Write "up" or "thumb" and a direction, such as "up 0 1 0".)";
        } else if (name.starts_with(grip_trait_prefix)) {
            Grip& grip = prop.grips.emplace_back(
                Grip{name.substr(grip_trait_prefix.size()), word == "left" ? HandSide::left : HandSide::right});
            if (word != to_string(grip.hand) || !read_vector(text, grip.at) || !read_vector(text, grip.along) ||
                grip.along.isZero())
                remedy = R"(Write the hand, a point and a direction, such as "right 0 0.1 0 0 1 0".)";
        }
        if (!remedy.empty()) {
            throw InputError(fmt::format("{}: the trait \"{}\" of \"{}\" cannot be \"{}\".\n{}", part.file, name,
                                         part.name, value, remedy));
        }
    }
    return prop;
}

std::string hold_bone_suffix(const Grip& grip) {
    return ".hold." + grip.name;
}

}  // namespace fitgate
