#include "qa/suite/subject.h"

#include "qa/io/text.h"
#include "qa/model/error.h"

namespace fitgate {
namespace {

class BrokenSubject final : public Subject {
public:
    BrokenSubject(std::string name, std::string problem) : name_(std::move(name)), problem_(std::move(problem)) {}

    std::vector<CaseName> cases() const override {
        return {{name_, std::string(rest_clip_name), std::string(load_gate_name)}};
    }
    std::string content_key() const override { throw InputError(problem_); }
    Examination run(std::span<const CaseName> /*wanted*/) const override { throw InputError(problem_); }

private:
    std::string name_;
    std::string problem_;
};

}  // namespace

void Subject::show(std::span<const EvidenceRequest> requests, const EvidenceTaker& take) const {
    for (std::size_t i = 0; i < requests.size(); ++i) take(i, {});
}

CaseResult load_error(const std::string& subject_name, std::string_view problem) {
    return {subject_name, std::string(rest_clip_name), std::string(load_gate_name), Status::error, printable(problem)};
}

std::unique_ptr<Subject> broken_subject(std::string name, std::string problem) {
    return std::make_unique<BrokenSubject>(std::move(name), std::move(problem));
}

}  // namespace fitgate
