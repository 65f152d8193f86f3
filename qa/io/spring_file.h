#pragma once

#include "qa/io/json_value.h"
#include "qa/model/skeleton.h"

namespace fitgate {

inline constexpr const char* spring_manual = "docs/posing.md";

/// Adds the chains and colliders that a person declared. A chain whose bones the skeleton lacks is refused or, if there
/// are `notes`, left out with one.
void declare_springs(const JsonValue& said, Skeleton& skeleton, std::vector<std::string>* notes);

/// `hero.springs.json` for `hero.glb`.
Path spring_sidecar_of(const Path& asset);

/// Does nothing if the asset has none.
void read_spring_sidecar(const Path& asset, Skeleton& skeleton);

}  // namespace fitgate
