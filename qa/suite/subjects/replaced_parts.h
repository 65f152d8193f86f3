#pragma once

#include "qa/model/asset.h"

namespace fitgate {

/// Removes what the glob matches by node, mesh or material name, and returns the names of what went. A node's exact
/// name means that node alone, since a material that the whole body shares may have the same.
std::vector<std::string> remove_replaced_parts(Asset& asset, const std::string& glob);

/// A file of an outfit, and the globs of what it takes the place of in the others.
struct Replacement {
    std::size_t file;
    std::vector<std::string> globs;
};

/// Returns a note on each replacement made. A file that loses every part leaves the outfit, but for the first, the
/// body: that is an `InputError`.
std::vector<std::string> leave_out_replaced(std::vector<Asset>& assets, std::span<const Replacement> replacements);

}  // namespace fitgate
