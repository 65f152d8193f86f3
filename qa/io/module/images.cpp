// The only code that links OpenImageIO.

#include <algorithm>

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>

#include "qa/io/detail/image_codecs.h"

namespace {

using fitgate::Image;

// Without this, OpenImageIO multiplies colour by alpha, which wipes a mask that keeps data in all four channels.
constexpr const char* keep_alpha_apart = "oiio:UnassociatedAlpha";

std::string encode_png(const Image& image, std::string& bytes) {
    const auto output = OIIO::ImageOutput::create("png");
    if (!output) return OIIO::geterror();
    std::vector<unsigned char> encoded;
    OIIO::Filesystem::IOVecOutput memory(encoded);
    output->set_ioproxy(&memory);
    const bool is_opaque = std::ranges::all_of(image.pixels, [](const fitgate::Rgba& pixel) { return pixel.a == 255; });
    OIIO::ImageSpec spec(image.width, image.height, is_opaque ? 3 : 4, OIIO::TypeDesc::UINT8);
    spec.attribute(keep_alpha_apart, 1);
    spec.attribute("png:compressionLevel", 3);
    spec.attribute("png:filter", 0x10);  // PNG_FILTER_SUB: quick, and good on flat shading.
    // The writer stamps the clock's time unless it is given one, and equal pictures should be equal files.
    spec.attribute("DateTime", "2000:01:01 00:00:00");
    const bool written = output->open("memory.png", spec) &&
                         output->write_image(OIIO::TypeDesc::UINT8, image.pixels.data(), sizeof(fitgate::Rgba)) &&
                         output->close();
    if (!written) return "PNG: " + output->geterror();
    bytes.assign(encoded.begin(), encoded.end());
    return {};
}

std::string decode(std::string_view bytes, const std::string& extension, Image& image) {
    OIIO::Filesystem::IOMemReader memory(const_cast<char*>(bytes.data()), bytes.size());
    OIIO::ImageSpec hints;
    hints.attribute(keep_alpha_apart, 1);
    const auto input = OIIO::ImageInput::create(extension);
    if (!input) return OIIO::geterror();
    input->set_ioproxy(&memory);
    OIIO::ImageSpec spec;
    if (!input->open("memory." + extension, spec, hints)) return "not a readable image: " + input->geterror();

    constexpr int longest_side_px = 16384;
    if (spec.width > longest_side_px || spec.height > longest_side_px) return "larger than 16384 px on a side";
    const int channels = std::min(spec.nchannels, 4);
    image = Image(spec.width, spec.height);
    if (!input->read_image(0, 0, 0, channels, OIIO::TypeDesc::UINT8, image.pixels.data(), sizeof(fitgate::Rgba))) {
        return "damaged: " + input->geterror();
    }
    if (channels <= 2) {
        for (fitgate::Rgba& pixel : image.pixels)
            pixel = {pixel.r, pixel.r, pixel.r, channels == 2 ? pixel.g : pixel.a};
    }
    return {};
}

}  // namespace

#ifdef _WIN32
#define FITGATE_EXPORT __declspec(dllexport)
#else
#define FITGATE_EXPORT
#endif

extern "C" FITGATE_EXPORT const fitgate::ImageCodecs fitgate_image_codecs{encode_png, decode};
