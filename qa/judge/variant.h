#pragma once

#include <string>
#include <vector>

namespace fitgate {

struct AxisValue {
    std::string axis;  ///< In the plural, as a sentence would have it: "ages".
    std::string value;
};

/// Where one subject stands among its relatives, such as one body of a character.
struct Variant {
    std::string family;
    std::vector<AxisValue> axes;
    /// Its place in the family's heat map, which several variants may share.
    std::string row;
    std::string column;
    /// How far it is from the family's ordinary member. A cause is reproduced on its least odd example.
    double oddness = 0;
    /// What names it on a command line, after its suite if it has one; none if it is not made of files.
    std::vector<std::string> arguments = {};
};

}  // namespace fitgate
