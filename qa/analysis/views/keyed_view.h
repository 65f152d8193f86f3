#pragma once

#include "qa/analysis/posed/frame.h"
#include "qa/analysis/views/skin_claim.h"
#include "qa/raster/key_buffer.h"

namespace fitgate {

/// What a picture of the given size in pixels spans.
inline constexpr float keyed_height_m = 1.9F;

/// A frame drawn for the chroma key, from one direction (side 0) and from the opposite (side 1). Skin and cloth go
/// to separate buffers, so moving the garments towards the camera is a comparison, not a second drawing.
/// The picture is cropped to the claimed skin, and its pixels keep their place in the world, so the crop changes
/// nothing.
class KeyedViews {
public:
    /// A thread's views share their buffers, so each may have only one at a time.
    KeyedViews(Frame& frame, const SkinClaim& claim, const Vec3& toward, float pixel_m, float nudge_m);

    using Runs = std::array<KeyBuffer::Runs, 2>;
    /// If it gives any, only the places of these are drawn.
    std::function<const Enclosure::Doubts*()> find_doubts = [] { return nullptr; };

    /// Draws the frame, less the unclaimed skin of the parts that `left_out` flags, if it is not empty.
    Runs find_runs(const std::vector<bool>& left_out = {});
    /// Whether that skin might hide any of them.
    bool may_hide(const std::vector<bool>& left_out, const Runs& found);

    Runs runs;  ///< For the caller to set.
    /// Views of one pose that agree in this, and in what they draw, have the same runs.
    std::pair<bool, std::array<float, 5>> settings;
    const SkinClaim& claim() const { return claim_; }

    /// Claimed skin that shows, and that the cloth would hide if it moved towards the camera by the nudge.
    std::span<const PixelRun> flipped(int side) const { return runs[side].close; }
    /// Claimed skin that would still show.
    std::span<const PixelRun> exposed(int side) const { return runs[side].far; }

    struct Subject {
        PartIndex skin;
        Vec3 position_m;
        std::optional<Vec3> behind_m;  ///< The cloth behind it, if there is any.
    };
    /// What the middle of a component shows.
    Subject subject_of(int side, const PixelComponent& component);

    /// The triangles of one part that a component shows, each once.
    std::vector<std::uint32_t> triangles_of(int side, const PixelComponent& component, PartIndex skin);

    /// Two triangles for each pixel, just in front of the skin.
    std::vector<Corners> marks_of(int side, const PixelComponent& component);

    float pixel_m() const { return camera_.pixel_m; }

private:
    Vec3 point_at(int side, float x, float y, float nearness_m) const;

    void draw(const std::vector<bool>& left_out = {});
    void confine_to(const Enclosure::Doubts& doubts);
    std::span<const Vec3> projected(PartIndex part);

    Frame& frame_;
    const SkinClaim& claim_;
    Camera camera_;
    KeyBuffer& buffer_;
    std::vector<std::vector<Vec3>> screen_;  ///< Per part.
    float nudge_m_;
    bool is_drawn_ = false;  ///< The runs may have been found without it.
};

}  // namespace fitgate
