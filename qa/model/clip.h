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
};

struct MorphTrack {
    std::string morph;
    Channel<float> weight;
};

/// Local motion for the bones of one skeleton; `bind_clip` moves it to another.
struct Clip {
    std::string name;
    std::vector<Track> tracks;
    std::vector<MorphTrack> morph_tracks;
};

/// The sorted times at which any channel has a key.
std::vector<float> key_times(const Clip& clip);

}  // namespace fitgate
