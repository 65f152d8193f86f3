#include "qa/analysis/keyed_view.h"

#include <algorithm>
#include <cstring>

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

/// From a pixel to its place on one triangle.
struct PixelToPlace {
    PixelToPlace() = default;
    PixelToPlace(std::uint32_t of_number, const Corners& screen)
        : number(of_number), origin(screen[0].head<2>() - Vec2::Constant(0.5F)) {
        const Vec2 first = (screen[1] - screen[0]).head<2>();
        const Vec2 second = (screen[2] - screen[0]).head<2>();
        per_x = Vec2(second.y(), -first.y()) / cross(first, second);
        per_y = Vec2(-second.x(), first.x()) / cross(first, second);
    }

    Vec2 operator()(int x, int y) const { return (x - origin.x()) * per_x + (y - origin.y()) * per_y; }

    std::uint32_t number = no_triangle;
    Vec2 origin = Vec2::Zero();
    Vec2 per_x = Vec2::Zero();
    Vec2 per_y = Vec2::Zero();
};

EIGEN_ALWAYS_INLINE unsigned bits_where_nearer(const float* nearness, const float* other_nearness, float lead_m) {
    using Four = Eigen::Map<const Lanes>;
    return ~(lanes_at_most(Four(nearness), Four(other_nearness) + lead_m) |
             lanes_at_most(Four(nearness + 4), Four(other_nearness + 4) + lead_m) << 4U) &
           0xFFU;
}

void add_bits(std::vector<PixelRun>& runs, int y, int first_x, unsigned bits) {
    while (bits != 0) {
        const int start = std::countr_zero(bits);
        const int end = start + std::countr_one(bits >> start);
        add_pixels(runs, y, first_x + start, first_x + end - 1);
        bits &= ~0U << end;
    }
}

}  // namespace

KeyedViews::KeyedViews(Frame& frame, const SkinClaim& claim, const Vec3& toward, float pixel_m)
    : frame_(frame),
      claim_(claim),
      camera_(frame_claimed_skin(frame, claim, toward, pixel_m)),
      buffer_(thread_two_way_buffer()) {
    const Fitting& fitting = frame.fitting();
    buffer_.reset(camera_.width_px, camera_.height_px);
    screen_.resize(fitting.part_count());
    for (PartIndex part = 0; part < fitting.part_count(); ++part) {
        if (!fitting.is_drawn(part) && claim.points(part).empty()) continue;
        screen_[part] = project_all(camera_, frame.points(part));
        if (fitting.is_skin(part)) {
            buffer_.draw_one_sided(screen_[part], fitting.surfaces[part].triangles, fitting.first_number_of(part));
        } else {
            buffer_.draw_two_sided(screen_[part], fitting.surfaces[part].triangles);
        }
    }
}

FITGATE_HOT_LOOP KeyedViews::Key KeyedViews::key(int side, float nudge_m) const {
    static_assert(IdBuffer::row_padding == 8);
    const IdBuffer& skin = buffer_.one_sided[side];
    const std::vector<float>& cloth_nearness_m = buffer_.two_sided_nearness_m[side];
    PixelToPlace last;
    const auto is_in_claimed_piece = [&](std::uint32_t number, int x, int y) {
        if (number != last.number) {
            const auto [part, triangle] = frame_.fitting().numbered_triangle(number);
            last = {number, corners_of(screen_[part], frame_.fitting().surfaces[part].triangles[triangle])};
        }
        return claim_.holds(number, last(x, y));
    };

    Key found;

    for (int y = 0; y < skin.height; ++y) {
        for (int first_x = 0; first_x < skin.width; first_x += IdBuffer::row_padding) {
            const std::size_t at = skin.index(first_x, y);
            const unsigned showing = bits_where_nearer(&skin.nearness_m[at], &cloth_nearness_m[at], 0);
            if (showing == 0) continue;
            // No branches here: triangles change every few pixels. An id is stale where no skin shows.
            unsigned claimed = 0;
            unsigned partly = 0;
            for (int i = 0; i < IdBuffer::row_padding; ++i) {
                const SkinClaim::Extent extent = claim_.extent(skin.ids[at + i] * (showing >> i & 1U));
                claimed |= static_cast<unsigned>(extent == SkinClaim::Extent::all) << i;
                partly |= static_cast<unsigned>(extent == SkinClaim::Extent::some) << i;
            }
            claimed &= showing;
            for (partly &= showing; partly != 0; partly &= partly - 1) {
                const int i = std::countr_zero(partly);
                claimed |= static_cast<unsigned>(is_in_claimed_piece(skin.ids[at + i], first_x + i, y)) << i;
            }
            const unsigned still_showing = bits_where_nearer(&skin.nearness_m[at], &cloth_nearness_m[at], nudge_m);
            add_bits(found.exposed, y, first_x, claimed & still_showing);
            add_bits(found.flipped, y, first_x, claimed & ~still_showing);
        }
    }
    return found;
}

