#pragma once

#include "qa/run/suite/field.h"
#include "qa/tailor/armor/shapes.h"

namespace fitgate::armor {

/// The member of an object, which must be there.
Field required_key(const Field& object, const std::string& key);

/// Three lengths in metres.
Vec3 read_size(const Field& field);

/// The `shapes` of one piece in a kit's table.
std::vector<PieceShape> read_shapes(const Field& shapes);

}  // namespace fitgate::armor
