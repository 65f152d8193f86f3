#pragma once

#include "qa/command/command.h"
#include "qa/exam/check.h"

namespace fitgate {

/// The arguments that say which files make a character and which clips it plays.
class OutfitArguments {
public:
    void declare(Arguments& arguments);
    void declare_frame_rate(Arguments& arguments);

    /// Throws `InputError` for a frame rate that makes no sense.
    OutfitFiles outfit_files() const;

    /// The flags that were given, but for `--clips`.
    std::vector<std::string> flags() const;
    /// All that was given.
    std::vector<std::string> words() const;

private:
    OutfitFiles outfit_files_;
    std::vector<std::string> roles_;
    std::vector<std::string> rigs_;
    std::string layers_;
    std::string fps_ = "30";
    bool keep_proportions_ = false;
    bool no_springs_ = false;
};

}  // namespace fitgate
