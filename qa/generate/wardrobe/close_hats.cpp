#include "qa/generate/wardrobe/fitter.h"

namespace fitgate::gen {
namespace {

Sheet cut_skullcap(Fitter& fit) {
    return fit.cut({Form::head}, above(hat_band - 0.3F), Zone::hat, Rung::next);
}

void cap(Fitter& fit) {
    Sheet cloth = cut_skullcap(fit);
    dye(cloth, in_front(45) & between(hat_band, crown), Zone::hat_trim);
    fit.sew(std::move(cloth));
    Anchor at = fit.on(hat_band - 0.15F, 0);
    at.axes.setIdentity();
    add_strand(fit.solids(), {at.knot(0, 0.02, -0.3, 0.88), at.knot(0, -0.02, 0.35, 0.8), at.knot(0, -0.07, 0.68, 0.5)},
               Zone::hat, 6, 0.07);
}

void beanie(Fitter& fit) {
    Sheet cloth = cut_skullcap(fit);
    swell(cloth, [](const Chart& at) { return 2 * ramp(at.level, dome.level, head_top.level); });
    fit.patch(cloth, below(hat_band + 0.5F), Zone::hat_trim);
    fit.sew(std::move(cloth));
    if (fit.flag("bobble")) add_ball(fit.solids(), fit.on(head_top - 0.1F, 180), {0, 0, 0.16}, 0.26, Zone::hat_trim);
}

void bandana(Fitter& fit) {
    fit.sew(cut_skullcap(fit));
    const Anchor at = fit.on(hat_band, 170);
    add_ball(fit.solids(), at, {0, 0, 0.08}, 0.17, Zone::hat);
    for (const float side : {-1.0F, 1.0F}) {
        add_strand(
            fit.solids(),
            {at.knot(0, 0, 0.12, 0.07), at.knot(0.2F * side, -0.3, 0.25, 0.16), at.knot(0.3F * side, -0.7, 0.3, 0)},
            Zone::hat, 6, 0.3);
    }
}

void hood(Fitter& fit) {
    Sheet cloth = fit.cut({Form::head, Form::veil}, above(jaw), Zone::hat, Rung::mid);
    cut_away(cloth, below(hat_band) & in_front(56));
    dye(cloth, below(hat_band + 0.35F) & in_front(67.5), Zone::hat_trim);
    swell(cloth, [](const Chart& at) {
        const float peak = ramp(at.turn_deg, 135, 180) * ramp(at.level, brow.level, dome.level) *
                           ramp(at.level, head_top.level, dome.level);
        return 4 * peak + ramp(at.turn_deg, 90, 0);
    });
    fit.sew(std::move(cloth));
    Sheet cowl = fit.cut({Form::trunk},
                         between(collarbone, neck_base + 0.5F) & wedge(collarbone, 0.1, shoulder, 0.7) & inside(0.7),
                         Zone::hat, Rung::mid);
    cut_away(cowl, above(neck_base) & in_front(60));
    fit.sew(std::move(cowl));
    fit.hide_ears();
}

void helmet(Fitter& fit) {
    Sheet cloth = fit.cut({Form::head}, above(mouth), Zone::steel, Rung::next);
    cut_away(cloth, below(brow + 0.35F) & in_front(56));
    fit.patch(cloth, between(brow + 0.35F, hat_band), Zone::hat_trim);
    fit.patch(cloth, above(hat_band) & inside(0.12), Zone::hat_trim);
    fit.sew(std::move(cloth));
    fit.hide_ears();
    if (fit.is("crest", "horns")) {
        for (const float turn_deg : {-85.0F, 85.0F}) {
            const Anchor at = fit.on(hat_band + 0.5F, turn_deg);
            add_strand(fit.solids(),
                       {at.knot(0, 0, -0.08, 0.24), at.knot(0, -0.03, 0.38, 0.21), at.knot(0, 0.3, 0.72, 0.13),
                        at.knot(0, 0.75, 0.82, 0)},
                       Zone::eye_white);
        }
    } else if (fit.is("crest", "plume")) {
        const Anchor at = fit.centre(eye);
        add_strand(fit.solids(),
                   {at.knot(0, 1.55, 0.1, 0.06), at.knot(0, 2, -0.15, 0.16), at.knot(0, 2, -0.9, 0.18),
                    at.knot(0, 1.2, -1.6, 0)},
                   Zone::neck, 6, 1.7);
    }
}

}  // namespace

std::vector<Garment> close_hat_garments() {
    return {
        {"cap", "hat", Layer::hat, cap, {}, OnHair::presses},
        {"beanie", "hat", Layer::hat, beanie, {flag_knob("bobble", true)}, OnHair::presses},
        {"bandana", "hat", Layer::hat, bandana, {}, OnHair::presses},
        {"hood", "hat", Layer::hat, hood, {}, OnHair::encloses},
        {"helmet", "hat", Layer::hat, helmet, {choice_knob("crest", {"none", "plume", "horns"})}, OnHair::replaces},
    };
}

}  // namespace fitgate::gen
