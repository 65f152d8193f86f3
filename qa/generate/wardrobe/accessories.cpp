#include <algorithm>

#include "qa/generate/wardrobe/cuts.h"

namespace fitgate::gen {
namespace {

void belt(Fitter& fit) {
    Sheet cloth = fit.cut({Form::trunk}, between(hip, hip + 0.45F), Zone::waist, Rung::next);
    fit.patch(cloth, in_front() & inside(0.17), Zone::brass);
    fit.sew(std::move(cloth));
    if (!fit.flag("pouch")) return;
    const Anchor at = fit.on(hip + 0.3F, 140);
    add_strand(fit.solids(), {at.knot(0, -0.42, 0.12, 0.2), at.knot(0, -0.1, 0.1, 0.23)}, Zone::leather, 4, 0.5);
    add_strand(fit.solids(), {at.knot(0, -0.14, 0.1, 0.25), at.knot(0, 0.1, 0.08, 0.21)}, Zone::waist, 4, 0.55);
}

void sash(Fitter& fit) {
    fit.sew(fit.cut({Form::trunk}, between(hip, waist - 0.1F), Zone::waist, Rung::next));
    const Anchor at = fit.on(hip + 0.55F, 42);
    add_ball(fit.solids(), at, {0, 0, 0.05}, 0.15, Zone::waist);
    for (const float side : {-1.0F, 1.0F}) {
        add_strand(
            fit.solids(),
            {at.knot(0, 0, 0.06, 0.06), at.knot(0.14F * side, -0.3, 0.1, 0.13), at.knot(0.2F * side, -0.5, 0.12, 0)},
            Zone::waist, 6, 0.3);
    }
}

void pauldrons(Fitter& fit) {
    Sheet cloth = fit.cut({Form::arms}, above(collarbone) & within(biceps - 0.2F), Zone::steel, Rung::mid);
    dye(cloth, beyond(deltoid + 0.55F), Zone::shoulders);
    swell(cloth, [](const Chart& at) { return 0.9F * ramp(at.reach, armhole.reach, deltoid.reach); });
    fit.sew(std::move(cloth));
}

void mantle(Fitter& fit) {
    Sheet cloth = fit.cut({Form::trunk, Form::arms}, between(collarbone, neck_base) & within(deltoid), Zone::shoulders,
                          Rung::outer);
    fit.sew(std::move(cloth));
    add_buttons(fit, shoulder, shoulder, 1, 0, Zone::brass);
}

void cape(Fitter& fit) {
    Sheet cloth = fit.cut({Form::trunk, Form::drape}, between(hem_of(fit), neck_base), Zone::back, Rung::mid);
    cut_away(cloth, below(shoulder) & in_front(120));
    cut_away(cloth, in_front(30) & below(neck_base - 0.4F));
    // It falls straight from the shoulder blades, past the small of the back.
    swell(cloth, [](const Chart& at) {
        return 4 * ramp(at.level, chest.level, waist.level) - 1.5F * ramp(at.level, waist.level, seat.level) +
               2.5F * ramp(at.level, seat.level, thigh.level);
    });
    free_from_knees(cloth);
    fit.hang(std::move(cloth));
    add_buttons(fit, neck_base - 0.2F, neck_base, 1, 0, Zone::brass);
}

/// Upright, and level with the shoulder blades, which stand out furthest.
Anchor on_back(const Fitter& fit) {
    Anchor at = fit.on(chest - 0.3F, 180);
    at.axes = Vec3(-1, 1, -1).asDiagonal();
    at.unit_m = std::min(at.unit_m, 0.55F * (at.origin.base_m.y() - fit.centre(hip).origin.base_m.y()));
    return at;
}

void backpack(Fitter& fit) {
    fit.sew(fit.cut({Form::trunk}, straps(ribs - 0.2F), Zone::leather, Rung::next));
    const Anchor at = on_back(fit);
    Anchor low = at;
    low.origin.weights = fit.on(waist + 0.5F, 180).origin.weights;
    Sheet& pack = fit.solids();
    add_strand(pack, {low.knot(0, -0.95, 0.36, 0.6), low.knot(0, -0.8, 0.38, 0.72), at.knot(0, 0.3, 0.37, 0.7)},
               Zone::back, 4, 0.55);
    add_strand(pack, {at.knot(0, 0.1, 0.39, 0.74), at.knot(0, 0.45, 0.38, 0.72), at.knot(0, 0.6, 0.34, 0.52)},
               Zone::leather, 4, 0.57);
    add_strand(pack, {low.knot(0, -0.75, 0.8, 0.42), at.knot(0, -0.2, 0.8, 0.42)}, Zone::leather, 4, 0.3);
    if (fit.flag("bedroll")) {
        add_strand(pack, {low.knot(-0.9, -1.15, 0.5, 0.26), low.knot(0.9, -1.15, 0.5, 0.26)}, Zone::neck, 7);
    }
}

void quiver(Fitter& fit) {
    const auto from_diagonal = [](const Chart& at) { return at.level - (ribs.level + 0.3F) + 2.6F * at.across; };
    fit.sew(fit.cut({Form::trunk}, between(hip, shoulder + 0.75F) & where([=](const Chart& at) {
                                       return 1.35F - from_diagonal(at);
                                   }) & where([=](const Chart& at) { return from_diagonal(at) - 0.75F; }),
                    Zone::leather, Rung::next));
    const Anchor at = on_back(fit);
    add_strand(fit.solids(), {at.knot(-0.3, -0.9, 0.24, 0.2), at.knot(0.7, 0.5, 0.3, 0.26)}, Zone::back, 7);
    for (const float shift : {-0.12F, 0.0F, 0.12F}) {
        const float z = shift == 0 ? 0.4F : 0.3F;
        add_strand(fit.solids(),
                   {at.knot(0.66F + shift, 0.45, z, 0.025), at.knot(0.88F + 1.3F * shift, 0.75, z, 0.025),
                    at.knot(0.97F + 1.4F * shift, 0.87, z, 0.09), at.knot(1.12F + 1.6F * shift, 1.08, z, 0.05)},
                   Zone::eye_white, 3);
    }
}

void scarf(Fitter& fit) {
    Sheet cloth = fit.cut({Form::trunk}, between(shoulder + 0.3F, neck_base), Zone::neck, Rung::mid);
    swell(cloth,
          [](const Chart& at) { return ramp(at.turn_deg, 60, 150) * ramp(at.level, shoulder.level, neck_base.level); });
    fit.sew(std::move(cloth));
    fit.sew(fit.cut({Form::trunk},
                    in_front() & between(ribs + 0.2F, shoulder + 0.3F) & inside(0.46) &
                        where([](const Chart& at) { return at.across - 0.1F; }),
                    Zone::neck, Rung::mid));
}

void neckerchief(Fitter& fit) {
    Sheet cloth = fit.cut(
        {Form::trunk}, between(chest + 0.5F, neck_base) & wedge(chest + 0.5F, 0, shoulder + 0.4F, 0.56) & inside(0.56),
        Zone::neck, Rung::next);
    cut_away(cloth, behind() & below(shoulder + 0.5F));
    fit.sew(std::move(cloth));
}

void bow_tie(Fitter& fit) {
    const Anchor at = fit.on(shoulder + 0.5F, 0);
    for (const float side : {-1.0F, 1.0F}) {
        add_strand(fit.solids(), {at.knot(0, 0, 0.04, 0.04), at.knot(0.27F * side, 0, 0.04, 0.12)}, Zone::neck, 4,
                   0.35);
    }
    add_strand(fit.solids(), {at.knot(0, 0, -0.02, 0.055), at.knot(0, 0, 0.09, 0.05)}, Zone::neck, 4);
}

}  // namespace

std::vector<Garment> accessory_garments() {
    return {
        {"belt", "waist", Layer::belt, belt, {flag_knob("pouch", false)}},
        {"sash", "waist", Layer::belt, sash, {}},
        {"pauldrons", "shoulders", Layer::shoulders, pauldrons, {}},
        {"mantle", "shoulders", Layer::shoulders, mantle, {}},
        {"cape", "back", Layer::back, cape, {choice_knob("length", {"knee", "hip", "thigh"})}},
        {"backpack", "back", Layer::back, backpack, {flag_knob("bedroll", false)}},
        {"quiver", "back", Layer::back, quiver, {}},
        {"scarf", "neck", Layer::neck, scarf, {}},
        {"neckerchief", "neck", Layer::neck, neckerchief, {}},
        {"bow-tie", "neck", Layer::neck, bow_tie, {}},
    };
}

}  // namespace fitgate::gen
