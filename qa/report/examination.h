#pragma once

#include <functional>

#include "qa/io/folder_lock.h"
#include "qa/judge/extent.h"
#include "qa/judge/series.h"
#include "qa/model/finding.h"
#include "qa/outfit/dressed.h"

namespace fitgate {

struct PartRecord {
    std::string name;
    std::string role;
    std::size_t triangles = 0;
    std::string kind;
};

struct SubjectRecord {
    std::string name;
    std::vector<PartRecord> parts;
    std::vector<std::string> notes;
    WornGarments worn = {};
};

/// Without the extents of its garments.
SubjectRecord describe_subject(const Dressed& dressed);

/// The scripts of one 3D view.
struct SceneFiles {
    std::string own;
    /// Meshes and poses, which other views may use too, by their paths from the output folder.
    std::map<std::string, std::string> shared;
};

/// What lets a reviewer see one finding. Any of it may be empty.
struct Evidence {
    std::string png;
    SceneFiles scene;
    Series series;
    std::string glb = {};  ///< The subject and its clip, with the fault in vertex colours.
};

/// Which of the evidence is wanted.
enum class Showing { picture, picture_and_motion, glb };

/// A finding to be shown. The case and the finding must outlive it.
struct EvidenceRequest {
    const CaseResult* result;
    const Finding* finding;
    Showing showing;
};

/// Is given each request's evidence, with its number, in any order and on any thread.
using EvidenceTaker = std::function<void(std::size_t request, Evidence evidence)>;

/// What gates found on one subject, before any baseline is applied.
struct Examination {
    SubjectRecord record;
    std::vector<CaseResult> cases;
    // A suite has these for all its subjects at once, and leaves them empty.
    Figures limits;                            ///< Those in force, as `gate.name`.
    std::map<std::string, Evidence> evidence;  ///< By the `image` of a finding, which is written already.
    std::vector<std::string> arguments = {};   ///< See `Variant::arguments`.
    FolderLock lock = {};                      ///< Of the folder of those pictures, until they are reported.
};

}  // namespace fitgate
