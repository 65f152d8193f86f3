#include "qa/generate/config.h"

namespace fitgate {

std::string_view to_string(Age age) {
    constexpr std::array names{"child", "teen", "adult", "elder"};
    return names.at(static_cast<std::size_t>(age));
}

std::string_view to_string(Figure figure) {
    return figure == Figure::masculine ? "masculine" : "feminine";
}

std::string_view to_string(FacialExpression expression) {
    constexpr std::array names{"neutral", "happy", "sad", "angry", "surprised", "smug"};
    return names.at(static_cast<std::size_t>(expression));
}

}  // namespace fitgate
