#include "qa/armor/kit/kit_table.h"

#include "qa/armor/draft/palette.h"

namespace fitgate::armor {
namespace {

constexpr std::size_t longest_shape_list = 32;

std::vector<JsonValue> short_list(const JsonValue& field, std::size_t fewest) {
    std::vector<JsonValue> items = field.items();
    if (items.size() < fewest || items.size() > longest_shape_list) {
        field.refuse("the list has " + std::to_string(items.size()) + " entries",
                     "Give from " + std::to_string(fewest) + " to " + std::to_string(longest_shape_list));
    }
    return items;
}

float number_or(const JsonValue& field, float fallback, double lowest, double highest) {
    return field.is_given() ? static_cast<float>(field.number(lowest, highest)) : fallback;
}

/// What a row leaves out, it keeps from the one before.
Ring read_ring(const JsonValue& row, Ring ring) {
    std::vector<JsonValue> cells = row.items();
    if (!cells.empty() && cells.back().is_text()) {
        ring.swatch = cells.back().choice(swatch_names());
        cells.pop_back();
    }
    if (cells.size() < 2 || cells.size() > 4)
        row.refuse("this is not a ring", "Write [along, radius], and if need be a half arc, a tilt and a swatch");
    ring.along = static_cast<float>(cells[0].number(-3, 4));
    ring.radius = static_cast<float>(cells[1].number(0, 10));
    if (cells.size() > 2) ring.half_arc_deg = static_cast<float>(cells[2].number(0, 180));
    if (cells.size() > 3) ring.tilt = static_cast<float>(cells[3].number(-2, 2));
    return ring;
}

Rings read_rings(const JsonValue& shape) {
    shape.require_keys({"rings", "sides", "keel", "turns"});
    Rings wall;
    for (const JsonValue& row : short_list(shape["rings"], 2))
        wall.rings.push_back(read_ring(row, wall.rings.empty() ? Ring{} : wall.rings.back()));
    if (shape["sides"].is_given()) wall.sides = shape["sides"].whole_number(1, 64);
    wall.keel = number_or(shape["keel"], 0, 0, 2);
    return wall;
}

Solid read_solid(const JsonValue& shape, bool is_dome) {
    const char* kind = is_dome ? "dome" : "box";
    std::vector<std::string> keys{kind, "size_m", "swatch", "taper", "lean_m", "turns"};
    if (is_dome) keys.insert(keys.end(), {"sides", "steps"});
    shape.require_keys(keys);
    const std::vector<JsonValue> place = shape[kind].items();
    if (place.size() != 2) shape[kind].refuse("this is not a place", "Write [along, radius]");
    Solid solid{static_cast<float>(place[0].number(-3, 4)), static_cast<float>(place[1].number(0, 10)),
                read_size(required_key(shape, "size_m")), is_dome};
    if (is_dome) {
        solid.sides = shape["sides"].is_given() ? shape["sides"].whole_number(3, 64) : 6;
        solid.steps = shape["steps"].is_given() ? shape["steps"].whole_number(1, 16) : 2;
    }
    solid.taper = number_or(shape["taper"], 1, 0, 1);
    solid.lean_m = number_or(shape["lean_m"], 0, -2, 2);
    if (shape["swatch"].is_given()) solid.swatch = shape["swatch"].choice(swatch_names());
    return solid;
}

}  // namespace

JsonValue required_key(const JsonValue& object, const std::string& key) {
    JsonValue member = object[key];
    member.require_given();
    return member;
}

Vec3 read_size(const JsonValue& field) {
    const std::vector<JsonValue> lengths = field.items();
    if (lengths.size() != 3) field.refuse("this is not a size", "Write three lengths in metres: [x, y, z]");
    Vec3 size_m;
    for (int axis = 0; axis < 3; ++axis) size_m[axis] = static_cast<float>(lengths[axis].number(0.001, 5));
    return size_m;
}

std::vector<PieceShape> read_shapes(const JsonValue& shapes) {
    std::vector<PieceShape> read;
    for (const JsonValue& shape : short_list(shapes, 1)) {
        PieceShape& next = read.emplace_back();
        if (shape["box"].is_given() || shape["dome"].is_given()) {
            next.form = read_solid(shape, shape["dome"].is_given());
        } else {
            next.form = read_rings(shape);
        }
        if (!shape["turns"].is_given()) continue;
        next.turns_deg.clear();
        for (const JsonValue& turn : short_list(shape["turns"], 1))
            next.turns_deg.push_back(static_cast<float>(turn.number(-360, 360)));
    }
    return read;
}

}  // namespace fitgate::armor
