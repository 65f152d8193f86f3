#include "qa/generate/script/detail/script.h"
#include "qa/generate/wardrobe/hat.h"

namespace fitgate::gen {
namespace {

constexpr std::size_t longest_list = 64;

int give_anchor(const Call& call, std::function<Anchor(Sewing&)> place) {
    const AnchorNumber anchor{call.script.trial().anchors.size()};
    call.script.record([find = std::move(place)](Sewing& sewing) { sewing.anchors.push_back(find(sewing)); });
    return call.script.give(anchor);
}

int anchor_on(const Call& call) {
    const Station station = call[1].as<Station>();
    const auto turn_deg = static_cast<float>(call[2].number(-180, 180));
    return give_anchor(call, [=](Sewing& sewing) { return sewing.fit.on(station, turn_deg); });
}

int anchor_at_centre(const Call& call) {
    return give_anchor(call, [station = call[1].as<Station>()](Sewing& sewing) { return sewing.fit.centre(station); });
}

int anchor_on_back(const Call& call) {
    return give_anchor(call, [](Sewing& sewing) { return sewing.fit.on_back(); });
}

int anchor_upright(const Call& call) {
    return give_anchor(call, [anchor = call[1].as<AnchorNumber>()](Sewing& sewing) {
        Anchor at = sewing.anchors[anchor.number];
        at.axes.setIdentity();
        return at;
    });
}

int anchor_moving_with(const Call& call) {
    const AnchorNumber anchor = call[1].as<AnchorNumber>();
    return give_anchor(call, [anchor, leader = call[2].as<AnchorNumber>()](Sewing& sewing) {
        Anchor at = sewing.anchors[anchor.number];
        at.origin.weights = sewing.anchors[leader.number].origin.weights;
        return at;
    });
}

/// The first four arguments.
Offset offset_given(const Call& call) {
    Offset offset{call[1].as<AnchorNumber>()};
    for (int axis = 0; axis < 3; ++axis) offset.from_anchor[axis] = static_cast<float>(call[2 + axis].number());
    return offset;
}

Knot knot_at(const Sewing& sewing, const Offset& offset, float radius = 0) {
    const Vec3& by = offset.from_anchor;
    return sewing.anchors[offset.anchor.number].knot(by.x(), by.y(), by.z(), radius);
}

int place_point(const Call& call) {
    return call.script.give(offset_given(call));
}

int place_knot(const Call& call) {
    return call.script.give(KnotOffset{offset_given(call), static_cast<float>(call[5].number(0))});
}

int make_strand(const Call& call) {
    std::vector<KnotOffset> knots;
    for (const ScriptValue& knot : call[1].list(2, longest_list)) knots.push_back(knot.as<KnotOffset>());
    const Zone zone = call[2].zone();
    const int sides = call[3].is_given() ? call[3].whole_number(3, Face::most_corners) : 6;
    const auto flatness = static_cast<float>(call[4].is_given() ? call[4].number(0.01) : 1);
    call.script.record([=](Sewing& sewing) {
        std::vector<Knot> path;
        path.reserve(knots.size());
        for (const auto& [centre, radius] : knots) path.push_back(knot_at(sewing, centre, radius));
        add_strand(sewing.fit.solids(), path, zone, sides, flatness);
    });
    return 0;
}

int make_ball(const Call& call) {
    const Offset centre = offset_given(call);
    const auto radius = static_cast<float>(call[5].number(0.001));
    call.script.record([=, zone = call[6].zone()](Sewing& sewing) {
        add_ball(sewing.fit.solids(), sewing.anchors[centre.anchor.number], centre.from_anchor, radius, zone);
    });
    return 0;
}

int make_buttons(const Call& call) {
    const Station lowest = call[1].as<Station>();
    const Station highest = call[2].as<Station>();
    const int count = call[3].whole_number(1, longest_list);
    const auto turn_deg = static_cast<float>(call[4].number(-180, 180));
    call.script.record([=, zone = call[5].zone()](Sewing& sewing) {
        add_buttons(sewing.fit, lowest, highest, count, turn_deg, zone);
    });
    return 0;
}

int make_loft(const Call& call) {
    std::vector<std::pair<Zone, std::vector<Offset>>> rings;
    for (const ScriptValue& ring : call[1].list(2, longest_list)) {
        ring.require_keys({"zone"});
        rings.push_back({(ring["zone"].is_given() ? ring["zone"] : call[2]).zone(), {}});
        for (const ScriptValue& point : ring.list(1, longest_list)) rings.back().second.push_back(point.as<Offset>());
    }
    call.script.record([=](Sewing& sewing) {
        std::vector<Course> courses;
        for (const auto& [zone, offsets] : rings) {
            courses.push_back({{}, zone});
            for (const Offset& offset : offsets) courses.back().ring.push_back(knot_at(sewing, offset).centre);
        }
        add_loft(sewing.fit.solids(), courses);
    });
    return 0;
}

int make_hat(const Call& call) {
    const Ring band = call.script.trial().fit.ring(hat_band);
    std::vector<Turn> turns;
    for (const ScriptValue& said : call[1].list(2, longest_list)) {
        said.require_keys({"zone", "lean", "wave"});
        const std::vector<ScriptValue> size = said.list(2, 2);
        Turn turn{static_cast<float>(size[0].number(0)), static_cast<float>(size[1].number())};
        if (said["zone"].is_given()) turn.zone = said["zone"].zone();
        turn.lean = static_cast<float>(said["lean"].number_or(0));
        if (said["wave"].is_given()) {
            const int function = said["wave"].kept_function();
            for (const Point& point : band) turn.wave.push_back(call.script.evaluate(function, point.chart.turn_deg));
        }
        turns.push_back(std::move(turn));
    }
    return give_anchor(call, [=](Sewing& sewing) { return add_hat(sewing.fit, turns); });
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
