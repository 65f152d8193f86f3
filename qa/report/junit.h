#pragma once

#include "qa/io/files.h"
#include "qa/report/run_record.h"

namespace fitgate {

/// The text of `junit.xml`: one suite per gate and one test per case. `folder` is where the report goes, since GitLab
/// wants the path of a picture from the top of the project.
std::string junit_xml(const RunRecord& record, const Path& folder);

}  // namespace fitgate
