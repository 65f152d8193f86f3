#pragma once

#include "qa/run/suite/survey.h"

namespace fitgate {

/// The text of a commented suite for what was found, to be saved in `folder`. Where all the files of one kind in a
/// folder are taken, it names them by a glob, so that new ones join in.
std::string starter_suite(const Survey& survey, const Path& folder);

}  // namespace fitgate
