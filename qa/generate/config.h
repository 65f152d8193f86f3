#pragma once

#include <array>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "qa/model/image.h"

namespace fitgate {

namespace gen {
class GarmentFolder;
/// The user's folders of garments, on top of the built-in ones.
using Wardrobe = std::vector<std::shared_ptr<const GarmentFolder>>;
}  // namespace gen

enum class Age { child, teen, adult, elder };
enum class Figure { masculine, feminine };
enum class FacialExpression { neutral, happy, sad, angry, surprised, smug };

inline constexpr std::array all_ages{Age::child, Age::teen, Age::adult, Age::elder};
inline constexpr std::array all_figures{Figure::masculine, Figure::feminine};
inline constexpr std::array all_expressions{FacialExpression::neutral,   FacialExpression::happy,
                                            FacialExpression::sad,       FacialExpression::angry,
                                            FacialExpression::surprised, FacialExpression::smug};
/// The builds that a sweep visits, from the thinnest allowed to the heaviest.
inline constexpr std::array sweep_builds{0.7, 0.8, 0.9, 1.0, 1.1, 1.2, 1.3, 1.4};

std::string_view to_string(Age age);
std::string_view to_string(Figure figure);
std::string_view to_string(FacialExpression expression);

using KnobValue = std::variant<bool, double, std::string>;

/// A garment of the wardrobe. Knobs that are not listed keep their defaults.
struct Worn {
    std::string name;
    std::map<std::string, KnobValue, std::less<>> knobs;

    bool operator==(const Worn&) const = default;
};

/// A character, as choices only.
struct Config {
    std::string name = "character";
    Age age = Age::adult;
    Figure figure = Figure::masculine;
    double build = 1;  ///< 1 is average.
    FacialExpression expression = FacialExpression::neutral;
    std::map<std::string, Rgba, std::less<>> palette;  ///< By zone; the other zones keep their defaults.
    std::map<std::string, Worn, std::less<>> wear;     ///< By slot.
    gen::Wardrobe wardrobe = {};

    bool operator==(const Config&) const = default;
};

}  // namespace fitgate
