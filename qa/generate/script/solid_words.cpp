#include "qa/generate/script/detail/script.h"
#include "qa/generate/wardrobe/hat.h"

namespace fitgate::gen {
namespace {

constexpr std::size_t longest_list = 64;

int anchor_on(const Call& call) {
    constexpr std::size_t faces_searched = 100;
    call.script.spend(faces_searched, 0);
    const Station station = call[1].as<Station>();
    return call.script.give(call.script.fitter().on(station, call[2].number(-180, 180)));
}

int anchor_at_centre(const Call& call) {
    return call.script.give(call.script.fitter().centre(call[1].as<Station>()));
}

int anchor_on_back(const Call& call) {
    return call.script.give(call.script.fitter().on_back());
}

int anchor_upright(const Call& call) {
    Anchor at = call[1].as<Anchor>();
    at.axes.setIdentity();
    return call.script.give(at);
}

int anchor_moving_with(const Call& call) {
    Anchor at = call[1].as<Anchor>();
    at.origin.weights = call[2].as<Anchor>().origin.weights;
    return call.script.give(at);
}

/// The three arguments after an anchor.
Vec3 offset_given(const Call& call) {
    call[1].as<Anchor>();
    Vec3 offset;
    for (int axis = 0; axis < 3; ++axis) offset[axis] = static_cast<float>(call[2 + axis].number());
    return offset;
}

int place_point(const Call& call) {
    const Vec3 offset = offset_given(call);
    return call.script.give(call[1].as<Anchor>().at(offset.x(), offset.y(), offset.z()));
}

int place_knot(const Call& call) {
    const Vec3 offset = offset_given(call);
    return call.script.give(call[1].as<Anchor>().knot(offset.x(), offset.y(), offset.z(), call[5].number(0)));
}

int make_strand(const Call& call) {
    std::vector<Knot> knots;
    for (const ScriptValue& knot : call[1].list(2, longest_list)) knots.push_back(knot.as<Knot>());
    const Zone zone = call[2].zone();
    const int sides = call[3].is_given() ? call[3].whole_number(3, Face::most_corners) : 6;
    add_strand(call.script.fitter().solids(), knots, zone, sides, call[4].is_given() ? call[4].number(0.01) : 1);
    return 0;
}

int make_ball(const Call& call) {
    const Vec3 offset = offset_given(call);
    const auto radius = static_cast<float>(call[5].number(0.001));
    add_ball(call.script.fitter().solids(), call[1].as<Anchor>(), offset, radius, call[6].zone());
    return 0;
}

int make_buttons(const Call& call) {
    const Station lowest = call[1].as<Station>();
    const Station highest = call[2].as<Station>();
    const int count = call[3].whole_number(1, longest_list);
    const auto turn_deg = static_cast<float>(call[4].number(-180, 180));
    add_buttons(call.script.fitter(), lowest, highest, count, turn_deg, call[5].zone());
    return 0;
}

int make_loft(const Call& call) {
    std::vector<Course> courses;
    for (const ScriptValue& ring : call[1].list(2, longest_list)) {
        ring.require_keys({"zone"});
        Course course{{}, (ring["zone"].is_given() ? ring["zone"] : call[2]).zone()};
        for (const ScriptValue& point : ring.list(1, longest_list)) course.ring.push_back(point.as<Point>());
        courses.push_back(std::move(course));
    }
    add_loft(call.script.fitter().solids(), courses);
    return 0;
}

int make_hat(const Call& call) {
    std::vector<Turn> turns;
    for (const ScriptValue& said : call[1].list(2, longest_list)) {
        said.require_keys({"zone", "lean", "wave"});
        const std::vector<ScriptValue> size = said.list(2, 2);
        Turn turn{static_cast<float>(size[0].number(0)), static_cast<float>(size[1].number())};
        if (said["zone"].is_given()) turn.zone = said["zone"].zone();
        turn.lean = static_cast<float>(said["lean"].number_or(0));
        if (said["wave"].is_given()) {
            turn.wave = [&call, function = said["wave"].kept_function()](float turn_deg) {
                return call.script.evaluate(function, turn_deg);
            };
        }
        turns.push_back(std::move(turn));
    }
    return call.script.give(add_hat(call.script.fitter(), turns));
}

}  // namespace

std::span<const Word> solid_words() {
    static constexpr std::array<Word, 12> words{{
        {"on", 2, anchor_on},
        {"centre", 1, anchor_at_centre},
        {"on_back", 0, anchor_on_back},
        {"upright", 1, anchor_upright},
        {"moving_with", 2, anchor_moving_with},
        {"point", 4, place_point},
        {"knot", 5, place_knot},
        {"strand", 4, make_strand},
        {"ball", 6, make_ball},
        {"buttons", 5, make_buttons},
        {"loft", 2, make_loft},
        {"hat", 1, make_hat},
    }};
    return words;
}

}  // namespace fitgate::gen
