#pragma once

#include <string>
#include <string_view>

#include "qa/model/image.h"
#include "qa/model/math.h"

namespace fitgate {

// Flat drawing on a picture, in pixels from its top left. Whatever falls outside is clipped.

inline constexpr Rgba ink_colour{40, 40, 46};
inline constexpr int text_height_px = 12;

void fill_rectangle(Image& image, int left, int top, int width, int height, Rgba colour);
void paste(Image& image, const Image& piece, int left, int top);
void draw_line(Image& image, const Vec2& from, const Vec2& to, float thickness_px, Rgba colour);
void draw_ring(Image& image, const Vec2& centre, float radius_px, float thickness_px, Rgba colour);

/// One line of UTF-8, about `text_height_px` times `scale` tall. A letter that is not Latin, Greek or Cyrillic is a
/// box.
void draw_text(Image& image, int left, int top, std::string_view text, Rgba colour = ink_colour, float scale = 1);
int text_width_px(std::string_view text, float scale = 1);

/// The text, or as much of its end as fits after an ellipsis: names in one picture mostly start alike.
std::string text_within(std::string_view text, int width_px, float scale = 1);

/// Lays `colour` over a pixel of which it covers a share.
void blend_pixel(Image& image, int x, int y, Rgba colour, float share);

}  // namespace fitgate
