#pragma once

#include "qa/outfit/outfit.h"

namespace fitgate {

/// What an engine draws of an outfit. Only `dress` makes one, and only this is examined, so no command skips a step.
class Dressed {
public:
    struct Level {
        int number = 0;
        Character character;
    };

    /// At its finest level of detail.
    const Character& character() const { return levels_[0].character; }
    /// Finest first.
    std::span<const Level> levels() const { return levels_; }
    /// The parts of every level, each once.
    std::vector<const Part*> parts() const;
    const std::vector<std::string>& notes() const { return notes_; }

private:
    friend Dressed dress(Outfit outfit);
    Dressed() = default;

    std::vector<Level> levels_;
    std::vector<std::string> notes_;
};

/// Gives a kind to each part that lacks one, cuts along alpha masks and separates the levels of detail. The meshes are
/// then no longer their files'. Throws `InputError` for wrong units.
Dressed dress(Outfit outfit);

}  // namespace fitgate
