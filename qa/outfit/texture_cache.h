#pragma once

#include <map>

#include "qa/model/image.h"
#include "qa/model/mesh.h"

namespace fitgate {

/// Decodes each texture once, and only when asked: the decoder takes a quarter of a second to load.
class TextureCache {
public:
    /// Null if it is missing or cannot be read: that must not stop a geometry check.
    const Image* image_of(const Texture& texture);

private:
    std::map<const Texture*, std::unique_ptr<Image>> images_;
};

}  // namespace fitgate
