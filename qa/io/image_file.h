#pragma once

#include "qa/io/files.h"
#include "qa/model/image.h"

namespace fitgate {

/// The same picture always gives the same bytes.
std::string encode_png(const Image& image);

inline void write_png(const Path& path, const Image& image) {
    write_atomically(path, encode_png(image));
}

/// PNG, JPEG or WebP. `name` is for the `InputError` that damaged bytes cause.
Image decode_image(std::string_view bytes, std::string_view name);

inline Image read_image(const Path& path) {
    return decode_image(read_file(path), path.string());
}

}  // namespace fitgate
