#include "qa/analysis/keyed_view.h"

#include <algorithm>
#include <utility>

#include "qa/raster/components.h"
#include "qa/raster/id_buffer.h"

namespace fitgate {
namespace {

Camera frame_claimed_skin(Frame& frame, const SkinClaim& claim, const Vec3& toward, float pixel_m) {
    const Camera axes = look_from(toward, Vec3::Zero(), 1, 1, 1);
    Eigen::AlignedBox2f bounds;
    for (PartIndex part = 0; part < frame.fitting().part_count(); ++part) {
        if (claim.points(part).empty()) continue;
        const std::span<const Vec3> points_m = frame.points(part);
        for (const std::uint32_t point : claim.points(part))
            bounds.extend(Vec2(axes.right.dot(points_m[point]), axes.up.dot(points_m[point])));
    }
    return frame_on_grid(toward, bounds, pixel_m);
}

Vec2 place_of_pixel(const Corners& screen, const Vec2& pixel) {
    Eigen::Matrix2f sides;
    sides << (screen[1] - screen[0]).head<2>(), (screen[2] - screen[0]).head<2>();
    return sides.inverse() * (pixel - screen[0].head<2>());
}

/// The drawn parts as one camera sees them. A triangle's id counts through all of them.
class ProjectedParts {
public:
    ProjectedParts(Frame& frame, const Camera& camera) : fitting_(frame.fitting()), first_ids_{0} {
        for (PartIndex part = 0; part < fitting_.part_count(); ++part) {
            screen_.push_back(fitting_.is_drawn(part) ? project_all(camera, frame.points(part)) : std::vector<Vec3>());
            first_ids_.push_back(first_ids_.back() +
                                 static_cast<std::uint32_t>(fitting_.surfaces[part].triangles.size()));
        }
    }

    void draw(IdBuffer& buffer, bool skin) const {
        for (PartIndex part = 0; part < fitting_.part_count(); ++part) {
            if (!fitting_.is_drawn(part) || fitting_.is_skin(part) != skin) continue;
            draw_triangles(buffer, screen_[part], fitting_.surfaces[part].triangles, first_ids_[part],
                           skin ? Sides::front : Sides::both);
        }
    }

    std::pair<PartIndex, std::uint32_t> part_and_triangle(std::uint32_t id) const {
        const auto part =
            static_cast<PartIndex>(std::upper_bound(first_ids_.begin(), first_ids_.end(), id) - first_ids_.begin() - 1);
        return {part, id - first_ids_[part]};
    }

    Corners corners(PartIndex part, std::uint32_t triangle) const {
        return corners_of(screen_[part], fitting_.surfaces[part].triangles[triangle]);
    }

private:
    const Fitting& fitting_;
    std::vector<std::vector<Vec3>> screen_;
    std::vector<std::uint32_t> first_ids_;
};

struct FlippedPixel {
    float nearness_m;
    std::uint32_t skin_id;
    std::uint32_t cloth_id;
};

KeyedComponent describe_component(std::span<const std::uint32_t> members, std::span<const Pixel> pixels,
                                  std::span<const FlippedPixel> flipped, const ProjectedParts& parts,
                                  const Camera& camera) {
    KeyedComponent component;
    Vec2 mean = Vec2::Zero();
    for (const std::uint32_t member : members) {
        component.pixels.emplace_back(pixels[member].x + 0.5F, pixels[member].y + 0.5F, flipped[member].nearness_m);
        mean += component.pixels.back().head<2>() / static_cast<float>(members.size());
    }
    const auto middle =
        std::min_element(component.pixels.begin(), component.pixels.end(), [&](const Vec3& a, const Vec3& b) {
            return (a.head<2>() - mean).squaredNorm() < (b.head<2>() - mean).squaredNorm();
        });
    const FlippedPixel& central = flipped[members[middle - component.pixels.begin()]];
    component.middle_m = camera.unproject(*middle);
    component.skin = parts.part_and_triangle(central.skin_id).first;
    component.garment = parts.part_and_triangle(central.cloth_id).first;

    std::vector<bool> is_listed;
    std::uint32_t last_id = IdBuffer::nothing;
    for (const std::uint32_t member : members) {
        if (flipped[member].skin_id == last_id) continue;
        last_id = flipped[member].skin_id;
        const auto [part, triangle] = parts.part_and_triangle(last_id);
        if (triangle >= is_listed.size()) is_listed.resize(2 * triangle + 1, false);
        if (part != component.skin || is_listed[triangle]) continue;
        is_listed[triangle] = true;
        component.triangles.push_back(triangle);
    }
    return component;
}

}  // namespace

KeyedView key_view(Frame& frame, const SkinClaim& claim, const Vec3& toward, float pixel_m, float nudge_m) {
    KeyedView view{frame_claimed_skin(frame, claim, toward, pixel_m)};
    const ProjectedParts parts(frame, view.camera);
    // Skin and cloth go to separate buffers, so both passes are one comparison each.
    thread_local IdBuffer skin;
    thread_local IdBuffer cloth;
    skin.reset(view.camera.width_px, view.camera.height_px);
    cloth.reset(view.camera.width_px, view.camera.height_px);
    parts.draw(skin, true);
    parts.draw(cloth, false);

    std::vector<Pixel> pixels;
    std::vector<FlippedPixel> flipped;
    std::uint32_t known_id = IdBuffer::nothing;
    std::pair<PartIndex, std::uint32_t> known;
    for (const Pixel& pixel : pixels_in_front(skin, cloth)) {
        const std::size_t at = skin.index(pixel.x, pixel.y);
        if (skin.ids[at] != known_id) known = parts.part_and_triangle(skin.ids[at]);
        known_id = skin.ids[at];
        const auto [part, triangle] = known;
        const SkinClaim::Extent extent = claim.extent(part, triangle);
        if (extent == SkinClaim::Extent::none) continue;
        if (extent == SkinClaim::Extent::some &&
            !claim.holds(part, triangle,
                         place_of_pixel(parts.corners(part, triangle), {pixel.x + 0.5F, pixel.y + 0.5F})))
            continue;
        if (cloth.nearness_m[at] + nudge_m > skin.nearness_m[at]) {
            pixels.push_back(pixel);
            flipped.push_back({skin.nearness_m[at], skin.ids[at], cloth.ids[at]});
        } else {
            ++view.exposed_pixels;
        }
    }
    for (const std::vector<std::uint32_t>& members : connected_components(pixels)) {
        view.components.push_back(describe_component(members, pixels, flipped, parts, view.camera));
    }
    return view;
}

}  // namespace fitgate
