#pragma once

#include <functional>

#include "qa/model/asset.h"
#include "qa/model/finding.h"
#include "tests/support/harness.h"

namespace fitgate::testing {

/// A sound part of the example on disk: the bodies average_m and child, shirt_tee, pants_leggings, gloves_thin and
/// uniform_crew, a head, a hair, a hat, and the outfit "casual".
class SmallCatalogue {
public:
    SmallCatalogue();

    std::string root() const { return folder_ / "characters"; }
    std::string operator/(const std::string& file) const { return root() + "/" + file; }
    /// Beside the catalogue.
    std::string scratch(const std::string& name) const { return folder_ / name; }

    void write(const std::string& file, std::string_view bytes) const;
    void remove(const std::string& file) const;
    void copy(const std::string& from, const std::string& to) const;
    /// The text must be in the file.
    void replace(const std::string& file, const std::string& text, const std::string& with) const;
    void edit(const std::string& model, const std::function<void(Asset&)>& change) const;
    /// Changes a GLB's JSON.
    void replace_in_table(const std::string& model, const std::string& text, const std::string& with) const;

    /// What the gate `catalogue` finds.
    std::vector<Finding> audit() const;
    /// `fitgate catalogue`, without cache or pictures.
    Outcome check(std::vector<std::string> flags) const;
    std::string report(const std::string& file) const { return read_file(scratch("out/" + file)); }

private:
    ScratchFolder folder_;
};

}  // namespace fitgate::testing
