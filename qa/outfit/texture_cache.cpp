#include "qa/outfit/texture_cache.h"

#include "qa/io/image_file.h"
#include "qa/model/error.h"

namespace fitgate {

const Image* TextureCache::image_of(const Texture& texture) {
    const auto [known, is_new] = images_.try_emplace(&texture);
    try {
        if (is_new && !texture.bytes.empty())
            known->second = std::make_unique<Image>(decode_image(texture.bytes, texture.name));
    } catch (const InputError&) {
        return nullptr;
    }
    return known->second.get();
}

}  // namespace fitgate
