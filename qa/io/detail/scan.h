#pragma once

#include <functional>
#include <limits>

#include "qa/io/detail/readers.h"

namespace fitgate {

inline constexpr std::uint32_t not_listed = std::numeric_limits<std::uint32_t>::max();

/// Numbers in the tables of a `Scan`.
struct ScanCorner {
    std::uint32_t point = 0;
    std::uint32_t uv = not_listed;
    std::uint32_t normal = not_listed;
};

/// An unrigged mesh as OBJ, PLY and STL describe one. Its methods throw `DamagedFile`.
class Scan {
public:
    void add_point(const Vec3& point);
    /// Colours the last point, with sRGB from 0 to 1.
    void colour_point(const Vec3& srgb);
    /// The polygon may be concave. Its corners must name entries that are already there.
    void add_polygon(std::span<const ScanCorner> corners, std::uint32_t material = 0);
    /// The polygons from here on belong to a part of this name.
    void start_object(const std::string& name);

    std::size_t point_count() const { return points_.size(); }

    /// One rigid part per object, on a single node; or just one, if there are more objects than `most_parts`.
    Character finish(const std::string& name, std::size_t most_parts) &&;

    std::vector<Vec2> uvs;  ///< V runs from the bottom.
    std::vector<Vec3> normals;
    std::vector<Material> materials{Material{}};

private:
    /// A point with one choice of UV and normal.
    struct Wedge {
        ScanCorner corner;
        std::uint32_t next = not_listed;  ///< Another wedge of the same point.
    };
    std::uint32_t wedge_of(ScanCorner corner);
    Mesh whole_mesh();

    std::vector<Vec3> points_;
    std::vector<Vec4> colours_;
    std::vector<std::uint32_t> first_wedges_;  ///< One per point.
    std::vector<Wedge> wedges_;
    std::vector<Triangle> triangles_;  ///< Of wedges.
    std::vector<std::uint32_t> triangle_materials_;
    std::vector<std::pair<std::string, std::size_t>> objects_;  ///< Each with its first triangle.
};

/// Takes words and numbers off the front of a text.
struct Words {
    std::string_view text;

    /// Empty at the end.
    std::string_view word();
    /// Up to any kind of line end.
    std::string_view line();
    /// All that is left, trimmed.
    std::string_view rest();
    /// With a decimal point or comma. Throws `DamagedFile` for a word that is no number.
    double number();
    Vec3 vector();
    bool is_done() { return rest().empty(); }
};

/// Whether a `g` line starts a part, as an `o` line does.
enum class ObjGroups { are_parts, are_ignored };

Scan read_obj_scan(const Path& path, ObjGroups groups);
Scan read_ply_scan(const Path& path);
Scan read_stl_scan(const Path& path);

}  // namespace fitgate
