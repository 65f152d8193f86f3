#pragma once

#include <map>

#include "qa/io/files.h"
#include "qa/io/staged_file.h"
#include "qa/model/clip.h"
#include "qa/model/finding.h"
#include "qa/motion/humanoid/rig_family.h"

namespace fitgate {

inline constexpr int provenance_schema = 1;

struct ClipOrigin {
    std::string clip;
    Path source;
    std::string take;       ///< The clip's name in the source.
    std::string keys_hash;  ///< Of the take's keys, which a `.gltf` keeps in another file.
    RigFamily family;       ///< Without a name for a clip that was not retargeted.
};

/// How a GLB came to be.
struct Provenance {
    std::string command;
    std::vector<ClipOrigin> origins;
    std::map<std::string, std::string> settings;
    std::map<std::string, Status> verdicts;  ///< By case id.
};

std::string hash_of_keys(const Clip& clip);
std::string hash_of_rig(const Skeleton& skeleton);

/// `walk.provenance.json` for `walk.glb`.
Path provenance_path(const Path& glb);

/// For each bone of the target, the take's bone that the GLB's first clip was made from. Empty if its provenance is
/// missing or does not say.
std::map<std::string, std::string> recorded_sources(const Path& glb);

/// One of the "settings" of a GLB's provenance; empty if it does not say.
std::string recorded_setting(const Path& glb, const std::string& name);

/// A mesh-less GLB and its provenance. A source's own provenance is carried along.
void stage_clip_pack(const Path& path, const Skeleton& skeleton, std::span<const Clip> clips,
                     const Provenance& provenance, StagedFiles& files);
/// Writes both or neither.
void write_clip_pack(const Path& path, const Skeleton& skeleton, std::span<const Clip> clips,
                     const Provenance& provenance);

/// Copies a GLB with one clip renamed and every other byte of its data as it was; `out` may be `source`.
/// `old_name` may be empty if there is only one clip. Throws `InputError`.
void rename_clip(const Path& source, const std::string& old_name, const std::string& new_name, const Path& out);

}  // namespace fitgate
