#include "qa/exam/garment_extents.h"

#include <algorithm>

#include "qa/geometry/triangle.h"
#include "qa/io/hash.h"
#include "qa/raster/id_buffer.h"

namespace fitgate {
namespace {

constexpr double mm2_per_m2 = 1e6;

std::string name_of(const Skeleton& skeleton, BoneIndex bone) {
    return bone == no_bone ? "" : skeleton[bone].name;
}

/// Rounded, so that saving a file again seldom changes it. If it does, that only costs the choice of whom to blame.
std::string shape_of(const Mesh& mesh, const Skeleton& skeleton, std::string earlier_parts) {
    std::vector<std::int32_t> numbers;
    for (const Vec3& point : mesh.positions) {
        for (const float along : point) numbers.push_back(static_cast<std::int32_t>(std::lround(2000 * along)));
    }
    for (const Influence& influence : mesh.influences)
        numbers.push_back(static_cast<std::int32_t>(256 * influence.joint + std::lround(100 * influence.weight)));
    numbers.push_back(static_cast<std::int32_t>(mesh.triangles.size()));
    for (const Joint& joint : mesh.joints) earlier_parts += skeleton[joint.bone].name;
    earlier_parts.append(reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof numbers[0]);
    return content_hash(earlier_parts).substr(0, 12);
}

/// Skin that two parts of one garment lie over counts for both, so that the loss of either shows.
void add_cover(const Fitting& fitting, PartIndex skin, WornGarments& worn) {
    const Skeleton& skeleton = fitting.character.skeleton;
    const Surface& surface = fitting.surfaces[skin];
    const Mesh& mesh = fitting.part(skin).mesh;
    const auto by_bone = [&](const auto& share_of) {
        std::vector<double> areas_mm2(skeleton.bones.size());
        for (std::uint32_t i = 0; i < surface.wall_size; ++i) {
            const double share = share_of(i);
            if (share == 0) continue;
            const Triangle& triangle = surface.triangles[i];
            const BoneIndex bone = mesh.joints[mesh.influences_of(surface.vertices[triangle[0]])[0].joint].bone;
            areas_mm2[bone] += share * mm2_per_m2 * area_of(corners_of(surface.rest_m, triangle));
        }
        return areas_mm2;
    };
    const std::vector<double> skin_mm2 = by_bone([](std::uint32_t) { return 1.0; });
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (skin_mm2[bone] > 0) worn.skin_mm2[skeleton[bone].name] += skin_mm2[bone];
    }
    for (const Cover& cover : fitting.covers) {
        if (cover.inner != skin || cover.anchors.empty() || fitting.is_skin(cover.outer)) continue;
        const std::vector<double> cover_mm2 = by_bone([&](std::uint32_t triangle) {
            const std::uint32_t first = surface.tile_starts[triangle];
            const auto tiles = std::span(cover.anchors).subspan(first, surface.tile_starts[triangle + 1] - first);
            return static_cast<double>(std::ranges::count_if(tiles, &Anchor::covers)) /
                   std::max<double>(std::ssize(tiles), 1);
        });
        Extent& extent = worn.extents[worn.garment_of(fitting.part(cover.outer).name)];
        for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
            if (cover_mm2[bone] > 0) extent.regions[skeleton[bone].name].cover_mm2 += cover_mm2[bone];
        }
    }
}

/// Finds the nearest of the core for one pixel after another, by way of how far off the others were.
class NearestCoreBone {
public:
    explicit NearestCoreBone(const Landmarks& landmarks) : core_(landmarks.core) {}

