#include "qa/generate/wardrobe/hat.h"

namespace fitgate::gen {

Anchor add_hat(Fitter& fit, std::span<const Turn> turns) {
    static const std::vector<int> skull =
        faces_under(cut_forms(fit.body(), {Form::head}, above(hat_band - 0.1F), Zone::hat));
    fit.take_rung_m(skull, Rung::next);
    const Ring band = fit.ring(hat_band);
    Anchor centre{mix(band.front(), band[band.size() / 2], 0.5F), band[band.size() / 4].base_m.x()};
    std::vector<Course> courses;
    for (const Turn& turn : turns) {
        Ring ring;
        for (std::size_t i = 0; i < (turn.spread > 0 ? band.size() : 1); ++i) {
            const float rise = turn.rise + (turn.wave.empty() ? 0 : turn.wave[i]);
            Point moved = centre.at(0, rise, -turn.lean);
            moved.base_m += turn.spread * (band[i].base_m - centre.origin.base_m);
            ring.push_back(moved);
        }
        courses.push_back({std::move(ring), turn.zone});
    }
    add_loft(fit.solids(), courses);
    return centre;
}

}  // namespace fitgate::gen
