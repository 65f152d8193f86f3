#pragma once

#include "qa/exam/exam.h"
#include "qa/io/files.h"
#include "qa/outfit/assemble.h"
#include "qa/report/examination.h"

namespace fitgate {

/// Files to put together and play.
struct OutfitFiles {
    std::vector<std::string> files;  ///< From the skin outwards.
    std::vector<std::string> clips;  ///< Each is `FILE[#NAME]`.
    Selection selection;
    PlayOptions play;
};

struct DressedSubject {
    Outfit outfit;
    std::vector<std::string> files;  ///< Those that hold its parts.
    std::vector<Playback> playlist;
    bool has_own_clips = false;
};

/// Reads and joins the files, and plays no clip.
Outfit load_outfit(std::span<const std::string> files, const Selection& selection);

/// Reads the files, and puts the clips in `clip_files`. Given any clips, a file of only animation among `files` counts
/// as more clips, which is what a shell makes of `--clips walk/*.glb`.
std::vector<Asset> read_worn_files(const OutfitFiles& outfit_files, std::vector<ClipFile>& clip_files);

/// Reads and joins the files, and plays the clips.
DressedSubject load_subject(const OutfitFiles& outfit_files);

/// In all its clips, with one for the rest pose.
std::size_t count_frames(const DressedSubject& subject);

/// Runs the plan on the subject, and writes up to `most_images` pictures under `folder`: first one for each cause,
/// then those of other failures.
Examination check_subject(const DressedSubject& subject, const ExamPlan& plan, int most_images, const Path& folder);

/// For an examination that was made without them.
void add_pictures(const DressedSubject& subject, const ExamPlan& plan, int most_images, const Path& folder,
                  Examination& examination);

/// The words of the `fitgate check` that runs one of the subject's cases again, with `flags` at the end.
std::vector<std::string> command_for_case(const DressedSubject& subject, const CaseResult& result,
                                          std::span<const std::string> flags);

}  // namespace fitgate
