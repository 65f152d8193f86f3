#pragma once

#include <string>
#include <string_view>

#include "qa/model/image.h"

namespace fitgate {

/// What the image module exports, as `fitgate_image_codecs`. Each function returns an error message, or nothing.
struct ImageCodecs {
    std::string (*encode_png)(const Image& image, std::string& bytes);
    /// `extension` says which format to expect, such as "png".
    std::string (*decode)(std::string_view bytes, const std::string& extension, Image& image);
};

}  // namespace fitgate
