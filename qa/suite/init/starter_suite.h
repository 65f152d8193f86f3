#pragma once

#include "qa/suite/init/survey.h"
#include "qa/suite/suite.h"

namespace fitgate {

/// The text of a commented suite for what was found, to be saved in `folder`.
std::string starter_suite(const Survey& survey, std::span<const StarterEntry> others, const Path& folder);

/// The files as a suite in `folder` lists them. Where all those of one kind in a folder are taken, it names them by a
/// glob, so that new ones join in.
std::vector<std::string> globs_for(std::span<const Path> files, const Path& folder);

}  // namespace fitgate
