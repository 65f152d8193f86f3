#include <cmath>

#include <utf8.h>
#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_STATIC
#include <stb_truetype.h>

#include "qa/raster/canvas.h"
#include "qa/raster/vendor/files.h"

namespace fitgate {
namespace {

const stbtt_fontinfo& typeface() {
    static const stbtt_fontinfo font = [] {
        stbtt_fontinfo info{};
        stbtt_InitFont(&info, reinterpret_cast<const unsigned char*>(typeface_file("DejaVuSans.ttf").data()), 0);
        return info;
    }();
    return font;
}

std::u32string letters_of(std::string_view text) {
    return utf8::utf8to32(utf8::replace_invalid(text));
}

float pixels_per_unit(float scale) {
    return stbtt_ScaleForMappingEmToPixels(&typeface(), scale * (text_height_px - 1));
}

/// Calls `visit(letter, left_px)` for each, and returns the width.
template <class Visit>
float set_line(const std::u32string& letters, float scale, const Visit& visit) {
    float left_px = 0;
    for (std::size_t i = 0; i < letters.size(); ++i) {
        const auto letter = static_cast<int>(letters[i]);
        visit(letter, left_px);
        int advance = 0;
        stbtt_GetCodepointHMetrics(&typeface(), letter, &advance, nullptr);
        advance += stbtt_GetCodepointKernAdvance(&typeface(), letter, static_cast<int>(letters[i + 1]));
        left_px += pixels_per_unit(scale) * advance;
    }
    return left_px;
}

}  // namespace

void draw_text(Image& image, int left, int top, std::string_view text, Rgba colour, float scale) {
    const float size = pixels_per_unit(scale);
    const int baseline = top + static_cast<int>(0.8F * scale * text_height_px);
    set_line(letters_of(text), scale, [&](int letter, float left_px) {
        int width = 0;
        int height = 0;
        int dx = 0;
        int dy = 0;
        const std::unique_ptr<unsigned char, void (*)(unsigned char*)> ink(
            stbtt_GetCodepointBitmapSubpixel(&typeface(), size, size, left_px - std::floor(left_px), 0, letter, &width,
                                             &height, &dx, &dy),
            [](unsigned char* bitmap) { stbtt_FreeBitmap(bitmap, nullptr); });
        for (int i = 0; ink && i < width * height; ++i) {
            blend_pixel(image, left + static_cast<int>(left_px) + dx + i % width, baseline + dy + i / width, colour,
                        ink.get()[i] / 255.0F);
        }
    });
}

int text_width_px(std::string_view text, float scale) {
    return static_cast<int>(std::ceil(set_line(letters_of(text), scale, [](int, float) {})));
}

std::string text_within(std::string_view text, int width_px, float scale) {
    const std::u32string letters = letters_of(text);
    std::vector<float> lefts_px;
    const float whole_px = set_line(letters, scale, [&](int, float left_px) { lefts_px.push_back(left_px); });
    if (whole_px <= width_px) return std::string(text);
    const auto first = std::ranges::lower_bound(lefts_px, whole_px - width_px + text_width_px("…", scale));
    return "…" + utf8::utf32to8(letters.substr(first - lefts_px.begin()));
}

}  // namespace fitgate
