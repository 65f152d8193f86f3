#include "qa/catalogue/dressed_subjects.h"

#include <algorithm>

#include "qa/catalogue/references.h"
#include "qa/catalogue/report/paints.h"
#include "qa/geometry/shape.h"
#include "qa/judge/losses.h"
#include "qa/model/names.h"
#include "qa/motion/skinning.h"

namespace fitgate::catalogue {
namespace {

enum class View { as_played, with_hidden_skin, cloth_over_cloth };

bool sees_what_is_played(std::string_view gate) {
    return gate == "cull" || gate == "seam" || gate == "retrofit";
}

class ViewedCharacter : public CharacterSubject {
public:
    ViewedCharacter(std::shared_ptr<const PlayPlan> plan, Member member, std::shared_ptr<const CatalogueInputs> inputs,
                    Descriptor descriptor, View view)
        : CharacterSubject(std::move(plan), {std::move(member)}),
          inputs_(std::move(inputs)),
          descriptor_(std::move(descriptor)),
          view_(view) {}

protected:
    Outfit make(std::size_t /*member*/) const override {
        return as_viewed(inputs_->store->assemble(descriptor_).outfit, view_);
    }

    bool has_recipe() const override { return !descriptor_.clothing.empty(); }

    /// Just the body and its clothes, with the skin that the game hides: that is what they must clear.
    std::shared_ptr<OutfitRecipe> recipe() const override {
        if (!has_recipe()) return nullptr;
        const Descriptor clothed{.name = descriptor_.name, .body = descriptor_.body, .clothing = descriptor_.clothing};
        std::map<std::string, std::size_t> numbers;
        std::vector<std::string> files;
        assemble(store().catalogue, clothed, [&](const std::string& file) {
            if (numbers.try_emplace(file, files.size()).second)
                files.push_back((store().catalogue.root / file).string());
            return store().model(file);
        });
        const View view = view_ == View::as_played ? View::with_hidden_skin : view_;
        std::shared_ptr<OutfitRecipe> made =
            recipe_from(files, [this, clothed, numbers, view](std::span<const Asset> assets) {
                const auto source = [&](const std::string& file) {
                    return std::make_shared<const Asset>(assets[numbers.at(file)]);
                };
                return as_viewed(assemble(store().catalogue, clothed, source).outfit, view);
            });
        made->wears_masks = false;
        std::erase_if(made->plan.gates, [](const FrameGate* gate) { return sees_what_is_played(gate->info.name); });
        return made;
    }

    Outfit as_viewed(Outfit outfit, View view) const {
        std::erase_if(outfit.character.parts, [](const Part& part) { return part.mesh.triangles.empty(); });
        for (Part& part : outfit.character.parts) {
            Declaration& declared = part.declared;
            declared.culled = declared.culled && view == View::as_played;
            declared.allow_through |= std::ranges::any_of(
                inputs_->allow_through, [&](const std::string& glob) { return glob_matches(glob, part.name); });
            if (view != View::cloth_over_cloth) continue;
            declared.allow_through |= part.role == Role::skin;
            declared.covers.clear();
        }
        return outfit;
    }

    std::shared_ptr<const Character> published(std::size_t /*member*/) const override {
        if (!inputs_->published || view_ != View::as_played) return nullptr;
        const Catalogue& earlier = inputs_->published->catalogue;
        const auto was_there = [&](const Wearing& worn) {
            return earlier.has(variant_file(worn.item, descriptor_.body));
        };
        if (!dangling_names(earlier, descriptor_).empty() || !std::ranges::all_of(descriptor_.clothing, was_there))
            return nullptr;
        return std::make_shared<Character>(dress(inputs_->published->assemble(descriptor_).outfit).character());
    }

    bool has_extents() const override { return view_ == View::as_played; }

    const Descriptor& descriptor() const { return descriptor_; }
    const Store& store() const { return *inputs_->store; }

private:
    std::shared_ptr<const CatalogueInputs> inputs_;
    Descriptor descriptor_;
    View view_;
};

class DressedCharacter final : public ViewedCharacter {
public:
    DressedCharacter(const std::shared_ptr<const PlayPlan>& plan, const Member& member,
                     const std::shared_ptr<const CatalogueInputs>& inputs, const Descriptor& look, bool has_portrait)
        : ViewedCharacter(plan, member, inputs, look, View::as_played),
          unhidden_(plan, member, inputs, look, View::with_hidden_skin),
          has_portrait_(has_portrait) {}

