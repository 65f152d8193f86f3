#pragma once

#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "qa/io/files.h"
#include "qa/suite/suite.h"

namespace fitgate::testing {

/// A folder that is removed with this object.
class ScratchFolder {
public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    std::string operator/(const std::string& name) const { return (path_ / name).string(); }

    /// Returns the file's path.
    std::string write(const std::string& name, std::string_view bytes) const;

private:
    Path path_;
};

struct Outcome {
    int exit_code = 0;
    std::string out;
    std::string err;
};

/// Runs the command line in this process.
Outcome run_fitgate(const std::vector<std::string>& words);

/// Those of the program.
const Registry& registry();

bool has_corpus();
/// A file under the folder that `FITGATE_CORPUS` names.
std::string corpus_file(const std::string& name);

}  // namespace fitgate::testing

#define SKIP_WITHOUT_CORPUS() \
    if (!fitgate::testing::has_corpus()) GTEST_SKIP() << "Set FITGATE_CORPUS to run the tests on real assets."
