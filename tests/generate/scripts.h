#pragma once

#include "qa/generate/generator.h"
#include "qa/generate/wardrobe/wardrobe.h"
#include "qa/model/error.h"
#include "tests/generate/cast.h"
#include "tests/support/harness.h"

namespace fitgate::testing {

/// A vest whose `make` is `body`, which starts on line 3.
inline std::string vest_script(const std::string& body, const std::string& keys = "") {
    return "vocabulary(1)\ngarment { slot = 'vest', " + keys + " make = function(knobs)\n" + body + "\nend }\n";
}

inline const std::string plain_vest = "sew(cut({ 'trunk' }, between(hip, chest), 'vest'))";

/// Throws `InputError` for a mistake in the script, which is called mine.lua.
inline Character wearing_script(const std::string& source, Config config = {}) {
    const ScratchFolder folder;
    folder.write("garments/mine.lua", source);
    config.wardrobe = gen::wardrobe_of(std::array{folder / "garments"});
    config.wear["vest"] = {"mine"};
    return build_character(config);
}

/// Empty if the script builds.
inline std::string mistake_in(const std::string& source) {
    try {
        wearing_script(source);
    } catch (const InputError& error) {
        return error.what();
    }
    return "";
}

}  // namespace fitgate::testing
