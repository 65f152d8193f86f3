#pragma once

#include <memory>
#include <optional>

#include "qa/judge/variant.h"
#include "qa/report/examination.h"

namespace fitgate {

struct OutfitRecipe;

struct CaseName {
    std::string subject;
    std::string clip;
    std::string gate;

    std::string id() const { return subject + "/" + clip + "/" + gate; }
};

/// Something that a suite examines, and the unit that is scheduled, cached and dealt to shards. Its cases may name
/// several subjects that share work, such as the expressions of one body.
///
/// Methods are called from many threads. An `InputError` from `content_key` or `run` becomes one error case, and the
/// run goes on.
class Subject {
public:
    virtual ~Subject() = default;

    /// Every case, with those of one subject name together. Reads no file.
    virtual std::vector<CaseName> cases() const = 0;

    /// Text that changes whenever any result might, unless `case_key` changes for it.
    virtual std::string content_key() const = 0;

    /// One judged result for each of `wanted`, in its order. A result must not depend on which others are wanted,
    /// and none may be: the record is needed all the same.
    virtual Examination run(std::span<const CaseName> wanted) const = 0;

    /// What matters to only this case, such as its clip's content and its gate's version.
    virtual std::string case_key(const CaseName& /*name*/) const { return {}; }

    /// If `content_key` is slow and reads no file: text that determines it, for one build of fitgate.
    virtual std::string recipe_key() const { return {}; }

    /// Tells whether two shards had the same inputs. Every shard asks it of every family, so it should be quick.
    virtual std::string inputs_key() const { return content_key(); }

    virtual Variant variant(const std::string& subject_name) const { return {subject_name}; }

    /// For findings that `run` made, in this process or another, or that a baseline holds. They may share work.
    virtual void show(std::span<const EvidenceRequest> requests, const EvidenceTaker& take) const;

    /// Its family's figure, for the contact sheet and the board.
    virtual std::optional<Character> portrait() const { return std::nullopt; }

    /// The dressed character, if what it wears was fitted to it in memory and so is in no file.
    virtual std::optional<Character> fitted_copy(const std::string& /*subject_name*/) const { return std::nullopt; }

    /// Null unless it is made of files that could be edited. It must not outlive the subject.
    virtual std::shared_ptr<OutfitRecipe> recipe() const { return nullptr; }
};

using Subjects = std::vector<std::unique_ptr<Subject>>;

/// The gate of the one case that stands for a subject or file that could not be read.
inline constexpr std::string_view load_gate_name = "load";

CaseResult load_error(const std::string& subject_name, std::string_view problem);

/// A subject that has only that case.
std::unique_ptr<Subject> broken_subject(std::string name, std::string problem);

}  // namespace fitgate
