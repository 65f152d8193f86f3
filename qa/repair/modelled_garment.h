#pragma once

#include "qa/io/files.h"
#include "qa/motion/humanoid/rig_family.h"
#include "qa/repair/mend/workpiece.h"

namespace fitgate {

/// A garment's file and the body that it was made for, of any humanoid rig, ready to be fitted to other bodies.
class ModelledGarment {
public:
    /// `made_for` is a file or a folder of segments, or the garment's own file if that holds both. `name` is what
    /// reports call it. Throws `InputError`.
    ModelledGarment(std::string name, const Path& garment, const Path& made_for, std::span<const RigFamily> families);

    const std::string& name() const { return name_; }
    /// Changes whenever a fit might, in one build of fitgate.
    const std::string& key() const { return key_; }
    /// What of the file is left behind.
    const std::vector<std::string>& notes() const { return notes_; }

    /// Its parts, on the skeleton of a wearer with the canonical bone names, and in `layer` among what that wears
    /// already. May be called from many threads.
    std::vector<Part> fitted_to(const Character& wearer, int layer) const;

private:
    std::string name_;
    std::vector<std::string> notes_;
    repair::Workpiece reference_;
    std::string key_;
};

}  // namespace fitgate