    Examination run(std::span<const CaseName> wanted) const override {
        std::vector<CaseName> own;
        std::vector<CaseName> others;
        for (const CaseName& name : wanted) (is_own(name.gate) ? own : others).push_back(name);
        Examination played = ViewedCharacter::run(own);
        if (others.empty()) return played;
        std::vector<CaseResult> unhidden = unhidden_.run(others).cases;
        Examination whole{std::move(played.record), {}};
        std::array next{unhidden.begin(), played.cases.begin()};
        for (const CaseName& name : wanted) whole.cases.push_back(std::move(*next[is_own(name.gate) ? 1 : 0]++));
        return whole;
    }

    void show(std::span<const EvidenceRequest> requests, const EvidenceTaker& take) const override {
        const auto is_as_played = [this](const EvidenceRequest& one) {
            return is_own(one.result->gate) || is_loss(*one.finding);
        };
        for (const bool as_played : {true, false}) {
            std::vector<EvidenceRequest> some;
            std::vector<std::size_t> numbers;
            for (std::size_t i = 0; i < requests.size(); ++i) {
                if (is_as_played(requests[i]) != as_played) continue;
                some.push_back(requests[i]);
                numbers.push_back(i);
            }
            const auto take_some = [&](std::size_t i, Evidence evidence) { take(numbers[i], std::move(evidence)); };
            as_played ? ViewedCharacter::show(some, take_some) : unhidden_.show(some, take_some);
        }
    }

    std::optional<Character> portrait() const override {
        if (!has_portrait_) return std::nullopt;
        return coloured_by_faces(store(), descriptor());
    }

private:
    /// Where nothing is hidden, the two views are one.
    bool is_own(const std::string& gate) const {
        return sees_what_is_played(gate) || std::ranges::none_of(descriptor().clothing, [&](const Wearing& worn) {
                   const Item* item = store().catalogue.find_item(worn.item);
                   return item != nullptr && (!item->hiding.hides.empty() || item->hiding.swaps_in_upper_torso);
               });
    }

    ViewedCharacter unhidden_;
    bool has_portrait_;
};

class OverlappingPair final : public ViewedCharacter {
public:
    using ViewedCharacter::ViewedCharacter;

    Examination run(std::span<const CaseName> wanted) const override {
        if (wanted.empty() || garments_overlap(make(0).character)) return ViewedCharacter::run(wanted);
        Examination skipped = ViewedCharacter::run({});
        for (const CaseName& name : wanted)
            skipped.cases.push_back(
                {name.subject, name.clip, name.gate, Status::skipped, "neither garment lies over the other"});
        return skipped;
    }

private:
    /// Each garment has them where it is worn alone.
    bool has_extents() const override { return false; }

    static bool garments_overlap(const Character& character) {
        // No gate looks further from a garment, and most pairs are settled by that.
        constexpr float reach_m = 0.2F;
        const Posture rest = rest_posture(character.skeleton);
        std::array<Soup, 2> garments;
        const auto side_of = [&](const Part& part) { return part.file == character.parts.back().file ? 1 : 0; };
        for (const Part& part : character.parts) {
            if (part.role != Role::skin) garments[side_of(part)].add(skin_mesh(part.mesh, rest), part.mesh.triangles);
        }
        for (Soup& garment : garments) garment.build_tree();
        const auto comes_near = [&](const Soup& own, const Soup& other) {
            return std::ranges::any_of(own.points_m,
                                       [&](const Vec3& point) { return bool(other.shape().nearest(point, reach_m)); });
        };
        if (!comes_near(garments[0], garments[1]) && !comes_near(garments[1], garments[0])) return false;
        const Fitting fitting(character);
        return std::ranges::any_of(fitting.covers, [&](const Cover& cover) {
            return is_examined(fitting, cover) && cover.area_m2 > 0 &&
                   side_of(fitting.part(cover.inner)) != side_of(fitting.part(cover.outer));
        });
    }
};

}  // namespace

bool judges_layers(const FrameGate& gate) {
    return gate.info.name == "poke" || gate.info.name == "layer" || gate.info.name == "pose";
}

std::unique_ptr<Subject> dressed_subject(const std::shared_ptr<const PlayPlan>& plan,
                                         const CharacterSubject::Member& member,
                                         const std::shared_ptr<const CatalogueInputs>& inputs,
                                         const Descriptor& descriptor, bool has_portrait) {
    return std::make_unique<DressedCharacter>(plan, member, inputs, descriptor, has_portrait);
}

std::unique_ptr<Subject> overlap_subject(const std::shared_ptr<const PlayPlan>& plan,
                                         const CharacterSubject::Member& member,
                                         const std::shared_ptr<const CatalogueInputs>& inputs,
                                         const Descriptor& descriptor) {
    return std::make_unique<OverlappingPair>(plan, member, inputs, descriptor, View::cloth_over_cloth);
}

}  // namespace fitgate::catalogue
