#include "qa/analysis/views/keyed_view.h"

#include <algorithm>
#include <cstring>

namespace fitgate {
namespace {

Camera frame_claimed_skin(Frame& frame, const SkinClaim& claim, const Vec3& toward, float pixel_m) {
    const Camera axes = look_from(toward, Vec3::Zero(), 1, 1, 1);
    Eigen::AlignedBox2f bounds;
    for (PartIndex part = 0; part < frame.fitting().part_count(); ++part) {
        if (claim.of(part).points.empty()) continue;
        const std::span<const Vec3> points_m = frame.points(part);
        for (const std::uint32_t point : claim.of(part).points)
            bounds.extend(Vec2(axes.right.dot(points_m[point]), axes.up.dot(points_m[point])));
    }
    return frame_on_grid(toward, bounds, pixel_m);
}

/// From a pixel to its place on one triangle.
struct PixelToPlace {
    PixelToPlace() = default;
    PixelToPlace(const PartClaim& of_claim, std::uint32_t of_number, const Corners& screen)
        : claim(&of_claim), number(of_number), origin(screen[0].head<2>() - Vec2::Constant(0.5F)) {
        const Vec2 first = (screen[1] - screen[0]).head<2>();
        const Vec2 second = (screen[2] - screen[0]).head<2>();
        per_x = Vec2(second.y(), -first.y()) / cross(first, second);
        per_y = Vec2(-second.x(), first.x()) / cross(first, second);
    }

    Vec2 operator()(int x, int y) const { return (x - origin.x()) * per_x + (y - origin.y()) * per_y; }

    const PartClaim* claim = nullptr;
    std::uint32_t number = no_triangle;
    Vec2 origin = Vec2::Zero();
    Vec2 per_x = Vec2::Zero();
    Vec2 per_y = Vec2::Zero();
};

/// Tells which pixels of the triangles that are claimed in part are in their claimed piece.
struct ClaimedPixels {
    FITGATE_HOT_LOOP unsigned operator()(const std::uint32_t* ids, int first_x, int y, unsigned in_doubt) {
        unsigned claimed = 0;
        for (; in_doubt != 0; in_doubt &= in_doubt - 1) {
            const int i = std::countr_zero(in_doubt);
            const std::uint32_t number = ids[i] & ~KeyBuffer::in_part;
            PixelToPlace& to_place = recent[number % recent.size()];
            if (to_place.number != number) {
                const auto [part, triangle] = fitting.numbered_triangle(number);
                to_place = {claim.of(part), number,
                            corners_of(screen[part], fitting.surfaces[part].triangles[triangle])};
            }
            claimed |= static_cast<unsigned>(
                           to_place.claim->holds(number - to_place.claim->first_number, to_place(first_x + i, y)))
                       << i;
        }
        return claimed;
    }

