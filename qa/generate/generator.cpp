#include "qa/generate/generator.h"

#include <algorithm>

#include "qa/generate/wardrobe/fitter.h"
#include "qa/generate/wardrobe/wardrobe.h"

namespace fitgate {
namespace {

using namespace gen;

struct Choice {
    const Garment* garment;
    const Worn* worn;
};

/// From the inside out, less the hair under a helmet.
std::vector<Choice> dressing_order(const Config& config, OnHair& on_hair) {
    std::vector<Choice> choices;
    for (const auto& [slot, worn] : config.wear) {
        choices.push_back({find_garment(config.wardrobe, worn.name), &worn});
        on_hair = std::max(on_hair, choices.back().garment->on_hair);
    }
    if (on_hair == OnHair::replaces) {
        std::erase_if(choices, [](const Choice& choice) { return choice.garment->layer == Layer::hair; });
    }
    std::ranges::sort(choices, {}, [](const Choice& choice) { return choice.garment->layer; });
    return choices;
}

class PartMaker {
public:
    PartMaker(const Config& config, const Skeleton& skeleton)
        : materials_(make_materials(config)), inverse_binds_(rest_world_transforms(skeleton)) {
        for (Affine& bind : inverse_binds_) bind = bind.inverse(Eigen::Isometry);
    }

    Part operator()(std::string_view name, Role role, const Sheet& sheet) const {
        Part part{
            std::string(name), std::string(name), {}, role, {.role = role}, to_mesh(sheet, materials_, inverse_binds_)};
        // The inside of a skirt or hood shows.
        for (Material& material : part.mesh.materials) material.double_sided = role == Role::garment;
        return part;
    }

private:
    std::vector<Material> materials_;
    std::vector<Affine> inverse_binds_;
};

Sheet uncovered_skin(const Body& body, const Dressing& dressing, std::initializer_list<Form> forms) {
    std::vector<int> faces;
    for (const Form form : forms) {
        std::ranges::copy_if(body.faces_of(form), std::back_inserter(faces),
                             [&](int face) { return !dressing.is_covered[face]; });
    }
    return select_faces(body.surface, faces);
}

}  // namespace

Character build_character(const Config& config) {
    validate(config, config.name);
    const Physique physique(config);
    const Body body = make_body(physique);
    Character character{config.name, make_skeleton(physique), {}};
    const PartMaker make_part(config, character.skeleton);

    Dressing dressing(body);
    std::vector<Part> garments;
    std::vector<Part> culled;
    for (const auto& [garment, worn] : dressing_order(config, dressing.on_hair)) {
        Fitter fit(body, dressing, *garment, *worn);
        garment->make(fit);
        Fitted fitted = fit.finish();
        Declaration& declared = garments.emplace_back(make_part(garment->name, Role::garment, fitted.cloth)).declared;
        declared.layer = static_cast<int>(garment->layer);
        declared.stand_off_m = fitted.stand_off_m;
        dressing.put_on(std::move(fitted.cloth));
        if (fitted.covered_faces.empty()) continue;
        declared.covers = {"skin.under-" + garment->name};
        culled.push_back(make_part(declared.covers[0], Role::skin, select_faces(body.surface, fitted.covered_faces)));
        culled.back().declared.culled = true;
    }

    std::vector<Part>& parts = character.parts;
    parts.reserve(4 + garments.size() + culled.size());
    parts.push_back(
        make_part("skin.body", Role::skin, uncovered_skin(body, dressing, {Form::trunk, Form::arms, Form::legs})));
    Sheet head = uncovered_skin(body, dressing, {Form::head});
    head.append(make_nose(body, physique));
    parts.push_back(make_part("skin.head", Role::skin, head));
    parts.push_back(make_part(face_part_name, Role::skin, make_face(body, physique, config.expression)));
    if (dressing.shows_ears) {
        parts.push_back(make_part(ears_part_name, Role::skin, make_ears(body)));
        parts.back().declared.allow_through = true;
    }
    std::ranges::move(garments, std::back_inserter(parts));
    std::ranges::move(culled, std::back_inserter(parts));
    return character;
}

}  // namespace fitgate
