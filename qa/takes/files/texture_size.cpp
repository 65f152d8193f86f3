#include "qa/takes/files/texture_size.h"

#include <algorithm>

#include "qa/io/detail/stb_decoders.h"
#include "qa/io/image_file.h"
#include "qa/model/error.h"

namespace fitgate {

int longer_side_px(const Texture& texture) {
    if (texture.bytes.empty()) return 0;
    if (const std::optional<int> side_px = longer_side_in_header_px(texture.bytes)) return *side_px;
    try {
        const Image image = decode_image(texture.bytes, texture.name);
        return std::max(image.width, image.height);
    } catch (const InputError&) {
        return 0;
    }
}

}  // namespace fitgate