    const Fitting& fitting;
    const SkinClaim& claim;
    std::span<const std::vector<Vec3>> screen;
    std::array<PixelToPlace, 64> recent;
};

bool touches_run(const Box& box_px, const PixelRun& run) {
    return run.last_x + 1 >= box_px.min().x() && run.first_x <= box_px.max().x() && run.y + 1 >= box_px.min().y() &&
           run.y <= box_px.max().y();
}

/// Whether the box of some triangle touches a run of the side that it faces.
bool may_cover_a_run(std::span<const Vec3> screen, std::span<const Triangle> triangles,
                     const std::array<KeyBuffer::Runs, 2>& runs) {
    Box all_px;
    for (const Vec3& point : screen) all_px.extend(point);
    for (int side = 0; side < 2; ++side) {
        std::vector<PixelRun> nearby;
        for (const auto* kind : {&runs[side].close, &runs[side].far})
            std::ranges::copy_if(*kind, std::back_inserter(nearby),
                                 [&](const PixelRun& run) { return touches_run(all_px, run); });
        for (std::size_t i = 0; i < triangles.size() && !nearby.empty(); ++i) {
            const Corners corners = corners_of(screen, triangles[i]);
            const Box box_px = Box(corners[0]).extend(corners[1]).extend(corners[2]);
            if ((area_vector(corners).z() < 0) == (side == 0) &&
                std::ranges::any_of(nearby, [&](const PixelRun& run) { return touches_run(box_px, run); }))
                return true;
        }
    }
    return false;
}

}  // namespace

KeyedViews::KeyedViews(Frame& frame, const SkinClaim& claim, const Vec3& toward, float pixel_m, float nudge_m)
    : settings(claim.is_of_culled_skin, {toward.x(), toward.y(), toward.z(), pixel_m, nudge_m}),
      frame_(frame),
      claim_(claim),
      camera_(frame_claimed_skin(frame, claim, toward, pixel_m)),
      buffer_(thread_key_buffer()),
      screen_(frame.fitting().part_count()),
      nudge_m_(nudge_m) {}

KeyedViews::Runs KeyedViews::find_runs(const std::vector<bool>& left_out) {
    draw(left_out);
    return {buffer_.runs(0, nudge_m_), buffer_.runs(1, nudge_m_)};
}

std::span<const Vec3> KeyedViews::projected(PartIndex part) {
    if (screen_[part].empty()) screen_[part] = project_all(camera_, frame_.points(part));
    return screen_[part];
}

void KeyedViews::confine_to(const Enclosure::Doubts& doubts) {
    buffer_.want_nothing();
    for (const auto& [garment, edges] : doubts.openings) buffer_.want_between(projected(garment), edges);
    for (PartIndex part = 0; part < frame_.fitting().part_count(); ++part) {
        if (!doubts.triangles[part].empty()) buffer_.want(projected(part), doubts.triangles[part]);
    }
}

void KeyedViews::draw(const std::vector<bool>& left_out) {
    const Fitting& fitting = frame_.fitting();
    is_drawn_ = true;
    buffer_.resize(camera_.width_px, camera_.height_px);
    if (const Enclosure::Doubts* doubts = find_doubts()) confine_to(*doubts);
    buffer_.clear();
    for (PartIndex part = 0; part < fitting.part_count(); ++part) {
        if (!fitting.is_skin(part) && fitting.is_drawn(part))
            buffer_.draw_backdrop(projected(part), fitting.surfaces[part].triangles);
    }
    for (PartIndex part = 0; part < fitting.part_count(); ++part) {
        const PartClaim& own = claim_.of(part);
        if (!own.claimed.empty()) buffer_.draw_subjects(projected(part), own.claimed, own.ids);
    }
    ClaimedPixels claimed_pixels{fitting, claim_, screen_};
    if (!buffer_.key(std::ref(claimed_pixels))) return;
    for (PartIndex part = 0; part < fitting.part_count(); ++part) {
        if (fitting.is_skin(part) && fitting.is_drawn(part) && (left_out.empty() || !left_out[part]))
            buffer_.draw_occluders(projected(part), claim_.of(part).unclaimed);
    }
}

bool KeyedViews::may_hide(const std::vector<bool>& left_out, const Runs& found) {
    for (PartIndex part = 0; part < frame_.fitting().part_count(); ++part) {
        if (left_out[part] && frame_.fitting().is_skin(part) &&
            may_cover_a_run(projected(part), claim_.of(part).unclaimed, found))
            return true;
    }
    return false;
}

Vec3 KeyedViews::point_at(int side, float x, float y, float nearness_m) const {
    return camera_.unproject({x, y, side == 0 ? nearness_m : -nearness_m});
}

KeyedViews::Subject KeyedViews::subject_of(int side, const PixelComponent& component) {
    if (!is_drawn_) draw();
    const Fitting& fitting = frame_.fitting();
    const PixelRun middle = component.middle();
    const auto point_with = [&](float nearness_m) {
        return point_at(side, middle.first_x + 0.5F, middle.y + 0.5F, nearness_m);
    };
    const float cloth_m = buffer_.backdrop_at(side, middle.first_x, middle.y);
    return {fitting.numbered_triangle(buffer_.id_at(side, middle.first_x, middle.y)).first,
            point_with(buffer_.nearness_at(side, middle.first_x, middle.y)),
            cloth_m == IdBuffer::far_m ? std::nullopt : std::optional(point_with(cloth_m))};
}

std::vector<std::uint32_t> KeyedViews::triangles_of(int side, const PixelComponent& component, PartIndex skin) {
    if (!is_drawn_) draw();
    const std::uint32_t first_number = frame_.fitting().first_number_of(skin);
    // The last flag takes the triangles of other parts. Flags are wider than a byte, which might alias anything.
    const std::uint32_t count = frame_.fitting().surfaces[skin].wall_size;
    constexpr std::uint32_t flags_per_word = 4;
    std::vector<std::uint16_t> is_shown(count + flags_per_word, 0);
    for (const PixelRun& run : component.runs) {
        for (int x = run.first_x; x <= run.last_x; ++x)
            is_shown[std::min(buffer_.id_at(side, x, run.y) - first_number, count)] = 1;
    }
    is_shown[count] = 0;
    std::vector<std::uint32_t> triangles;
    for (std::uint32_t first = 0; first < count; first += flags_per_word) {
        std::uint64_t word = 0;
        for (std::memcpy(&word, &is_shown[first], sizeof word); word != 0; word &= word - 1)
            triangles.push_back(first + std::countr_zero(word) / 16);
    }
    return triangles;
}

std::vector<Corners> KeyedViews::marks_of(int side, const PixelComponent& component) {
    if (!is_drawn_) draw();
    const float across = side == 0 ? 0.5F : -0.5F;  // Keeps the marks wound towards their own camera.
    std::vector<Corners> marks;
    for (const PixelRun& run : component.runs) {
        for (int x = run.first_x; x <= run.last_x; ++x) {
            const float nearness_m = buffer_.nearness_at(side, x, run.y) + camera_.pixel_m;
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
