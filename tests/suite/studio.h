#pragma once

#include <nlohmann/json_fwd.hpp>

#include "qa/model/asset.h"
#include "tests/support/harness.h"

namespace fitgate::testing {

/// An open tube on the one bone of `Studio`'s rig. Where `swelling_m` is not 0, a patch on its front stands out by
/// that much.
Character tube_file(const std::string& name, float radius_m, float bottom_m, float top_m, float swelling_m = 0);

/// A folder with a small wardrobe and its suite: a post for a body, one of two vests, one of two coats, and a clip.
/// Everything passes until a vest is thickened.
class Studio {
public:
    Studio();

    /// The vest comes through both coats once this passes 10 mm.
    void write_wool_vest(float swelling_m) const;
    void write_model(const std::string& name, const Character& character) const;
    /// `keys` go at the top of the suite, each with its comma.
    void write_suite(const std::string& keys = "") const;

    /// `fitgate run` on the suite, with the studio's cache, and without pictures unless `more` has `--max-images`.
    Outcome run(std::vector<std::string> more = {}, const std::string& out = "reports") const;
    Outcome accept(const std::string& reason, std::vector<std::string> more = {}) const;

    nlohmann::json json(const std::string& name = "reports/results.json") const;
    std::string text(const std::string& name) const { return read_file(folder / name); }
    int cases_run() const;

    /// Every report in `out` by its path there, apart from those that differ from run to run by design.
    std::map<std::string, std::string> reports(const std::string& out) const;

    ScratchFolder folder;
};

}  // namespace fitgate::testing
