#include <cmath>

#include "qa/generate/wardrobe/fitter.h"

namespace fitgate::gen {
namespace {

/// One ring of a hat, in units of its band: `spread` 1 is the band's own size and `rise` 1 its half width.
struct Turn {
    float spread, rise;
    Zone zone = Zone::hat;
    float lean = 0;  ///< Backwards.
    /// More rise at each turn round the head.
    float (*wave)(float turn_deg) = nullptr;
};

/// Lofts a hat from the band, which stands a rung beyond the hair, and returns the band's centre. The skull and
/// pressed hair fill a spread of 0.8 at a rise of 0.4, and end at a rise of 0.8.
Anchor add_hat(Fitter& fit, std::initializer_list<Turn> turns) {
    fit.cut({Form::head}, above(hat_band - 0.1F), Zone::hat, Rung::next);
    const Ring band = fit.ring(hat_band);
    Anchor centre{mix(band.front(), band[band.size() / 2], 0.5F), band[band.size() / 4].base_m.x()};
    std::vector<Course> courses;
    for (const Turn& turn : turns) {
        Ring ring;
        for (const Point& point : std::span(band).first(turn.spread > 0 ? band.size() : 1)) {
            const float rise = turn.rise + (turn.wave == nullptr ? 0 : turn.wave(point.chart.turn_deg));
            Point moved = centre.at(0, rise, -turn.lean);
            moved.base_m += turn.spread * (point.base_m - centre.origin.base_m);
            ring.push_back(moved);
        }
        courses.push_back({std::move(ring), turn.zone});
    }
    add_loft(fit.solids(), courses);
    return centre;
}

/// Closes the gap between the band and the head.
constexpr Turn liner{0.88, -0.04};

void add_plume(Fitter& fit, const Anchor& at) {
    add_strand(fit.solids(),
               {at.knot(0.85, 0.3, 0.3, 0.05), at.knot(0.95, 0.95, 0, 0.16), at.knot(0.95, 1.35, -0.55, 0.2),
                at.knot(0.9, 1.25, -1.35, 0)},
               Zone::neck, 5, 1.5);
}

void pirate_hat(Fitter& fit) {
    const auto cocked = [](float turn_deg) { return 0.3F - 0.27F * std::cos(radians(3 * turn_deg)); };
    const Anchor at = add_hat(fit, {liner,
                                    {1.05, -0.04},
                                    {1.5, 0.12, Zone::hat, 0, cocked},
                                    {1.54, 0.22, Zone::hat_trim, 0, cocked},
                                    {1, 0.12},
                                    {0.9, 0.62},
                                    {0.55, 0.92},
                                    {0, 0.98}});
    if (fit.flag("plume")) add_plume(fit, at);
}

void top_hat(Fitter& fit) {
    const auto curled = [](float turn_deg) { return 0.14F * std::abs(std::sin(radians(turn_deg))); };
    const float height = 1 + 0.8F * fit.number("height");
    add_hat(fit, {liner,
                  {1.42, -0.04, Zone::hat, 0, curled},
                  {1.42, 0.02, Zone::hat, 0, curled},
                  {1, 0.06},
                  {0.95, 0.36, Zone::hat_trim},
                  {1, height},
                  {0, height}});
}

void brimmed_hat(Fitter& fit) {
    const float brim = 1.4F + 0.6F * fit.number("brim");
    const Anchor at = add_hat(fit, {liner,
                                    {brim, -0.08},
                                    {brim, -0.02},
                                    {1.02, 0.1},
                                    {0.97, 0.32, Zone::hat_trim},
                                    {0.84, 0.85},
                                    {0.55, 0.98},
                                    {0, 0.9}});
    if (fit.flag("plume")) add_plume(fit, at);
}

void wizard_hat(Fitter& fit) {
    add_hat(fit, {liner,
                  {1.85, -0.1},
                  {1.85, -0.04},
                  {1.02, 0.1},
                  {0.93, 0.36, Zone::hat_trim},
                  {0.56, 1.15, Zone::hat, 0.08},
                  {0.27, 1.8, Zone::hat, 0.3},
                  {0, 2.1, Zone::hat, 0.95}});
}

void chef_hat(Fitter& fit) {
    const auto puffed = [](float turn_deg) { return 0.05F * std::cos(radians(8 * turn_deg)); };
    add_hat(fit, {liner,
                  {1, -0.04},
                  {0.98, 0.6},
                  {1.28, 0.85, Zone::hat, 0, puffed},
                  {1.25, 1.25, Zone::hat, 0, puffed},
                  {0.7, 1.48},
                  {0, 1.5}});
}

void beret(Fitter& fit) {
    const Anchor at = add_hat(fit, {liner,
                                    {1, -0.04, Zone::hat_trim},
                                    {1, 0.12, Zone::hat_trim},
                                    {1.3, 0.36, Zone::hat, 0.1},
                                    {1.1, 0.66, Zone::hat, 0.1},
                                    {0.55, 0.88},
                                    {0, 0.9}});
    add_strand(fit.solids(), {at.knot(0, 0.85, 0, 0.06), at.knot(0, 1.05, 0, 0.04)}, Zone::hat, 4);
}

void circlet(Fitter& fit) {
    const auto points = [](float turn_deg) { return 0.18F * std::cos(radians(8 * turn_deg)); };
    add_hat(fit, {{0.88, -0.04, Zone::brass},
                  {1, -0.04, Zone::brass},
                  {1.02, 0.14, Zone::hat_trim},
                  {1.12, 0.5, Zone::brass, 0, points},
                  {0.95, 0.1, Zone::brass}});
}

}  // namespace

std::vector<Garment> hat_garments() {
    const Knob plume = flag_knob("plume", false);
    return {
        {"pirate-hat", "hat", Layer::hat, pirate_hat, {plume}, OnHair::presses},
        {"top-hat", "hat", Layer::hat, top_hat, {number_knob("height", 0.5, 0, 1)}, OnHair::presses},
        {"brimmed-hat", "hat", Layer::hat, brimmed_hat, {number_knob("brim", 0.5, 0, 1), plume}, OnHair::presses},
        {"wizard-hat", "hat", Layer::hat, wizard_hat, {}, OnHair::presses},
        {"chef-hat", "hat", Layer::hat, chef_hat, {}, OnHair::presses},
        {"beret", "hat", Layer::hat, beret, {}, OnHair::presses},
        {"crown", "hat", Layer::hat, circlet, {}, OnHair::presses},
    };
}

}  // namespace fitgate::gen
