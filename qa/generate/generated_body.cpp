#include "qa/generate/generated_body.h"

#include <algorithm>

#include "qa/generate/generator.h"
#include "qa/generate/wardrobe/garment.h"
#include "qa/io/hash.h"
#include "qa/suite/content_keys.h"

namespace fitgate {
namespace {

/// Over all the clothes, but under hair and hats.
constexpr int layer_for_trying_on = static_cast<int>(gen::Layer::neck);

void put_on_last(const ModelledGarment& garment, const std::vector<Part>& fitted, Character& character) {
    std::vector<Part>& parts = character.parts;
    const auto is_culled = [](const Part& part) { return part.declared.culled; };
    parts.insert(std::ranges::find_if(parts, is_culled), fitted.begin(), fitted.end());
    name_parts_uniquely(parts, std::array{std::string(), fitted[0].file},
                        std::array{std::string("generated"), garment.name()});
}

}  // namespace

GeneratedBody::GeneratedBody(std::shared_ptr<const PlayPlan> plan, std::vector<Member> members,
                             std::shared_ptr<const GeneratedFamily> family, Shape shape,
                             std::vector<FacialExpression> expressions)
    : CharacterSubject(std::move(plan), std::move(members)),
      family_(std::move(family)),
      shape_(shape),
      expressions_(std::move(expressions)) {}

std::string GeneratedBody::content_key() const {
    // A fit takes longer than its gates do, so it is not made just to be hashed.
    if (family_->tried_on && !program_key().empty()) return content_hash(program_key() + recipe_key());
    return CharacterSubject::content_key();
}

Examination GeneratedBody::run(std::span<const CaseName> wanted) const {
    const auto for_all_expressions = fitted_parts();
    return CharacterSubject::run(wanted);
}

std::optional<Character> GeneratedBody::portrait() const {
    Character character = build_character(family_->config);
    if (const auto& garment = family_->tried_on)
        put_on_last(*garment, garment->fitted_to(character, layer_for_trying_on), character);
    return character;
}

std::optional<Character> GeneratedBody::fitted_copy(const std::string& subject_name) const {
    if (!family_->tried_on) return std::nullopt;
    return make(member_named(subject_name)).character;
}

Outfit GeneratedBody::make(std::size_t member) const {
    Outfit outfit{build_character(config_with(expressions_.at(member)))};
    if (const auto& garment = family_->tried_on) {
        put_on_last(*garment, *fitted_parts(), outfit.character);
        outfit.notes = garment->notes();
    }
    return outfit;
}

/// What was published is the config as it is written, so no other body has an earlier version.
std::shared_ptr<const Character> GeneratedBody::published(std::size_t /*member*/) const {
    const Config& own = family_->config;
    return shape_ == Shape{own.age, own.figure, own.build} ? family_->published : nullptr;
}

Config GeneratedBody::config_with(FacialExpression expression) const {
    Config config = family_->config;
    std::tie(config.age, config.figure, config.build, config.expression) =
        std::tie(shape_.age, shape_.figure, shape_.build, expression);
    return config;
}

std::shared_ptr<const std::vector<Part>> GeneratedBody::fitted_parts() const {
    if (!family_->tried_on) return nullptr;
    std::unique_lock lock(mutex_);
    if (auto held = fitted_.lock()) return held;
    // While a fit waits for its threads, this one may take up another task of the same subject.
    lock.unlock();
    auto fresh = std::make_shared<const std::vector<Part>>(
        family_->tried_on->fitted_to(build_character(config_with(FacialExpression::neutral)), layer_for_trying_on));
    lock.lock();
    fitted_ = fresh;
    return fresh;
}

}  // namespace fitgate
