#pragma once

#include "qa/exam/outfit_recipe.h"
#include "qa/suite/subjects/play_plan.h"

namespace fitgate {

/// Dressed characters that go through a plan's clips and frame gates. A subclass says only how to make them.
class CharacterSubject : public Subject {
public:
    struct Member {
        std::string name;
        Variant variant;
    };

    CharacterSubject(std::shared_ptr<const PlayPlan> plan, std::vector<Member> members)
        : plan_(std::move(plan)), members_(std::move(members)) {}

    std::vector<CaseName> cases() const override;
    std::string content_key() const override;
    Examination run(std::span<const CaseName> wanted) const override;
    std::string case_key(const CaseName& name) const override;
    Variant variant(const std::string& subject_name) const override;
    void show(std::span<const EvidenceRequest> requests, const EvidenceTaker& take) const override;

protected:
    virtual Outfit make(std::size_t member) const = 0;
    /// Its earlier version, or null.
    virtual std::shared_ptr<const Character> published(std::size_t member) const = 0;

    /// Whether a baseline is to hold it to its cover and silhouette.
    virtual bool has_extents() const { return true; }

    /// Whether `recipe` gives one.
    virtual bool has_recipe() const { return false; }
    /// That of the first member, whose `make` does what `assemble` does with these files.
    std::shared_ptr<OutfitRecipe> recipe_from(std::vector<std::string> files,
                                              std::function<Outfit(std::span<const Asset>)> assemble) const;

    /// Everything besides `make` on which `content_key` depends.
    std::string settings_key() const;

    std::size_t member_named(const std::string& name) const;

private:
    Outfit as_planned(Outfit outfit, std::size_t member) const;
    Outfit outfit_of(std::size_t member) const { return as_planned(make(member), member); }
    std::vector<Playback> playlist_of(Outfit& outfit) const;

    std::shared_ptr<const PlayPlan> plan_;
    std::vector<Member> members_;
};

}  // namespace fitgate