    BoneIndex operator()(const Vec3& point_m) {
        if ((point_m - searched_m_).norm() < lead_m_ / 2) return bone_;
        searched_m_ = point_m;
        float nearest_m = INFINITY;
        float next_m = INFINITY;
        for (const BoneSegment& segment : core_) {
            const float distance_m = segment.distance_to(point_m);
            next_m = std::min(next_m, std::max(distance_m, nearest_m));
            if (distance_m < nearest_m) bone_ = segment.bone;
            nearest_m = std::min(nearest_m, distance_m);
        }
        lead_m_ = next_m - nearest_m;
        return bone_;
    }

private:
    std::span<const BoneSegment> core_;
    Vec3 searched_m_ = Vec3::Zero();
    float lead_m_ = 0;
    BoneIndex bone_ = no_bone;
};

/// The garment alone, from two sides at right angles, neither of which sees a cape edge-on.
void add_outline(const Fitting& fitting, std::span<const PartIndex> parts, Extent& extent) {
    const float pixel_m = 0.012F * fitting.tolerances.size;
    IdBuffer buffer;
    NearestCoreBone nearest_core_bone(fitting.landmarks);
    for (const float azimuth_deg : {35.0F, 125.0F}) {
        const Camera axes = look_from(view_direction(azimuth_deg, 15), Vec3::Zero(), 1, 1, 1);
        Eigen::AlignedBox2f bounds_m;
        for (const PartIndex part : parts) {
            for (const Vec3& point : fitting.surfaces[part].rest_m)
                bounds_m.extend(Vec2(point.dot(axes.right), point.dot(axes.up)));
        }
        if (bounds_m.isEmpty()) return;
        const Camera camera = frame_on_grid(axes.toward, bounds_m, pixel_m);
        buffer.reset(camera.width_px, camera.height_px);
        for (const PartIndex part : parts) {
            const Surface& surface = fitting.surfaces[part];
            draw_triangles(buffer, project_all(camera, surface.rest_m), surface.triangles, 0, Sides::both);
        }
        std::map<BoneIndex, int> pixels;
        for (int y = 0; y < buffer.height; ++y) {
            for (int x = 0; x < buffer.width; ++x) {
                if (buffer.id_at(x, y) == IdBuffer::nothing) continue;
                const Vec3 point_m = camera.unproject({x + 0.5F, y + 0.5F, buffer.nearness_m[buffer.index(x, y)]});
                ++pixels[nearest_core_bone(point_m)];
            }
        }
        for (const auto& [bone, count] : pixels)
            extent.regions[name_of(fitting.character.skeleton, bone)].outline_mm2 +=
                count * mm2_per_m2 * camera.pixel_m * camera.pixel_m / 2;
    }
}

}  // namespace

void measure_extents(const Fitting& fitting, WornGarments& worn) {
    const Skeleton& skeleton = fitting.character.skeleton;
    worn.figure_size = fitting.tolerances.size;
    std::map<std::string, std::vector<PartIndex>> drawn_parts;
    for (PartIndex part = 0; part < fitting.part_count(); ++part) {
        const std::string& garment = worn.garment_of(fitting.part(part).name);
        std::string& shape = worn.extents[garment].shape;
        shape = shape_of(fitting.part(part).mesh, skeleton, shape);
        if (fitting.is_skin(part)) {
            add_cover(fitting, part, worn);
        } else if (fitting.is_drawn(part)) {
            drawn_parts[garment].push_back(part);
        }
    }
    for (const auto& [garment, parts] : drawn_parts) add_outline(fitting, parts, worn.extents[garment]);
    for (auto& [garment, extent] : worn.extents) {
        for (auto& [bone, region] : extent.regions) {
            if (region.cover_mm2 > 0) region.skin_mm2 = worn.skin_mm2[bone];
        }
    }
    const std::vector<Affine> world = rest_world_transforms(skeleton);
    const auto place = [&](BoneIndex bone, const Vec3& point_m) {
        worn.bone_places_m[skeleton[bone].name] = {point_m.x(), point_m.y(), point_m.z()};
    };
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) place(bone, world[bone].translation());
    for (const BoneSegment& segment : fitting.landmarks.core)
        place(segment.bone, (segment.head_m + segment.tail_m) / 2);
}

}  // namespace fitgate
