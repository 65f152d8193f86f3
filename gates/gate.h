#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fitgate {

struct CodeInfo {
    std::string_view code;  ///< Permanent, as `gate.what-is-wrong`.
    std::string_view meaning;
};

struct LimitInfo {
    std::string_view name;  ///< Carries its unit.
    double default_value;
    double lowest;
    double highest;
    std::string_view meaning;
};

/// The constant description of a gate.
struct GateInfo {
    std::string_view name;
    /// Raised whenever the same input may give another result, which retires cached ones.
    int version;
    std::string_view summary;
    std::span<const CodeInfo> codes;
    std::span<const LimitInfo> limits;
    /// Whether its default lengths and areas are for a figure of the usual size, and follow that of others.
    bool scales_with_figure = false;
    /// A gate whose patches it reports too, and whose settings then hold for it unless it has its own.
    std::string_view follows = {};
};

/// Values that replace the gates' default limits. Of two settings that apply, the later wins.
struct Limits {
    struct Setting {
        std::string gate;
        std::string name;
        double value = 0;
        std::string part_glob;  ///< If not empty, it holds only for the garments that this matches.
    };
    std::vector<Setting> settings;
    float figure_size = 1;

    /// `name` must be one of the gate's limits.
    double get(const GateInfo& gate, std::string_view name, std::string_view garment = {}) const;
};

}  // namespace fitgate
