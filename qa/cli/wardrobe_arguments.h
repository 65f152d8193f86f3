#pragma once

#include "qa/cli/command.h"
#include "qa/run/check.h"

namespace fitgate {

/// The arguments that say which files make a character and which clips it plays.
class WardrobeArguments {
public:
    void declare(Arguments& arguments);
    void declare_frame_rate(Arguments& arguments);

    /// Throws `InputError` for a frame rate that makes no sense.
    Wardrobe wardrobe() const;

    /// The flags that were given, but for `--clips`.
    std::vector<std::string> flags() const;

private:
    Wardrobe wardrobe_;
    std::vector<std::string> roles_;
    std::string layers_;
    std::string fps_ = "30";
    bool keep_proportions_ = false;
};

}  // namespace fitgate
