#pragma once

#include <span>
#include <vector>

#include "qa/io/files.h"

namespace fitgate {

/// Parts of a body, and the garments that take their place.
struct SurveyedRegion {
    std::vector<std::string> parts;
    std::vector<Path> garments;
};

/// A bare body with the garments that fit its skeleton, or a dressed character with none.
struct SurveyedFigure {
    Path file;
    bool is_all_skin = false;    ///< As `check` would guess for the file alone.
    std::vector<Path> garments;  ///< Those that replace no part.
    std::vector<Path> clips;
    std::vector<SurveyedRegion> regions;  ///< The lowest first. Two may share a part, as dresses and shirts do.

    std::size_t garment_count() const;
};

/// A guess at what a folder holds. Paths are from the working folder.
struct Survey {
    std::vector<SurveyedFigure> figures;
    std::vector<Path> clips_with_a_mesh;                 ///< They are among the figures' clips.
    std::vector<std::pair<Path, std::string>> left_out;  ///< With the reason.
};

/// Reads every model among the files. Of one model in several formats, it takes the glTF.
Survey survey_files(std::span<const Path> files);

}  // namespace fitgate
