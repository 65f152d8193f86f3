#include "qa/generate/wardrobe/hair.h"

#include <algorithm>
#include <cmath>

#include "qa/generate/wardrobe/fitter.h"

namespace fitgate::gen {
namespace {

using Hairline = std::array<Station, 9>;  ///< From the forehead to the nape.

constexpr Hairline cropped{hat_band,     hat_band,     hat_band - 0.1F, cheek + 0.5F, eye + 0.4F,
                           cheek + 0.3F, mouth + 0.2F, mouth,           mouth};
constexpr Hairline fringed{brow + 0.15F, brow + 0.15F, brow,         cheek + 0.3F, eye + 0.4F,
                           cheek,        mouth,        mouth - 0.2F, mouth - 0.2F};

Region over(const Hairline& line) {
    return where([line](const Chart& at) {
        const float column = std::min(at.turn_deg / 22.5F, 7.999F);
        const auto first = static_cast<std::size_t>(column);
        return at.level - std::lerp(line[first].level, line[first + 1].level, column - first);
    });
}

bool is_free(const Fitter& fit) {
    return fit.on_hair() == OnHair::nothing;
}

/// The same number from 0 to 1 for a place on every head, unlike those of its neighbours.
float scatter(const Chart& at) {
    const long seed = std::lround(at.level) * 7 + std::lround(at.turn_deg / 22.5F) * (at.across < 0 ? 5 : 3);
    return static_cast<float>(seed * seed % 11) / 10;
}

/// Cuts a parting into a fringe, with its apex at `across`.
void notch(Sheet& hair, float across, Station apex, float left_spread, float right_spread) {
    cut_away(hair,
             in_front(67.5) & where([=](const Chart& at) {
                 return across + left_spread * (apex.level - at.level) - at.across;
             }) & where([=](const Chart& at) { return at.across - across + right_spread * (apex.level - at.level); }));
}

void cut_fringe(Fitter& fit, Sheet& hair) {
    if (fit.is("fringe", "swept")) {
        notch(hair, 0.45, hat_band + 0.15F, 0.3, 1.05);
    } else if (fit.is("fringe", "parted")) {
        notch(hair, 0, hat_band + 0.2F, 0.7, 0.7);
    } else {
        for (const float across : {-0.45F, 0.05F, 0.5F}) notch(hair, across, brow + 0.75F, 0.12, 0.3);
    }
}

/// Gives the hair body above the brow, unless a hat presses it flat, and adds it.
void dress_hair(Fitter& fit, Sheet hair, float plies, float roughness) {
    if (is_free(fit)) {
        swell(hair, [=](const Chart& at) {
            return ramp(at.level, eye.level, hat_band.level + 0.5F) * (plies + roughness * scatter(at));
        });
    }
    fit.sew(std::move(hair));
}

void add_fringed_scalp(Fitter& fit, float plies, float roughness) {
    Sheet hair = fit.cut({Form::head}, over(fringed), Zone::hair, Rung::next);
    cut_fringe(fit, hair);
    dress_hair(fit, std::move(hair), plies, roughness);
}

void short_hair(Fitter& fit) {
    add_fringed_scalp(fit, 0.5, 0.9);
}

void crop(Fitter& fit) {
    Sheet hair = fit.cut({Form::head}, over(cropped), Zone::hair, Rung::snug);
    if (is_free(fit) && fit.flag("quiff")) {
        swell(hair, [](const Chart& at) {
            return 3.2F * ramp(at.level, hat_band.level, dome.level) * ramp(at.turn_deg, 110, 20);
        });
    }
    dress_hair(fit, std::move(hair), 0.3, 0.4);
}

void spikes(Fitter& fit) {
    add_fringed_scalp(fit, 0.2, 0.3);
    if (!is_free(fit)) return;
    const auto spike = [&](Station station, float turn_deg) {
        const Anchor at = fit.on(station, turn_deg);
        add_strand(fit.solids(), {at.knot(0, 0, -0.14, 0.36), at.knot(0, 0.16, 0.42, 0)}, Zone::hair, 5);
    };
    for (const float turn_deg : {-150.0F, -100.0F, -55.0F, -15.0F, 25.0F, 70.0F, 115.0F, 165.0F})
        spike(dome - 0.1F, turn_deg);
    for (const float turn_deg : {-110.0F, 0.0F, 120.0F}) spike(crown + 0.1F, turn_deg);
}

void curls(Fitter& fit) {
    Sheet hair = fit.cut({Form::head}, over(cropped), Zone::hair, is_free(fit) ? Rung::outer : Rung::next);
    if (is_free(fit)) {
        swell(hair, [plies = 2 * fit.number("volume")](const Chart& at) {
            const float from_hairline = at.level - std::lerp(hat_band.level, mouth.level, ramp(at.turn_deg, 30, 140));
            return std::lerp(-1.0F, plies, ramp(from_hairline, 0, 2));
        });
    }
    dress_hair(fit, std::move(hair), 0, 1);
}

void balding(Fitter& fit) {
    fit.sew(fit.cut({Form::head}, over(cropped) & below(hat_band + 0.1F) & behind(60), Zone::hair, Rung::next));
}

void mohawk(Fitter& fit) {
    fit.sew(fit.cut({Form::head}, over(cropped) & inside(0.24), Zone::hair, Rung::snug));
    if (!is_free(fit)) return;
    for (const auto& [station, turn_deg] : {std::pair{hat_band + 0.6F, 0.0F},
                                            {dome + 0.7F, 0},
                                            {crown + 0.7F, 0},
                                            {crown + 0.1F, 180},
                                            {dome, 180},
                                            {hat_band, 180}}) {
        const Anchor at = fit.on(station, turn_deg);
        add_strand(fit.solids(), {at.knot(0, 0, -0.08, 0.17), at.knot(0, 0, 0.6, 0)}, Zone::hair, 4, 1.7);
    }
}

/// Hair that hangs past the ears, down to `ends`.
void add_curtain(Fitter& fit, Station ends) {
    if (fit.on_hair() == OnHair::encloses) return add_fringed_scalp(fit, 0, 0);
    Sheet hair = fit.cut({Form::head, Form::veil}, above(ends), Zone::hair, Rung::next);
    cut_away(hair, below(brow + 0.15F) & in_front(56));
    cut_fringe(fit, hair);
    swell(hair, [](const Chart& at) { return 0.8F * ramp(at.level, eye.level, cheek.level); });
    dress_hair(fit, std::move(hair), 0.5, 0.3);
    fit.hide_ears();
}

void bob(Fitter& fit) {
    add_curtain(fit, mouth - 0.2F);
}

void long_hair(Fitter& fit) {
    add_curtain(fit, mouth - 0.5F);
    if (fit.on_hair() == OnHair::encloses) return;
    const Anchor head = fit.centre(eye);
    Anchor back = fit.on(collarbone, 180);
    back.axes.setIdentity();
    back.unit_m = head.unit_m;
    add_strand(fit.solids(),
               {head.knot(0, 0, -0.8, 0.85), head.knot(0, -0.75, -0.92, 1), back.knot(0, 0.1, -0.42, 0.9),
                back.knot(0, -0.7, -0.42, 0.65), back.knot(0, -1.2, -0.36, 0)},
               Zone::hair, 8, 0.36);
}

void ponytail(Fitter& fit) {
    add_fringed_scalp(fit, 0.3, 0.2);
    if (fit.on_hair() == OnHair::encloses) return;
    const Anchor at = fit.on(is_free(fit) ? hat_band : eye, 180);
    add_strand(fit.solids(), {at.knot(0, 0, -0.1, 0.2), at.knot(0, 0.03, 0.14, 0.18)}, Zone::neck);
    add_strand(fit.solids(),
               {at.knot(0, 0.03, 0.1, 0.14), at.knot(0, -0.02, 0.42, 0.3), at.knot(0, -0.5, 0.66, 0.36),
                at.knot(0, -1.1, 0.7, 0.22), at.knot(0, -1.5, 0.86, 0)},
               Zone::hair);
}

void pigtails(Fitter& fit) {
    add_fringed_scalp(fit, 0.3, 0.2);
    if (fit.on_hair() == OnHair::encloses) return;
    for (const float turn_deg : {-112.0F, 112.0F}) {
        Anchor at = fit.on(is_free(fit) ? hat_band : eye, turn_deg);
        add_strand(fit.solids(), {at.knot(0, 0, -0.1, 0.18), at.knot(0, 0, 0.12, 0.16)}, Zone::neck);
        add_strand(fit.solids(),
                   {at.knot(0, 0, 0.08, 0.12), at.knot(0, -0.06, 0.34, 0.25), at.knot(0, -0.45, 0.48, 0.27),
                    at.knot(0, -1, 0.45, 0)},
                   Zone::hair);
    }
}

void bun(Fitter& fit) {
    add_fringed_scalp(fit, 0.3, 0.2);
    if (fit.on_hair() == OnHair::encloses) return;
    add_ball(fit.solids(), fit.on(is_free(fit) ? dome + 0.4F : cheek + 0.6F, 180), {0, 0, 0.26}, 0.44, Zone::hair);
}

}  // namespace

const std::vector<Garment>& hair_styles() {
    static const Knob fringe = choice_knob("fringe", {"swept", "parted", "ragged"});
    static const std::vector<Garment> styles{
        {"short-hair", "hair", Layer::hair, short_hair, {fringe}},
        {"crop", "hair", Layer::hair, crop, {flag_knob("quiff", false)}},
        {"spikes", "hair", Layer::hair, spikes, {fringe}},
        {"curls", "hair", Layer::hair, curls, {number_knob("volume", 0.5, 0, 1)}},
        {"balding", "hair", Layer::hair, balding, {}},
        {"mohawk", "hair", Layer::hair, mohawk, {}},
        {"bob", "hair", Layer::hair, bob, {fringe}},
        {"long-hair", "hair", Layer::hair, long_hair, {fringe}},
        {"ponytail", "hair", Layer::hair, ponytail, {fringe}},
        {"pigtails", "hair", Layer::hair, pigtails, {fringe}},
        {"bun", "hair", Layer::hair, bun, {fringe}},
    };
    return styles;
}

}  // namespace fitgate::gen
