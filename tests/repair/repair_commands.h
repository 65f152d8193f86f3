#pragma once

#include <nlohmann/json.hpp>

#include "qa/io/glb_writer.h"
#include "tests/support/harness.h"
#include "tests/support/limbs.h"

namespace fitgate::testing {

class RepairCommands : public ::testing::Test {
protected:
    std::string save(const std::string& name, const Character& character, const std::vector<Clip>& clips = {}) const {
        return folder.write(name, encode_glb(character, clips));
    }
    std::string save(const std::string& name, const Part& part) const { return save(name, limb_character({part})); }

    Outcome run(const std::string& command, std::vector<std::string> words) const {
        words.insert(words.begin(), {command, "--out", folder / "out"});
        return run_fitgate(words);
    }
    Outcome fix(std::vector<std::string> words) const {
        words.insert(words.end(), {"--no-images", "--gates", "poke"});
        return run("fix", words);
    }
    int check(std::vector<std::string> words) const {
        words.insert(words.begin(), {"check", "--no-images", "--out", folder / "check"});
        return run_fitgate(words).exit_code;
    }

    std::string written(const std::string& name) const { return folder / ("out/" + name); }
    nlohmann::json report() const { return nlohmann::json::parse(read_file(written("fix.json"))); }

    ScratchFolder folder;
    std::string lumpy = save("lumpy.glb", arm_part(with_lump(arm_radius_m, 0.02F)));
    std::string sleeve = save("sleeve.glb", sleeve_part());
    std::string bend = save("bend.glb", limb_character({}), {elbow_bend(30)});
};

}  // namespace fitgate::testing
