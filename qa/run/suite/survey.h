#pragma once

#include <vector>

#include "qa/io/files.h"

namespace fitgate {

/// A bare body with the garments that fit its skeleton, or a dressed character with none.
struct SurveyedFigure {
    Path file;
    bool is_all_skin = false;  ///< As `check` would guess for the file alone.
    std::vector<Path> garments;
    std::vector<Path> clips;
};

/// A guess at what a folder holds. Paths are from the working folder.
struct Survey {
    std::vector<SurveyedFigure> figures;
    std::vector<Path> configs;
    std::vector<Path> catalogues;                        ///< Their folders. Their files are not looked at singly.
    std::vector<std::pair<Path, std::string>> left_out;  ///< With the reason.
};

/// Reads every model and config under the folder. Of one model in several formats, it takes the glTF.
Survey survey_folder(const Path& folder);

}  // namespace fitgate
