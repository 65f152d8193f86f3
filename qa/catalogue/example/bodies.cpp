#include <algorithm>

#include <fmt/format.h>

#include "qa/catalogue/assembly.h"
#include "qa/catalogue/example/pieces.h"
#include "qa/generate/generator.h"
#include "qa/geometry/joined_mesh.h"
#include "qa/geometry/triangle.h"
#include "qa/io/glb_writer.h"
#include "qa/shells/segment.h"

namespace fitgate::catalogue::example {
namespace {

template <class Wanted>
Part faces_of(Part part, Wanted is_wanted) {
    std::vector<std::uint32_t> faces;
    for (std::uint32_t face = 0; face < part.mesh.triangles.size(); ++face) {
        if (is_wanted(part.mesh.materials[part.mesh.triangle_materials[face]].name,
                      centre_of(corners_of(part.mesh.positions, part.mesh.triangles[face]))))
            faces.push_back(face);
    }
    part.mesh = select_triangles(part.mesh, faces);
    return part;
}

/// Writes the parts in the space of the head's bone, with a mask over the tinted zones.
void add_rigid_file(NewFiles& files, const std::string& file, const Character& wearer, std::vector<Part> parts,
                    const std::vector<std::string>& tinted) {
    const Asset source{.character = {.skeleton = wearer.skeleton}};
    const Config pale{.palette = {{"skin", {255, 255, 255}}}};
    for (Part& part : parts) {
        part.mesh = in_bone_space(source, part, Conventions().head_bone);
        bind_rigidly(part.mesh, {0});
        part.declared.covers.clear();
        part = in_zone_cells(std::move(part), zone_albedo(pale, std::span(tinted).first(1), false));
    }
    files[file] = encode_glb({Path(file).stem().string(), {{{"mount"}}}, std::move(parts)});
    files[mask_beside(file)] = zone_mask_png(tinted, false);
}

void deepen_armpits(Mesh& skin, const Skeleton& skeleton, float by_m) {
    std::vector<Vec3> normals(skin.positions.size(), Vec3::Zero());
    for (const Triangle& face : skin.triangles) {
        for (const std::uint32_t vertex : face)
            normals[vertex] += area_vector(corners_of(skin.positions, face)).normalized();
    }
    for (std::size_t vertex = 0; vertex < normals.size(); ++vertex) {
        const auto follows = [&](std::string_view bone) {
            return std::ranges::any_of(skin.influences_of(vertex), [&](const Influence& influence) {
                return skeleton[skin.joints[influence.joint].bone].name.starts_with(bone);
            });
        };
        constexpr float top_of_shoulder = 0.3F;
        const Vec3 normal = normals[vertex].normalized();
        if (follows("upperarm") && (follows("spine") || follows("clavicle")) && normal.y() < top_of_shoulder)
            skin.positions[vertex] -= by_m * normal;
    }
}

void add_faces(NewFiles& files) {
    int number = 0;
    for (const FacialExpression expression :
         {FacialExpression::neutral, FacialExpression::happy, FacialExpression::smug}) {
        const Character model = build_character({.expression = expression});
        const Part& face = part_named(model, face_part_name);
        const Mesh eyes = faces_of(face, [](const std::string& zone, const Vec3&) { return zone == "eyes"; }).mesh;
        constexpr float cheek_m = 0.02F;
        const float mouth_top_m =
            std::ranges::min(eyes.positions, {}, [](const Vec3& at) { return at.y(); }).y() - cheek_m;
        Part head = part_named(model, "skin.head");
        head.name = head.mesh_name = "face";
        head.mesh = join_meshes(
            {head.mesh, faces_of(face, [&](const std::string&, const Vec3& at) { return at.y() < mouth_top_m; }).mesh},
            model.skeleton);
        add_rigid_file(files, fmt::format("{}/head_{:03}.glb", head_folder, ++number), model,
                       {head, part_named(model, "ears")}, {"skin", "lips"});
    }
    for (const auto& [name, expression] :
         {std::pair("level", FacialExpression::neutral), std::pair("stern", FacialExpression::angry),
          std::pair("raised", FacialExpression::surprised)}) {
        const Character model = build_character({.expression = expression});
        add_rigid_file(files, fmt::format("eyebrows/{}.glb", name), model,
                       {faces_of(part_named(model, face_part_name),
                                 [](const std::string& zone, const Vec3&) { return zone == "brows"; })},
                       {"brows"});
    }
}

}  // namespace

Config body_config(const std::string& body) {
    const double build = body.starts_with("thin")       ? 0.75
                         : body.starts_with("muscular") ? 1.15
                         : body.starts_with("heavy")    ? 1.3
                                                        : 1;
    return {body,
            body == "child"            ? Age::child
            : body.starts_with("teen") ? Age::teen
                                       : Age::adult,
            body.ends_with("_f") ? Figure::feminine : Figure::masculine, build};
}

Character make_body(const std::string& body, float armpit_ease_m) {
    Character whole = build_character(body_config(body));
    const Character model = build_character({});
    for (Part& part : whole.parts) {
        if (part.name == "skin.body") deepen_armpits(part.mesh, whole.skeleton, armpit_ease_m);
        if (part.name != "skin.body") part.mesh = bound_at_rest(part_named(model, part.name).mesh, whole.skeleton);
    }
    Character segmented = segments::segment_body(whole);
    const std::shared_ptr<const Texture> albedo = zone_albedo({}, {}, false);
    for (Part& part : segmented.parts) part = in_zone_cells(std::move(part), albedo);
    return segmented;
}

void add_skin_tones(NewFiles& files) {
    constexpr std::array<Rgba, 9> tones{{{246, 214, 190},
                                         {238, 196, 164},
                                         {232, 178, 140},
                                         {216, 164, 120},
                                         {196, 142, 100},
                                         {168, 116, 80},
                                         {138, 92, 62},
                                         {108, 70, 48},
                                         {78, 50, 36}}};
    for (std::size_t i = 0; i < tones.size(); ++i)
        files[fmt::format("skin_tones/tone_{}.png", i)] =
            zone_albedo({.palette = {{"skin", tones[i]}}}, {}, false)->bytes;
}

void add_headwear(NewFiles& files) {
    struct Headwear {
        const char* file;
        const char* slot;
        Worn worn;
        const char* zone;
    };
    const std::vector<Headwear> all{
        {"hair/short", "hair", {"short-hair"}, "hair"},
        {"hair/crop", "hair", {"crop"}, "hair"},
        {"hair/spikes", "hair", {"spikes"}, "hair"},
        {"hair/curls", "hair", {"curls"}, "hair"},
        {"hair/mohawk", "hair", {"mohawk"}, "hair"},
        {"hair/bun", "hair", {"bun"}, "hair"},
        {"facial_hair/goatee", "beard", {"beard", {{"style", "goatee"}}}, "beard"},
        {"facial_hair/moustache", "beard", {"moustache"}, "beard"},
        {"accessories/hat_cap", "hat", {"cap"}, "hat"},
        {"accessories/hat_beanie", "hat", {"beanie"}, "hat"},
        {"accessories/hat_brimmed", "hat", {"brimmed-hat"}, "hat"},
        {"accessories/goggles_round", "eyes", {"glasses", {{"frame", "brass"}}}, "brass"},
    };
    for (const Headwear& piece : all) {
        const Character wearer = build_character({.wear = {{piece.slot, piece.worn}}});
        add_rigid_file(files, std::string(piece.file) + ".glb", wearer, {part_named(wearer, piece.worn.name)},
                       {piece.zone});
    }
    add_faces(files);
}

}  // namespace fitgate::catalogue::example
