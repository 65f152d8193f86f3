#include "qa/catalogue/report/lookbook.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/catalogue/report/paints.h"
#include "qa/geometry/parallel.h"
#include "qa/io/image_file.h"
#include "qa/model/error.h"
#include "qa/motion/skinning.h"
#include "qa/raster/canvas.h"
#include "qa/raster/shading.h"
#include "qa/raster/textured.h"

namespace fitgate::catalogue {
namespace {

constexpr std::size_t rows_per_sheet = 6;
constexpr std::size_t most_columns = 12;

struct LookCell {
    Descriptor look;
    std::array<std::string, 2> labels;
    bool is_portrait = false;
};

struct Chapter {
    std::string name;
    std::size_t columns;
    std::vector<LookCell> cells;
};

Chapter rigid_chapter(const Catalogue& catalogue, const std::string& name, std::initializer_list<const char*> folders) {
    constexpr Rgba hair_colour{104, 68, 44};
    constexpr Rgba cloth_colour{86, 112, 148};
    const std::vector<std::string> heads = catalogue.files_in(head_folder, ".glb");
    Chapter chapter{name, most_columns, {}};
    for (const std::string folder : folders) {
        for (const std::string& file : catalogue.files_in(folder, ".glb")) {
            const std::string stem = Path(file).stem().string();
            Descriptor look{.head = folder == head_folder ? stem : heads.empty() ? "" : Path(heads[0]).stem().string()};
            if (folder == "hair") look.hair = {stem, hair_colour};
            if (folder == "facial_hair") look.facial_hair = {stem, hair_colour};
            if (folder == "eyebrows") look.eyebrows = {stem, hair_colour};
            if (folder == "accessories") look.accessories[catalogue.accessory_slot_of(file)] = {stem, cloth_colour};
            chapter.cells.push_back({look, {stem, folder}, catalogue.bone_of(file) == catalogue.conventions.head_bone});
        }
    }
    return chapter;
}

std::vector<Chapter> chapters_of(const Catalogue& catalogue) {
    const std::size_t columns = std::min(catalogue.bodies.size(), 2 * most_columns);
    std::vector<Chapter> chapters{
        {"bodies", most_columns, {}}, {"skin-tones", most_columns, {}}, {"outfits", most_columns / 2, {}}};
    for (const std::string& body : catalogue.bodies) chapters[0].cells.push_back({{.body = body}, {body}});
    for (const std::string& file : catalogue.files_in("skin_tones", ".png")) {
        const auto tone = static_cast<int>(chapters[1].cells.size());
        chapters[1].cells.push_back(
            {{.skin_tone = tone}, {Path(file).stem().string(), fmt::format("skin_tone {}", tone)}});
    }
    for (Descriptor outfit : catalogue.outfits) {
        // Looks that suit any body take them in turn.
        if (outfit.body.empty()) outfit.body = catalogue.bodies[chapters[2].cells.size() % catalogue.bodies.size()];
        chapters[2].cells.push_back({outfit, {outfit.name, outfit.body}});
    }
    for (const Item& item : catalogue.items) {
        const std::string name = "clothing-" + (item.category.empty() ? "other" : safe_file_name(item.category));
        auto chapter = std::ranges::find(chapters, name, &Chapter::name);
        if (chapter == chapters.end())
            chapter = chapters.insert(chapter, {name, columns < 3 ? columns * 4 : columns, {}});
        for (const std::string& body : catalogue.bodies)
            chapter->cells.push_back({wearing(body, std::array{item.name}), {item.name, body}});
    }
    chapters.push_back(rigid_chapter(catalogue, "heads", {head_folder, "hair", "facial_hair", "eyebrows"}));
    chapters.push_back(rigid_chapter(catalogue, "accessories", {"accessories"}));
    return chapters;
}

class CellRenderer {
public:
    CellRenderer(const Store& store, const LookbookStyle& style)
        : store_(store), style_(style), cache_(store.catalogue.root) {
        // Whole figures share one scale.
        Box all(Vec3::Zero());
        for (const std::string& body : store.catalogue.bodies) {
            try {
                const Character bare = store.assemble({.body = body}).outfit.character;
                const Posture posture = pose(bare);
                for (const Part& part : bare.parts) {
                    for (const Vec3& point : skin_mesh(part.mesh, posture))
                        all.extend(Vec3(std::abs(point.dot(view_direction(style.azimuth_deg + 90))), point.y(), 0));
                }
            } catch (const InputError&) {
                continue;  // Its cells will say why.
            }
        }
        height_m_ = 1.15F * std::max(all.max().y(), 0.1F);
        width_px = static_cast<int>(style.cell_height_px * std::clamp(2.3F * all.max().x() / height_m_, 0.45F, 1.5F));
    }

