#pragma once

#include "qa/model/asset.h"
#include "qa/model/finding.h"
#include "qa/motion/clip_binding.h"
#include "qa/motion/skinning.h"

namespace fitgate {

struct RigFamily;

/// A clip as it plays on one character.
struct Playback {
    Clip clip;                   ///< On the character's skeleton. Its name is unique in its playlist.
    std::vector<float> times_s;  ///< One per frame.
    std::string argument;        ///< What `--clips` would take to play just this.

    bool is_continuous = false;  ///< Whether to look between the frames too.
    bool has_springs = false;    ///< Whether the clip has them baked in.

    bool is_range_of_motion = false;
    bool is_in_full = false;  ///< Whether each frame is searched afresh, with no answer kept from those beside it.

    bool is_rest() const { return clip.name == rest_clip_name; }
};

Playback rest_playback();

/// The time in the clip at which a finding is worst.
float worst_time_s(const Playback& playback, const Finding& finding);

/// The clips that one `FILE[#NAME]` or `builtin:GLOB` asks for.
struct ClipFile {
    Asset asset;  ///< Without its other clips. Of its meshes only the joints are left, for its bind pose.
    bool has_other_clips = false;
    bool is_builtin = false;
    bool is_range_of_motion = false;
};

inline constexpr std::string_view builtin_prefix = "builtin:";

/// "rom" is long, so it plays only by its whole name. Throws `InputError` if the glob matches none.
ClipFile builtin_clip_file(const std::string& glob);

/// Throws `InputError` if the file has no clip, none of that name, or one that cannot be played.
ClipFile read_clip_file(const std::string& argument);

struct PlayOptions {
    float fps = 30;  ///< Or `fps_of_keys`.
    Proportions proportions = Proportions::from_clip;
    bool is_continuous = false;
    bool has_springs = true;
    std::shared_ptr<const std::vector<RigFamily>> families = {};  ///< Null for just the shipped ones.
    bool is_in_full = false;
};

/// The rest pose, then every clip. Throws `InputError` for a clip that neither fits nor can be retargeted.
std::vector<Playback> make_playlist(const Character& character, std::span<const ClipFile> files,
                                    const PlayOptions& options, std::vector<std::string>& notes);

/// Says whether springs swing, and whether an engine that keeps fewer weights would differ.
void note_how_it_is_posed(const Character& character, std::span<const Playback> playlist,
                          std::vector<std::string>& notes);

/// The rest pose is as modelled, with no constraint applied.
Posture posture_at(const Skeleton& skeleton, const Playback& playback, float time_s);

}  // namespace fitgate
