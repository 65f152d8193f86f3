#pragma once

#include "qa/motion/skinning.h"
#include "qa/raster/textured.h"

namespace fitgate {

/// The drawn parts of a character in their own colours and textures.
struct OwnLook {
    /// The character must outlive this. A texture that cannot be decoded is left out.
    OwnLook(const Character& character, const Posture& posture);

    std::vector<PaintedMesh> meshes;
};

/// Whether a drawn part has one that can be decoded.
bool has_textures(const Character& character);

/// Rounds to 64 shades a channel. Nobody sees it, and a baseline's pictures take half the room.
Image with_fewer_shades(Image image);

/// At rest, from the front and from behind.
Image draw_portrait(const Character& character);

}  // namespace fitgate
