#pragma once

#include <string>
#include <vector>

#include "qa/model/skeleton.h"

namespace fitgate {

enum class Interpolation { step, linear, cubic };

/// Keys of one property. An empty channel leaves the property at rest.
template <class Value>
struct Channel {
    Interpolation interpolation = Interpolation::linear;
    std::vector<float> times_s;  ///< Never decreasing.
    std::vector<Value> values;   ///< One per key; for `cubic` three: in-tangent, value, out-tangent.

    bool empty() const { return times_s.empty(); }
};

struct Track {
    BoneIndex bone = no_bone;
    Channel<Vec3> translation;
    Channel<Quat> rotation;
    Channel<Vec3> scale;
    Channel<Vec3> compensation = {};  ///< Of `Transform`. A track with a scale and none of this has none.
};

struct MorphTrack {
    std::string morph;
    Channel<float> weight;
    std::string channel = {};  ///< That of the one target which it moves. If empty, it moves all of its name.
};

/// Local motion for the bones of one skeleton; `bind_clip` moves it to another.
struct Clip {
    std::string name;
    std::vector<Track> tracks;
    std::vector<MorphTrack> morph_tracks;
    std::vector<MorphTrack> expression_tracks = {};  ///< Named by `Expression`.
    bool is_for_any_humanoid = false;                ///< A VRM animation, which plays by the humanoid maps.
    float frames_per_s = 0;                          ///< Its file's, where its keys do not tell.
    std::vector<std::string> notes = {};             ///< What of it is not played.
    std::string refusal = {};                        ///< Why it cannot be played, and on a second line the remedy.
};

/// The sorted times at which any channel has a key.
std::vector<float> key_times(const Clip& clip);

}  // namespace fitgate
