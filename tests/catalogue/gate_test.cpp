#include <set>

#include "qa/catalogue/gate/catalogue_gate.h"
#include "qa/io/asset_file.h"
#include "qa/io/image_file.h"
#include "qa/model/names.h"
#include "qa/motion/builtin_clips.h"
#include "tests/catalogue/small_catalogue.h"

namespace fitgate::testing {
namespace {

using Small = const SmallCatalogue&;

constexpr const char* childs_tee = "clothing/shirt_tee/child.glb";

/// A slip, and a change like it that is no slip.
struct Slip {
    std::string name;
    std::string code;
    std::function<void(Small)> commit;
    std::function<void(Small)> twin = {};
};

auto editing(const std::string& model, const std::function<void(Character&)>& change) {
    return [=](Small in) { in.edit(model, [&](Asset& asset) { change(asset.character); }); };
}

auto replacing(const std::string& file, const std::string& text, const std::string& with) {
    return [=](Small in) { in.replace(file, text, with); };
}

auto removing(const std::string& file) {
    return [=](Small in) { in.remove(file); };
}

auto copying(const std::string& from, const std::string& to) {
    return [=](Small in) { in.copy(from, to); };
}

auto moving_mesh(const std::string& model, const Affine& by) {
    return editing(model, [by](Character& it) {
        for (Vec3& position : it.parts[0].mesh.positions) position = by * position;
    });
}

auto scaling_rig(float scale) {
    return editing(childs_tee, [scale](Character& it) { it.skeleton.bones[0].rest.scale *= scale; });
}

auto scaling_weights(float scale) {
    return editing(childs_tee, [scale](Character& it) {
        for (Influence& influence : it.parts[0].mesh.influences) influence.weight *= scale;
    });
}

auto giving_weights(std::uint32_t count) {
    return editing(childs_tee, [count](Character& it) {
        Mesh& mesh = it.parts[0].mesh;
        std::vector<Influence> influences;
        for (std::uint32_t joint = 0; joint < count; ++joint) influences.push_back({joint, 1});
        mesh.influences.clear();
        mesh.influence_starts = {0};
        while (mesh.influence_starts.size() <= mesh.positions.size()) append_influences(mesh, influences);
    });
}

auto painting(const std::string& mask, const std::function<void(Rgba&)>& change) {
    return [=](Small in) {
        Image image = read_image(in / mask);
        std::ranges::for_each(image.pixels, change);
        in.write(mask, encode_png(image));
    };
}

auto naming_an_image(bool is_there) {
    return [=](Small in) {
        if (is_there) in.copy("logos/peak.png", "clothing/shirt_tee/albedo.png");
        in.replace_in_table(childs_tee, R"("images":[{"bufferView")", R"("images":[{"uri":"albedo.png","unused")");
    };
}

void drop_albedo(Character& it) {
    it.parts[0].mesh.materials[0].base_colour_texture = nullptr;
}

void embed_white_pixel_as_uri(Small in) {
    const std::string png =
        "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4//8/AAX+Av4N70a4AAAAAElFTkSuQmCC";
    in.replace_in_table(childs_tee, R"("images":[{"bufferView")",
                        R"("images":[{"uri":"data:image/png;base64,)" + png + R"(","unused")");
}

auto cutting_overlap(bool spares_one_face) {
    return editing("bodies/average_m/seg_foot_l.glb", [=](Character& it) {
        Mesh& foot = it.parts[0].mesh;
        const auto top_m = [&](std::uint32_t face) {
            const auto [a, b, c] = foot.triangles[face];
            return std::max({foot.positions[a].y(), foot.positions[b].y(), foot.positions[c].y()});
        };
        std::vector<std::uint32_t> kept;
        std::uint32_t highest = 0;
        for (std::uint32_t face = 0; face < foot.triangles.size(); ++face) {
            if (top_m(face) < 0.13F) kept.push_back(face);
            if (top_m(face) > top_m(highest)) highest = face;
        }
        if (spares_one_face) kept.push_back(highest);
        foot = select_triangles(foot, kept);
    });
}

void retire_the_child(Small in) {
    in.write("catalogue.json", R"({"bodies": ["average_m"]})");
    in.remove("bodies/child");
    for (const std::string item : {"shirt_tee", "pants_leggings", "gloves_thin", "uniform_crew"})
        in.remove("clothing/" + item + "/child.glb");
}

void retire_the_head_segment(Small in) {
    std::vector<std::string> segments = catalogue::Conventions{}.segments;
    std::erase(segments, "head");
    in.write("catalogue.json",
             R"({"bodies": ["average_m", "child"], "segments": [")" + join(segments, R"(", ")") + R"("]})");
    for (const std::string body : {"average_m", "child"}) in.remove("bodies/" + body + "/seg_head.glb");
}

std::vector<Slip> slips() {
    const std::string coverage = "clothing/shirt_tee/coverage.json";
    const std::string mask = "clothing/shirt_tee/reference_mask.png";
    const std::string crew_mask = "clothing/uniform_crew/reference_mask.png";
    const auto no_alpha = [](Rgba& pixel) { pixel.a = 255; };
    const auto unlist_gloves = replacing("manifest.json", R"("gloves_thin": {"slot": "gloves", "style": "thin"},)", "");
    return {
        {"NoCoverage", "missing-file", removing(coverage), removing("outfits.json")},
        {"NoManifest", "missing-file", removing("manifest.json")},
        {"NoBody", "missing-body", removing("bodies/child"), retire_the_child},
        {"NoSegment", "missing-segment", removing("bodies/child/seg_neck.glb"), retire_the_head_segment},
        {"NoVariant", "missing-variant", removing(childs_tee), copying("clothing/shirt_tee/reference.glb", childs_tee)},
        {"CutShortModel", "unreadable",
         [](Small in) { in.write(childs_tee, read_file(in / childs_tee).substr(0, 900)); }},
        {"StrayComma", "unreadable", replacing(coverage, "}", ",}"),
         replacing(coverage, "{", "\xEF\xBB\xBF// Mine\r\n{")},
        {"AccessoryWithoutSlot", "bad-name", copying("accessories/hat_cap.glb", "accessories/cap.glb"),
         copying("accessories/hat_cap.glb", "accessories/earring_l_cap.glb")},
        {"MisspeltBody", "stray-file", copying(childs_tee, "clothing/shirt_tee/chlid.glb"),
         copying(mask, "clothing/shirt_tee/child_mask.png")},
        {"LinkedReference", "symlink",
         [](Small in) {
             in.remove("clothing/shirt_tee/average_m.glb");
             std::filesystem::create_symlink("reference.glb", in / "clothing/shirt_tee/average_m.glb");
         },
         [](Small in) {
             in.remove("clothing/shirt_tee/average_m.glb");
             in.copy("clothing/shirt_tee/reference.glb", "clothing/shirt_tee/average_m.glb");
         }},
        {"StaleReference", "reference-differs",
         moving_mesh("clothing/shirt_tee/reference.glb", Affine(Eigen::Translation3f(0, 0.001F, 0))),
         [](Small in) {
             in.replace_in_table("clothing/shirt_tee/reference.glb", R"("generator":"fitgate")",
                                 R"("generator":"Blender")");
         }},
        {"PrefixedSegment", "unknown-segment", replacing(coverage, R"("torso")", R"("seg_torso")"),
         replacing(coverage, R"("torso")", R"("neck")")},
        {"ButtedAnkle", "no-ankle-overlap", cutting_overlap(false), cutting_overlap(true)},
        {"TwoMeshes", "mesh-count",
         editing("bodies/child/seg_neck.glb", [](Character& it) { it.parts.push_back(Part(it.parts[0])); }),
         editing(childs_tee, [](Character& it) { it.parts.push_back(Part(it.parts[0])); })},
        {"NoSkin", "no-skin", [](Small in) { in.replace_in_table(childs_tee, R"(,"skin":0)", ""); }, giving_weights(1)},
        {"RenamedBone", "skeleton-mismatch",
         editing(childs_tee, [](Character& it) { it.skeleton.bones[3].name = "Spine2"; }),
         editing(childs_tee,
                 [](Character& it) {
                     it.skeleton.bones.push_back({"Camera", no_bone, {}, false});
                 })},
        {"RehungBone", "skeleton-mismatch",
         editing(childs_tee, [](Character& it) { it.skeleton.bones[7].parent = 3; })},
        {"RigInCentimetres", "units", scaling_rig(100), scaling_rig(1.1F)},
        {"RigInFeet", "units", scaling_rig(3.28F)},
        {"MeshTooSmall", "units", moving_mesh(childs_tee, Affine(Eigen::Scaling(0.01F)))},
        {"HairInCentimetres", "units", moving_mesh("hair/short.glb", Affine(Eigen::Scaling(100.0F)))},
        {"ZUp", "up-axis",
         editing(childs_tee, [](Character& it) { it.skeleton.bones[0].rest.rotation = Quat::Identity(); }),
         editing(childs_tee,
                 [](Character& it) {
                     Quat& rotation = it.skeleton.bones[0].rest.rotation;
                     rotation = Quat(Eigen::AngleAxisf(radians(20), Vec3::UnitX())) * rotation;
                 })},
        {"HatAtHeadHeight", "misplaced",
         moving_mesh("accessories/hat_cap.glb", Affine(Eigen::Translation3f(0, 1.55F, 0))),
         moving_mesh("accessories/hat_cap.glb", Affine(Eigen::Translation3f(0, 0.1F, 0)))},
        {"WalkInAShirt", "stray-animation",
         [](Small in) { in.edit(childs_tee, [](Asset& it) { it.clips = {builtin_clips()[1]}; }); },
         copying("animations/builtin.glb", "animations/more.glb")},
        {"EmptyLibrary", "no-animation", copying("skeleton/armature.glb", "animations/empty.glb"),
         copying("animations/builtin.glb", "animations/empty.glb")},
        {"HalfWeights", "bad-weights", scaling_weights(0.5F), scaling_weights(0.995F)},
        {"NoWeights", "bad-weights", scaling_weights(0)},
        {"FiveWeights", "bad-weights", giving_weights(5), giving_weights(4)},
        {"NoAlbedo", "missing-albedo", editing(childs_tee, drop_albedo),
         editing("bodies/child/seg_neck.glb", drop_albedo)},
        {"AlbedoBeside", "external-texture", naming_an_image(true), embed_white_pixel_as_uri},
        {"EmptyRegion", "bad-mask", painting(mask, [](Rgba& pixel) { pixel.g = 0; })},
        {"FlattenedMask", "bad-mask", painting(crew_mask, no_alpha), painting(mask, no_alpha)},
        {"MaskWithoutUvs", "bad-mask", editing(childs_tee, [](Character& it) { it.parts[0].mesh.uvs.clear(); })},
        {"NoMask", "missing-mask", removing(mask), removing("clothing/gloves_thin/reference_mask.png")},
        {"NoLogoUvs", "no-logo-uvs", editing(childs_tee, [](Character& it) { it.parts[0].mesh.second_uvs.clear(); }),
         editing("clothing/uniform_crew/child.glb", [](Character& it) { it.parts[0].mesh.second_uvs.clear(); })},
        {"TenTones", "skin-tones", copying("skin_tones/tone_0.png", "skin_tones/tone_9.png"),
         copying("outfits.json", "skin_tones/notes.txt")},
        {"NestedTwice", "wrongly-nested",
         [](Small in) { in.write("manifest.json", R"({"clothing": )" + read_file(in / "manifest.json") + "}"); },
         replacing("manifest.json", "{", R"({"hair": {"short": {"slot": "hair"}}, )")},
        {"TooFewTints", "bad-entry", replacing("manifest.json", R"(, "#0000FF")", "")},
        {"MisspeltKey", "bad-entry", replacing(coverage, "hides", "hide"),
         replacing(coverage, "{", R"({"author": "", )")},
        {"UniformWithShirt", "bad-entry", replacing("outfits.json", "pants_leggings", "uniform_crew"),
         replacing("outfits.json", "pants_leggings", "gloves_thin")},
        {"ListedButGone", "dangling-entry", removing("clothing/gloves_thin")},
        {"UnknownHair", "dangling-entry", replacing("outfits.json", "short", "shrot"),
         replacing("outfits.json", "short", "bald")},
        {"Unlisted", "unlisted-item", unlist_gloves,
         [=](Small in) {
             unlist_gloves(in);
             in.remove("clothing/gloves_thin");
         }},
    };
}

std::set<std::string> codes_after(const std::function<void(Small)>& change) {
    const SmallCatalogue small;
    change(small);
    std::set<std::string> codes;
    for (const Finding& finding : small.audit()) {
        codes.insert(finding.code);
        EXPECT_EQ(finding.message.find(small.root()), std::string::npos) << finding.message;
    }
    return codes;
}

}  // namespace

TEST(CatalogueGate, FindsNothingInASoundCatalogue) {
    EXPECT_THAT(codes_after([](Small) {}), ::testing::IsEmpty());
}

TEST(CatalogueGate, NamesEachSlipByItsOwnCodeAloneAndPassesItsTwin) {
    std::set<std::string> raised;
    for (const Slip& slip : slips()) {
        EXPECT_THAT(codes_after(slip.commit), ::testing::ElementsAre("catalogue." + slip.code)) << slip.name;
        EXPECT_THAT(slip.twin ? codes_after(slip.twin) : std::set<std::string>(), ::testing::IsEmpty()) << slip.name;
        raised.insert(slip.code);
    }
    EXPECT_EQ(raised.size(), catalogue_gate.codes.size());
}

TEST(CatalogueGate, ReportsAnAlbedoThatIsNamedButNotThere) {
    EXPECT_THAT(codes_after(naming_an_image(false)), ::testing::Contains("catalogue.missing-albedo"));
}

TEST(CatalogueGate, TakesAStudiosOwnConventions) {
    EXPECT_THAT(codes_after([](Small in) {
                    in.write("catalogue.json", R"({"bodies": ["child"], "skin_tones": 10, "require_albedo": false,
                                                   "accessory_slots": {"cap": "Head"}})");
                    in.remove("bodies/average_m");
                    for (const std::string item : {"shirt_tee", "pants_leggings", "gloves_thin", "uniform_crew"}) {
                        in.remove("clothing/" + item + "/average_m.glb");
                        editing("clothing/" + item + "/child.glb", drop_albedo)(in);
                        in.copy("clothing/" + item + "/child.glb", "clothing/" + item + "/reference.glb");
                    }
                    in.copy("skin_tones/tone_0.png", "skin_tones/tone_9.png");
                    in.copy("accessories/hat_cap.glb", "accessories/cap_red.glb");
                }),
                ::testing::IsEmpty());
}

}  // namespace fitgate::testing
