#include "qa/generate/generator.h"

#include <set>

#include "qa/generate/wardrobe/wardrobe.h"
#include "qa/io/glb_writer.h"
#include "qa/model/canonical_bones.h"
#include "qa/model/canonical_rig.h"
#include "tests/generate/cast.h"
#include "tests/support/harness.h"

namespace fitgate::testing {
namespace {

Box generated_bounds(const Config& config, std::string_view part) {
    const Character character = build_character(config);
    Box bounds;
    for (const Vec3& position : generated_part(character, part).mesh.positions) bounds.extend(position);
    return bounds;
}

/// The garment at its defaults, and with each knob in turn at each of its choices or ends.
std::vector<Worn> knob_settings(const gen::Garment& garment) {
    std::vector<Worn> settings{{garment.name, {}}};
    for (const gen::Knob& knob : garment.knobs) {
        std::vector<KnobValue> values(knob.choices.begin(), knob.choices.end());
        if (std::holds_alternative<bool>(knob.fallback)) values = {false, true};
        if (std::holds_alternative<double>(knob.fallback)) values = {knob.lowest, knob.highest};
        for (const KnobValue& value : values) {
            if (value != knob.fallback) settings.push_back({garment.name, {{knob.name, value}}});
        }
    }
    return settings;
}

std::string mesh_flaw(const Character& character) {
    for (const Part& part : character.parts) {
        const Mesh& mesh = part.mesh;
        if (mesh.triangles.empty()) return part.name + " is empty";
        if (mesh.influence_starts.size() != mesh.positions.size() + 1) return part.name + " has an unweighted vertex";
        if (!std::ranges::is_sorted(mesh.triangle_materials)) return part.name + " is not sorted by material";
        for (const Triangle& t : mesh.triangles) {
            const float area_m2 = area_of({mesh.positions[t[0]], mesh.positions[t[1]], mesh.positions[t[2]]});
            if (!(area_m2 > 1e-10F)) return part.name + " has a triangle without area";
        }
    }
    return "";
}

TEST(Generator, GivesTheSameBytesForTheSameConfig) {
    const Config& config = cast_configs().front();
    const std::string first = encode_glb(build_character(config));
    build_character(cast_configs().back());
    EXPECT_EQ(first, encode_glb(build_character(config)));
}

TEST(Generator, MakesAgeAMatterOfProportion) {
    const auto heads_tall = [](Age age) {
        const Box head = generated_bounds({.age = age}, "skin.head");
        return head.max().y() / head.sizes().y();
    };
    EXPECT_NEAR(heads_tall(Age::child), 5, 0.05);
    EXPECT_NEAR(heads_tall(Age::adult), 7.2, 0.1);
    const Box elder = generated_bounds({.age = Age::elder}, "skin.head");
    EXPECT_NEAR(elder.max().y(), 1.64, 1e-4);
    EXPECT_NEAR(elder.sizes().x(), generated_bounds({}, "skin.head").sizes().x(), 1e-4);
}

TEST(Generator, ThickensWithEveryStepOfBuild) {
    float depth_m = 0;
    for (const double build : sweep_builds) {
        const float next_m = generated_bounds({.build = build, .wear = {{"waist", {"belt"}}}}, "belt").sizes().z();
        EXPECT_GT(next_m, 1.05F * depth_m) << build;
        depth_m = next_m;
    }
}

TEST(Generator, ChangesOnlyTheBoneLengthsOfTheCanonicalRig) {
    const Skeleton& canonical = canonical_skeleton();
    const Skeleton skeleton = build_character({.age = Age::child, .build = 1.4}).skeleton;
    ASSERT_EQ(skeleton.size(), 65);
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        EXPECT_EQ(skeleton[bone].name, canonical[bone].name);
        EXPECT_EQ(skeleton[bone].parent, canonical[bone].parent);
        EXPECT_EQ(skeleton[bone].rest.rotation.coeffs(), canonical[bone].rest.rotation.coeffs());
        std::string other_side = canonical[bone].name;
        if (other_side.ends_with("_l") || other_side.ends_with("_r")) other_side.back() ^= 'l' ^ 'r';
        EXPECT_EQ(canonical[bone::opposite(bone)].name, other_side);
    }
    EXPECT_LT(skeleton[bone::calf].rest.translation.norm(), 0.3F);
}

TEST(Generator, MovesOnlyTheFaceWithAnExpression) {
    Config config = cast_configs().front();
    std::set<std::string> faces;
    std::set<std::string> rests;
    std::set<std::size_t> counts;
    for (const FacialExpression expression : all_expressions) {
        config.expression = expression;
        Character character = build_character(config);
        counts.insert(triangle_count(character));
        faces.insert(encode_glb({"face", character.skeleton, {generated_part(character, face_part_name)}}));
        std::erase_if(character.parts, [](const Part& part) { return part.name == face_part_name; });
        rests.insert(encode_glb(character));
    }
    EXPECT_EQ(faces.size(), all_expressions.size());
    EXPECT_EQ(rests.size(), 1U);
    EXPECT_EQ(counts.size(), 1U);
}

TEST(Generator, KeepsCulledSkinLastAndNamesItInTheGarmentThatCoversIt) {
    const Character dressed = build_character(wearing({{"top", {"sweater"}}}));
    EXPECT_TRUE(dressed.parts.back().declared.culled);
    EXPECT_THAT(generated_part(dressed, "sweater").declared.covers, ::testing::ElementsAre(dressed.parts.back().name));
    const Character bare = build_character({});
    EXPECT_EQ(generated_part(dressed, "skin.body").mesh.triangles.size() + dressed.parts.back().mesh.triangles.size(),
              generated_part(bare, "skin.body").mesh.triangles.size());
}

TEST(Generator, PutsAGarmentOneRungBeyondWhatIsUnderIt) {
    const auto stand_off_m = [](const Config& config, std::string_view name) {
        const Character character = build_character(config);
        return generated_part(character, name).declared.stand_off_m.value_or(0);
    };
    EXPECT_FLOAT_EQ(stand_off_m(wearing({{"hat", {"cap"}}}), "cap"), 0.012F);
    EXPECT_FLOAT_EQ(stand_off_m(wearing({{"hat", {"cap"}}, {"hair", {"bob"}}}), "cap"), 0.020F);
    EXPECT_FLOAT_EQ(stand_off_m(wearing({{"coat", {"coat"}}, {"vest", {"waistcoat"}}}), "coat"), 0.028F);
}

TEST(Generator, ReplacesHairWithAHelmet) {
    const Character character = build_character(wearing({{"hat", {"helmet"}}, {"hair", {"bob"}}}));
    EXPECT_THROW(generated_part(character, "bob"), std::out_of_range);
    EXPECT_EQ(generated_part(character, "helmet").declared.stand_off_m, 0.012F);
}

TEST(OutfitFiles, MakesASoundAndDifferentMeshForEverySettingOfEveryKnob) {
    for (const std::string& name : gen::garment_names({})) {
        const gen::Garment& garment = *gen::find_garment({}, name);
        std::set<std::string> meshes;
        for (const Worn& worn : knob_settings(garment)) {
            const Character character = build_character(wearing({{garment.slot, worn}}));
            EXPECT_EQ(mesh_flaw(character), "");
            EXPECT_TRUE(
                meshes.insert(encode_glb({"", character.skeleton, {generated_part(character, garment.name)}})).second)
                << "a knob of " << garment.name << " changes nothing";
        }
    }
}

TEST(Cast, Has55DifferentOutfitsThatUseTheWholeWardrobe) {
    const std::vector<Config>& configs = cast_configs();
    EXPECT_EQ(configs.size(), 55U);
    std::set<std::string> worn;
    for (const Config& config : configs) {
        EXPECT_EQ(std::ranges::count(configs, config.wear, &Config::wear), 1) << config.name;
        for (const auto& [slot, garment] : config.wear) worn.insert(garment.name);
    }
    EXPECT_EQ(worn.size(), gen::garment_names({}).size());
    EXPECT_EQ(gen::slot_names().size(), 14U);
}

TEST(Cast, StaysWithinTheTriangleBudgetOnTheExtremeBodies) {
    for (const Config& member : cast_configs()) {
        EXPECT_EQ(mesh_flaw(build_character(member)), "") << member.name;
        for (const Config& config : on_every_body(member)) {
            if (config.build != sweep_builds.front() && config.build != sweep_builds.back()) continue;
            ASSERT_LE(triangle_count(build_character(config)), 4000U) << member.name;
        }
    }
}

}  // namespace
}  // namespace fitgate::testing
