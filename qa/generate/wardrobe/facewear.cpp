#include <cmath>

#include "qa/generate/wardrobe/fitter.h"

namespace fitgate::gen {
namespace {

void moustache(Fitter& fit) {
    Anchor at = fit.centre(eye);
    for (const float side : {-1.0F, 1.0F}) {
        add_strand(fit.solids(),
                   {at.knot(0, -0.53, 1.08, 0.05), at.knot(0.2F * side, -0.57, 1.06, 0.085),
                    at.knot(0.44F * side, fit.flag("curled") ? -0.52F : -0.76F, 0.98, 0)},
                   Zone::beard, 5);
    }
}

void beard(Fitter& fit) {
    const bool is_goatee = fit.is("style", "goatee");
    const Region under_lip =
        where([](const Chart& at) { return jaw.level + 0.45F + 1.9F * ramp(at.turn_deg, 15, 70) - at.level; });
    Sheet hair =
        fit.cut({Form::head}, under_lip & above(jaw - 0.3F) & below(cheek) & in_front(is_goatee ? 24.0F : 90.0F),
                Zone::beard, Rung::next);
    const float plies = fit.is("style", "long") ? 1.2F : 0.6F;
    swell(hair, [=](const Chart& at) { return plies * ramp(at.level, mouth.level + 0.5F, jaw.level) - 0.5F; });
    fit.sew(std::move(hair));
    if (fit.is("style", "long")) {
        const Anchor at = fit.centre(eye);
        add_strand(fit.solids(), {at.knot(0, -1.1, 0.78, 0.52), at.knot(0, -1.45, 1.0, 0.44), at.knot(0, -2, 1.4, 0)},
                   Zone::beard, 6, 0.55);
    }
    moustache(fit);
}

void glasses(Fitter& fit) {
    const Anchor at = fit.centre(eye);
    const bool is_dark = fit.flag("dark");
    const Zone frame = fit.is("frame", "brass") ? Zone::brass : Zone::lashes;
    for (const float side : {-1.0F, 1.0F}) {
        const auto circle = [&](float radius, float z) {
            Ring ring;
            for (int i = 0; i < 8; ++i) {
                const float angle = radians(22.5F + 45.0F * i);
                const float x = 0.44F * side + radius * std::cos(angle);
                ring.push_back(at.at(x, 0.85F * radius * std::sin(angle) - 0.04F, z - 0.24F * std::abs(x)));
            }
            return ring;
        };
        std::vector<Course> rim{{circle(0.34, 1.17), frame}, {circle(0.32, 1.22), frame}};
        rim.push_back(is_dark ? Course{{at.at(0.44F * side, -0.04, 1.13)}, Zone::lashes}
                              : Course{circle(0.28, 1.17), frame});
        add_loft(fit.solids(), rim);
        add_strand(fit.solids(),
                   {at.knot(0.74F * side, 0.04, 1.01, 0.025), at.knot(1.02F * side, 0.07, 0.5, 0.025),
                    at.knot(1.03F * side, 0.1, 0, 0.025)},
                   frame, 3);
    }
    add_strand(fit.solids(), {at.knot(-0.15, 0.04, 1.16, 0.028), at.knot(0.15, 0.04, 1.16, 0.028)}, frame, 3);
}

void eyepatch(Fitter& fit) {
    const auto from_strap = [](const Chart& at) { return at.level - eye.level - 0.95F + 1.1F * at.across; };
    fit.sew(fit.cut({Form::head}, where([=](const Chart& at) {
                                      return 0.11F - from_strap(at);
                                  }) & where([=](const Chart& at) { return 0.11F + from_strap(at); }),
                    Zone::lashes, Rung::snug));
    const Anchor at = fit.centre(eye);
    add_strand(fit.solids(), {at.knot(0.41, -0.01, 0.9, 0.31), at.knot(0.46, -0.01, 1.06, 0.27)}, Zone::lashes, 7,
               0.85);
}

}  // namespace

std::vector<Garment> face_garments() {
    const Knob curled = flag_knob("curled", false);
    return {
        {"beard", "beard", Layer::beard, beard, {choice_knob("style", {"full", "long", "goatee"}), curled}},
        {"moustache", "beard", Layer::beard, moustache, {curled}},
        {"glasses", "eyes", Layer::eyes, glasses, {choice_knob("frame", {"black", "brass"}), flag_knob("dark", false)}},
        {"eyepatch", "eyes", Layer::eyes, eyepatch, {}},
    };
}

}  // namespace fitgate::gen