Vec3 KeyedViews::point_at(int side, float x, float y, float nearness_m) const {
    return camera_.unproject({x, y, side == 0 ? nearness_m : -nearness_m});
}

KeyedViews::Subject KeyedViews::subject_of(int side, const PixelComponent& component) const {
    const Fitting& fitting = frame_.fitting();
    const IdBuffer& skin = buffer_.one_sided[side];
    const PixelRun middle = component.middle();
    const std::size_t at = skin.index(middle.first_x, middle.y);
    const auto point_with = [&](float nearness_m) {
        return point_at(side, middle.first_x + 0.5F, middle.y + 0.5F, nearness_m);
    };
    const float cloth_m = buffer_.two_sided_nearness_m[side][at];
    return {fitting.numbered_triangle(skin.ids[at]).first, point_with(skin.nearness_m[at]),
            cloth_m == IdBuffer::far_m ? std::nullopt : std::optional(point_with(cloth_m))};
}

std::vector<std::uint32_t> KeyedViews::triangles_of(int side, const PixelComponent& component, PartIndex skin) const {
    const IdBuffer& buffer = buffer_.one_sided[side];
    const std::uint32_t first_number = frame_.fitting().first_number_of(skin);
    // The last flag takes the triangles of other parts.
    const std::uint32_t count = frame_.fitting().surfaces[skin].wall_size;
    std::vector<std::uint8_t> is_shown(count + 1, 0);
    for (const PixelRun& run : component.runs) {
        for (const std::uint32_t number : std::span(&buffer.ids[buffer.index(run.first_x, run.y)], run.size()))
            is_shown[std::min(number - first_number, count)] = 1;
    }
    std::vector<std::uint32_t> triangles;
    const std::uint8_t* const end = is_shown.data() + count;
    for (const std::uint8_t* flag = is_shown.data();
         (flag = static_cast<const std::uint8_t*>(std::memchr(flag, 1, end - flag))) != nullptr; ++flag) {
        triangles.push_back(static_cast<std::uint32_t>(flag - is_shown.data()));
    }
    return triangles;
}

std::vector<Corners> KeyedViews::marks_of(int side, const PixelComponent& component) const {
    const IdBuffer& skin = buffer_.one_sided[side];
    const float across = side == 0 ? 0.5F : -0.5F;  // Keeps the marks wound towards their own camera.
    std::vector<Corners> marks;
    for (const PixelRun& run : component.runs) {
        for (int x = run.first_x; x <= run.last_x; ++x) {
            const float nearness_m = skin.nearness_m[skin.index(x, run.y)] + camera_.pixel_m;
            const auto corner = [&](float right, float down) {
                return point_at(side, x + 0.5F + right, run.y + 0.5F + down, nearness_m);
            };
            marks.push_back({corner(-across, -0.5F), corner(-across, 0.5F), corner(across, 0.5F)});
            marks.push_back({corner(-across, -0.5F), corner(across, 0.5F), corner(across, -0.5F)});
        }
    }
    return marks;
}

}  // namespace fitgate
