#pragma once

#include <optional>

#include "qa/generate/body/body.h"
#include "qa/generate/cloth/cutting.h"
#include "qa/generate/wardrobe/dressing.h"

namespace fitgate::gen {

/// One garment, fitted.
struct Fitted {
    Sheet cloth;
    std::optional<float> stand_off_m;
    std::vector<int> covered_faces;  ///< Of the body; none is covered by an earlier garment.
};

/// All that a garment's code sees: its knobs, and the body by stations and rungs.
class Fitter {
public:
    Fitter(const Body& body, Dressing& dressing, const Garment& garment, const Worn& worn);

    const KnobValue& value_of(std::string_view knob) const;
    bool flag(std::string_view knob) const { return std::get<bool>(value_of(knob)); }
    float number(std::string_view knob) const { return static_cast<float>(std::get<double>(value_of(knob))); }
    bool is(std::string_view knob, std::string_view choice) const {
        return std::get<std::string>(value_of(knob)) == choice;
    }

    OnHair on_hair() const { return dressing_.on_hair; }
    void hide_ears() { dressing_.shows_ears = false; }

    const Body& body() const { return body_; }

    /// The stand-off for cloth over these faces of the body: one rung beyond what is already worn there, and no closer
    /// than `least`.
    float take_rung_m(std::span<const int> body_faces, Rung least);
    /// Cloth over a region, on that rung.
    Sheet cut(const std::vector<Form>& forms, const Region& region, Zone zone, Rung least);

    /// Adds cloth with its edges turned in to what is under them. The skin that it shuts in is culled.
    void sew(Sheet cloth);
    /// Adds cloth that hangs free at its edges, and so hides nothing for certain.
    void hang(Sheet cloth);
    /// Takes strands, balls and lofts.
    Sheet& solids() { return fitted_.cloth; }

    Anchor centre(Station station) const { return centre_of(body_, station); }
    /// On top of what is worn at a place on the trunk or head, with Z pointing away from the body.
    Anchor on(Station station, float turn_deg) const;
    /// Upright, and level with the shoulder blades, which stand out furthest.
    Anchor on_back() const;
    /// A whole station of the trunk or head, on the rung of the last cut.
    Ring ring(Station station) const;

    Fitted finish() { return std::move(fitted_); }

private:
    void cover_under(const Sheet& cloth, std::span<const OpenEdge> edges);
    void add(const Sheet& cloth);

    const Body& body_;
    Dressing& dressing_;
    const Garment& garment_;
    const Worn& worn_;
    std::vector<float> own_height_m_;  ///< Of this garment, by face of the body.
    float rung_m_ = 0;
    Fitted fitted_;
};

/// The part of some forms that is in a region, lying on the skin.
Sheet cut_forms(const Body& body, const std::vector<Form>& forms, const Region& region, Zone zone);

/// A raised copy of part of the cloth: a pocket, a lapel, a cuff.
Sheet cut_patch(const Sheet& cloth, const Region& region, Zone zone);

/// The body's face under each of the cloth's.
std::vector<int> faces_under(const Sheet& cloth);

/// Lets cloth that hangs from the seat swing with the thighs without bending at the knee.
void free_from_knees(Sheet& cloth);

/// A row of buttons on whatever is worn there.
void add_buttons(Fitter& fit, Station lowest, Station highest, int count, float turn_deg, Zone zone);

}  // namespace fitgate::gen