    Image draw(const LookCell& cell) {
        const Assembly assembly = store_.assemble(cell.look);
        const Character& character = assembly.outfit.character;
        const Posture posture = pose(character);
        std::vector<PaintedMesh> meshes;
        for (std::size_t i = 0; i < character.parts.size(); ++i) {
            const Mesh& mesh = character.parts[i].mesh;
            if (character.parts[i].declared.culled) continue;
            meshes.push_back(
                {skin_mesh(mesh, posture), mesh.triangles,
                 [paint = Paint(character.parts[i], assembly.finishes[i], cache_)](
                     std::uint32_t triangle, const Vec2& place) { return paint.on_face(triangle, place); }});
            for (const std::uint32_t index : mesh.triangle_materials) {
                const Material& material = mesh.materials[index];
                meshes.back().cutoffs.push_back(material.alpha_mode == AlphaMode::opaque ? 0 : material.alpha_cutoff);
            }
        }
        const BoneIndex head = find_bone(character.skeleton, store_.catalogue.conventions.head_bone);
        const bool is_portrait = cell.is_portrait && head != no_bone;
        const Vec3 centre_m = is_portrait ? Vec3(posture.world[head].translation() + Vec3(0, 0.05F * height_m_, 0))
                                          : Vec3(0, 0.48F * height_m_, 0);
        return render_painted(
            meshes, look_from(view_direction(style_.azimuth_deg, 4), centre_m, (is_portrait ? 0.36F : 1) * height_m_,
                              width_px, style_.cell_height_px));
    }

    int width_px = 0;

private:
    Posture pose(const Character& character) const {
        if (!style_.pose) return rest_posture(character.skeleton);
        std::vector<std::string> notes;
        const std::vector<Playback> playlist =
            make_playlist(character, {&*style_.pose, 1}, {fps_of_keys, Proportions::from_body}, notes);
        return sample_posture(character.skeleton, playlist.at(1).clip, playlist[1].times_s.at(0) + style_.time_s);
    }

    const Store& store_;
    const LookbookStyle& style_;
    PictureCache cache_;
    float height_m_ = 0;
};

Image draw_sheet(std::span<const LookCell> cells, std::size_t columns, CellRenderer& renderer, int height_px,
                 std::vector<std::string>& problems) {
    constexpr int line_px = text_height_px + 3;
    const int width_px = renderer.width_px;
    const int pitch_px = height_px + 2 * line_px + 6;
    Image sheet(columns * width_px, (cells.size() + columns - 1) / columns * pitch_px, paper_colour);
    std::vector<std::string> reasons(cells.size());
    for_each_index(cells.size(), [&](std::size_t i) {
        const int left = i % columns * width_px;
        const int top = i / columns * pitch_px;
        const auto write = [&](std::string_view whole, int y, Rgba colour) {
            const std::string text = text_within(whole, width_px);
            draw_text(sheet, left + (width_px - text_width_px(text)) / 2, top + y, text, colour);
        };
        try {
            paste(sheet, renderer.draw(cells[i]), left, top);
        } catch (const InputError& error) {
            reasons[i] = error.what();
            write("cannot be shown", height_px / 2, {200, 40, 40});
        }
        write(cells[i].labels[0], height_px + 2, ink_colour);
        write(cells[i].labels[1], height_px + 2 + line_px, {112, 112, 120});
    });
    for (const std::string& reason : reasons) {
        if (!reason.empty() && std::ranges::count(problems, reason) == 0) problems.push_back(reason);
    }
    return sheet;
}

}  // namespace

Lookbook make_lookbook(const Store& store, std::span<const Descriptor> descriptors, const LookbookStyle& style) {
    std::vector<Chapter> chapters{{"descriptors", most_columns, {}}};
    for (const Descriptor& descriptor : descriptors)
        chapters[0].cells.push_back({descriptor, {descriptor.name, descriptor.body}});
    if (descriptors.empty()) chapters = chapters_of(store.catalogue);

    CellRenderer renderer(store, style);
    Lookbook book;
    for (const Chapter& chapter : chapters) {
        const std::size_t per_sheet = rows_per_sheet * chapter.columns;
        for (std::size_t first = 0; first < chapter.cells.size(); first += per_sheet) {
            const auto cells =
                std::span(chapter.cells).subspan(first, std::min(per_sheet, chapter.cells.size() - first));
            const std::string page = first == 0 ? "" : fmt::format("-{}", first / per_sheet + 1);
            book.sheets[chapter.name + page + ".png"] = encode_png(draw_sheet(
                cells, std::min(chapter.columns, cells.size()), renderer, style.cell_height_px, book.problems));
            book.figures += cells.size();
        }
    }
    return book;
}

}  // namespace fitgate::catalogue
