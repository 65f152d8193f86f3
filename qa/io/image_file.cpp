#include "qa/io/image_file.h"

#include <fmt/format.h>

#include "qa/io/detail/image_codecs.h"
#include "qa/io/installation.h"
#include "qa/io/platform.h"
#include "qa/model/error.h"

namespace fitgate {
namespace {

const ImageCodecs& codecs() {
    static const void* const loaded = load_symbol(image_module_path(), "fitgate_image_codecs");
    return *static_cast<const ImageCodecs*>(loaded);
}

}  // namespace

std::string encode_png(const Image& image) {
    std::string bytes;
    const std::string problem = codecs().encode_png(image, bytes);
    if (!problem.empty()) throw EnvironmentError(problem);
    return bytes;
}

Image decode_image(std::string_view bytes, std::string_view name) {
    const std::string extension = bytes.starts_with("\xFF\xD8") ? "jpg" : bytes.starts_with("RIFF") ? "webp" : "png";
    Image image;
    const std::string problem = codecs().decode(bytes, extension, image);
    if (!problem.empty()) throw InputError(fmt::format("{}: {}.\nSave it again as PNG or JPEG.", name, problem));
    return image;
}

}  // namespace fitgate
