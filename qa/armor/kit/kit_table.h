#pragma once

#include "qa/armor/draft/shapes.h"
#include "qa/io/json_value.h"

namespace fitgate::armor {

/// The member of an object, which must be there.
JsonValue required_key(const JsonValue& object, const std::string& key);

/// Three lengths in metres.
Vec3 read_size(const JsonValue& field);

/// The `shapes` of one piece in a kit's table.
std::vector<PieceShape> read_shapes(const JsonValue& shapes);

}  // namespace fitgate::armor
