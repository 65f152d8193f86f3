#pragma once

#include <mutex>

#include "qa/generate/config.h"
#include "qa/repair/modelled_garment.h"
#include "qa/suite/subjects/character_subject.h"

namespace fitgate {

/// What all the bodies of one family have in common.
struct GeneratedFamily {
    Config config;
    std::string key;  ///< Of all that it is made from.
    std::shared_ptr<const Character> published = {};
    std::shared_ptr<const ModelledGarment> tried_on = {};
};

/// One age, figure and build of a family, with a member for each expression.
class GeneratedBody final : public CharacterSubject {
public:
    struct Shape {
        Age age;
        Figure figure;
        double build;

        bool operator==(const Shape&) const = default;
    };

    GeneratedBody(std::shared_ptr<const PlayPlan> plan, std::vector<Member> members,
                  std::shared_ptr<const GeneratedFamily> family, Shape shape,
                  std::vector<FacialExpression> expressions);

    // The members' names spell out their bodies.
    std::string recipe_key() const override { return family_->key + settings_key(); }
    std::string content_key() const override;
    Examination run(std::span<const CaseName> wanted) const override;
    std::optional<Character> portrait() const override;
    std::optional<Character> fitted_copy(const std::string& subject_name) const override;

private:
    Outfit make(std::size_t member) const override;
    std::shared_ptr<const Character> published(std::size_t member) const override;

    Config config_with(FacialExpression expression) const;
    /// The garment that is tried on, or null. It is fitted again only if nobody holds the last answer.
    std::shared_ptr<const std::vector<Part>> fitted_parts() const;

    std::shared_ptr<const GeneratedFamily> family_;
    Shape shape_;
    std::vector<FacialExpression> expressions_;
    mutable std::mutex mutex_;
    mutable std::weak_ptr<const std::vector<Part>> fitted_;
};

}  // namespace fitgate
