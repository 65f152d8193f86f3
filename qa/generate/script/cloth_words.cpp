#include <algorithm>

#include "qa/generate/script/detail/script.h"

namespace fitgate::gen {
namespace {

void spend_on(Script& script, const Sheet& sheet, std::size_t passes) {
    script.spend(passes * sheet.faces.size(), sheet.points.size() * sizeof(Point) + sheet.faces.size() * sizeof(Face));
}

/// The first argument, which is to be worked on in `passes` passes over its faces.
Piece& piece_in_hand(const Call& call, std::size_t passes = 1) {
    call.script.trial();
    auto& piece = call[1].as<Piece>();
    if (piece.is_finished) call.script.refuse("this cloth is on the body already", "Shape it before sew or hang");
    spend_on(call.script, piece.sheet, passes);
    return piece;
}

Piece& piece_to_divide(const Call& call) {
    call[1].as<Piece>();
    return piece_in_hand(call, call[2].as<Region>().fields.size());
}

void record_putting_on(Script& script, Piece piece, void (Fitter::*put_on)(Sheet)) {
    script.record([made = std::move(piece), put_on](Sewing& sewing) {
        Sheet cloth = laid_on(sewing.fit.body(), made.sheet, sewing.rungs_m[made.cut_number]);
        if (made.is_free_from_knees) free_from_knees(cloth);
        (sewing.fit.*put_on)(std::move(cloth));
    });
}

int cut_cloth(const Call& call) {
    static const std::vector<std::string> form_names{"trunk", "arms", "legs", "head", "drape", "veil"};
    static const std::vector<std::string> rung_names{"snug", "next", "mid", "outer", "over"};
    constexpr std::size_t body_faces = 1000;
    std::vector<Form> forms;
    for (const ScriptValue& name : call[1].list(1, form_count)) {
        const auto form = static_cast<Form>(name.choice(form_names, "form"));
        if (std::ranges::count(forms, form) == 0) forms.push_back(form);
    }
    const Region& region = call[2].as<Region>();
    const Zone zone = call[3].zone();
    const Rung least = call[4].is_given() ? static_cast<Rung>(call[4].choice(rung_names, "rung")) : Rung::next;
    call.script.spend(body_faces * region.fields.size(), 0);
    const std::size_t number = call.script.trial().rungs_m.size();
    Sheet cloth = cut_forms(dress_form(), forms, region, zone);
    if (cloth.faces.empty())
        call.script.refuse("no part of these forms is in the region", "Widen the region, or cut from another form");
    spend_on(call.script, cloth, 1);
    call.script.record([faces = faces_under(cloth), least](Sewing& sewing) {
        sewing.rungs_m.push_back(sewing.fit.take_rung_m(faces, least));
    });
    return call.script.give(Piece{std::move(cloth), number});
}

int cut_cloth_away(const Call& call) {
    Sheet& cloth = piece_to_divide(call).sheet;
    cut_away(cloth, call[2].as<Region>());
    return 0;
}

int dye_cloth(const Call& call) {
    Sheet& cloth = piece_to_divide(call).sheet;
    dye(cloth, call[2].as<Region>(), call[3].zone());
    return 0;
}

int patch_cloth(const Call& call) {
    const Piece& whole = piece_to_divide(call);
    Sheet patch = cut_patch(whole.sheet, call[2].as<Region>(), call[3].zone());
    record_putting_on(call.script, {std::move(patch), whole.cut_number, whole.is_free_from_knees}, &Fitter::hang);
    return 0;
}

int swell_cloth(const Call& call) {
    Sheet& cloth = piece_in_hand(call).sheet;
    if (call[2].type() == LUA_TFUNCTION) {
        swell(cloth,
              [&, function = call[2].kept_function()](const Chart& at) { return call.script.evaluate(function, at); });
    } else {
        swell(cloth, [plies = static_cast<float>(call[2].number())](const Chart&) { return plies; });
    }
    return 0;
}

int free_cloth_from_knees(const Call& call) {
    piece_in_hand(call).is_free_from_knees = true;
    return 0;
}

template <void (Fitter::*PutOn)(Sheet)>
int finish_cloth(const Call& call) {
    Piece& piece = piece_in_hand(call);
    piece.is_finished = true;
    record_putting_on(call.script, piece, PutOn);
    return 0;
}

int leave_ears_out(const Call& call) {
    call.script.record([](Sewing& sewing) { sewing.fit.hide_ears(); });
    return 0;
}

}  // namespace

std::span<const Word> cloth_words() {
    static constexpr std::array<Word, 9> words{{
        {"cut", 4, cut_cloth},
        {"cut_away", 2, cut_cloth_away},
        {"dye", 3, dye_cloth},
        {"patch", 3, patch_cloth},
        {"swell", 2, swell_cloth},
        {"free_from_knees", 1, free_cloth_from_knees},
        {"sew", 1, finish_cloth<&Fitter::sew>},
        {"hang", 1, finish_cloth<&Fitter::hang>},
        {"hide_ears", 0, leave_ears_out},
    }};
    return words;
}

}  // namespace fitgate::gen
