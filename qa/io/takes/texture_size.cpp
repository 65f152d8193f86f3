#include "qa/io/takes/texture_size.h"

#include <algorithm>

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"  // Inside stb_image, once it is inlined.
#endif
#include <stb_image.h>

#include "qa/io/image_file.h"
#include "qa/model/error.h"

namespace fitgate {

int longer_side_px(const Texture& texture) {
    if (texture.bytes.empty()) return 0;
    int width = 0;
    int height = 0;
    if (stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(texture.bytes.data()),
                              static_cast<int>(texture.bytes.size()), &width, &height, nullptr) != 0) {
        return std::max(width, height);
    }
    try {
        const Image image = decode_image(texture.bytes, texture.name);
        return std::max(image.width, image.height);
    } catch (const InputError&) {
        return 0;
    }
}

}  // namespace fitgate
