#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "qa/io/detail/scan.h"
#include "qa/io/text.h"

namespace fitgate {
namespace {

struct PlyType {
    std::string_view name;
    std::string_view other_name;
    std::size_t bytes;
    enum { is_signed, is_unsigned, is_real } kind;
};

constexpr std::array<PlyType, 8> ply_types{{{"char", "int8", 1, PlyType::is_signed},
                                            {"uchar", "uint8", 1, PlyType::is_unsigned},
                                            {"short", "int16", 2, PlyType::is_signed},
                                            {"ushort", "uint16", 2, PlyType::is_unsigned},
                                            {"int", "int32", 4, PlyType::is_signed},
                                            {"uint", "uint32", 4, PlyType::is_unsigned},
                                            {"float", "float32", 4, PlyType::is_real},
                                            {"double", "float64", 8, PlyType::is_real}}};

const PlyType* ply_type(std::string_view name) {
    for (const PlyType& type : ply_types) {
        if (name == type.name || name == type.other_name) return &type;
    }
    throw DamagedFile(fmt::format("its header has the unknown type \"{}\"", printable(name.substr(0, 40))));
}

struct PlyProperty {
    std::string_view name;
    const PlyType* type = nullptr;
    const PlyType* count_type = nullptr;  ///< Set for a list.
    std::vector<double> values;           ///< Of the row that was read last.
};

struct PlyElement {
    std::string_view name;
    double rows = 0;
    std::vector<PlyProperty> properties;

    const PlyProperty* find(std::initializer_list<std::string_view> names, bool is_list = false) const {
        const auto found = std::ranges::find_if(properties, [&](const PlyProperty& property) {
            return (property.count_type != nullptr) == is_list && std::ranges::count(names, property.name) > 0;
        });
        return found == properties.end() ? nullptr : &*found;
    }
};

class PlyReader {
public:
    explicit PlyReader(std::string_view bytes) : body_{bytes} {}

    Scan read(const Path& folder) {
        for (PlyElement& element : read_header(folder)) {
            if (element.name == "vertex") {
                read_vertices(element);
            } else if (element.name == "face") {
                read_faces(element);
            } else {
                while (!element.properties.empty() && next_row(element)) {
                }
            }
        }
        return std::move(scan_);
    }

private:
    std::vector<PlyElement> read_header(const Path& folder) {
        if (Words{body_.line()}.rest() != "ply") throw DamagedFile("it is not the format that its name says");
        std::vector<PlyElement> elements;
        while (!body_.text.empty()) {
            Words line{body_.line()};
            const std::string_view key = line.word();
            if (key == "end_header") return elements;
            if (key == "format") {
                const std::string_view format = line.word();
                is_text_ = !format.starts_with("binary");
                is_big_endian_ = format == "binary_big_endian";
            }
            if (key == "element") elements.push_back({line.word(), line.number(), {}});
            if (key == "comment" && line.word() == "TextureFile") {
                scan_.materials[0].base_colour_texture =
                    std::make_shared<Texture>(read_external_texture(folder, Path(line.rest()).filename()));
            }
            if (key != "property" || elements.empty()) continue;
            PlyProperty& property = elements.back().properties.emplace_back();
            const std::string_view type = line.word();
            if (type == "list") property.count_type = ply_type(line.word());
            property.type = ply_type(type == "list" ? line.word() : type);
            property.name = line.word();
        }
        throw DamagedFile("its header does not end");
    }

    double next_value(const PlyType& type) {
        if (is_text_) return body_.number();
        if (body_.text.size() < type.bytes) throw DamagedFile("it ends before its last face");
        std::uint64_t bits = 0;
        for (std::size_t i = 0; i < type.bytes; ++i)
            bits = bits << 8U | static_cast<unsigned char>(body_.text[is_big_endian_ ? i : type.bytes - 1 - i]);
        body_.text.remove_prefix(type.bytes);
        if (type.kind == PlyType::is_real)
            return type.bytes == 8 ? std::bit_cast<double>(bits)
                                   : std::bit_cast<float>(static_cast<std::uint32_t>(bits));
        const std::uint64_t range = std::uint64_t{1} << (8 * type.bytes);
        const bool is_negative = type.kind == PlyType::is_signed && bits >= range / 2;
        return static_cast<double>(bits) - (is_negative ? static_cast<double>(range) : 0);
    }

    bool next_row(PlyElement& element) {
        if (!(element.rows-- >= 1)) return false;
        for (PlyProperty& property : element.properties) {
            property.values.clear();
            const double count = property.count_type == nullptr ? 1 : next_value(*property.count_type);
            while (static_cast<double>(property.values.size()) < count)
                property.values.push_back(next_value(*property.type));
        }
        return true;
    }

    void read_vertices(PlyElement& element) {
        using Columns = std::array<const PlyProperty*, 3>;
        const Columns point{element.find({"x"}), element.find({"y"}), element.find({"z"})};
        const Columns colour{element.find({"red", "diffuse_red"}), element.find({"green", "diffuse_green"}),
                             element.find({"blue", "diffuse_blue"})};
        const Columns uv{element.find({"s", "u", "texture_u"}), element.find({"t", "v", "texture_v"}), point[0]};
        const auto has = [](const Columns& columns) { return std::ranges::count(columns, nullptr) == 0; };
        const auto row = [](const Columns& columns) -> Vec3 {
            return Eigen::Vector3d(columns[0]->values[0], columns[1]->values[0], columns[2]->values[0]).cast<float>();
        };
        if (!has(point)) throw DamagedFile("its vertices have no x, y and z");
        has_vertex_uvs_ = has(uv);
        while (next_row(element)) {
            scan_.add_point(row(point));
            if (has_vertex_uvs_) scan_.uvs.emplace_back(row(uv).head<2>());
            if (!has(colour)) continue;
            const PlyType& type = *colour[0]->type;
            scan_.colour_point(row(colour) / (type.kind == PlyType::is_real ? 1 : type.bytes == 2 ? 65535 : 255));
        }
    }

    void read_faces(PlyElement& element) {
        const PlyProperty* points = element.find({"vertex_indices", "vertex_index"}, true);
        const PlyProperty* uvs = element.find({"texcoord"}, true);
        if (points == nullptr && element.rows > 0) throw DamagedFile("its faces have no vertex_indices");
        std::vector<ScanCorner> corners;
        while (points != nullptr && next_row(element)) {
            corners.clear();
            for (const double value : points->values) {
                const std::uint32_t point =
                    value >= 0 && value < not_listed ? static_cast<std::uint32_t>(value) : not_listed;
                corners.push_back({point, has_vertex_uvs_ ? point : not_listed});
                if (uvs == nullptr || uvs->values.size() != 2 * points->values.size()) continue;
                corners.back().uv = static_cast<std::uint32_t>(scan_.uvs.size());
                scan_.uvs.emplace_back(uvs->values[2 * corners.size() - 2], uvs->values[2 * corners.size() - 1]);
            }
            scan_.add_polygon(corners);
        }
    }

    Words body_;
    bool is_text_ = true;
    bool is_big_endian_ = false;
    bool has_vertex_uvs_ = false;
    Scan scan_;
};

}  // namespace

Scan read_ply_scan(const Path& path) {
    const std::string bytes = read_text(path);
    return PlyReader(bytes).read(path.parent_path());
}

}  // namespace fitgate
