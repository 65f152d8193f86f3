#pragma once

#include "qa/report/reporter.h"
#include "qa/suite/cache.h"
#include "qa/suite/subject.h"

namespace fitgate {

/// What came of one `Subject`, before any baseline is applied.
struct SubjectOutcome {
    SubjectRecord record;
    CasesByVariant variants;
    std::size_t cases_run = 0;
    std::size_t cases_cached = 0;
};

/// Takes from the cache what it can of `wanted`, which must not be empty, runs the rest, and keeps the results.
SubjectOutcome outcome_of(const Subject& subject, std::span<const CaseName> wanted, const Cache& cache);

/// The subject's evidence for some of its findings, from the cache where it is there.
void show_examples(const Subject& subject, std::span<const Example* const> examples, const Cache& cache,
                   const EvidenceTaker& take);

}  // namespace fitgate
