
#include <random>

#include "qa/armor/draft/shapes.h"
#include "qa/armor/feature.h"
#include "qa/armor/gate/plate_crossing.h"
#include "qa/geometry/topology.h"
#include "qa/judge/verdict.h"
#include "qa/model/canonical_rig.h"
#include "qa/model/error.h"
#include "tests/armor/support.h"
#include "tests/support/harness.h"

namespace fitgate::testing {
namespace {

using armor::SlotType;

std::vector<CaseResult> judge_armor(const DressedSubject& subject,
                                    std::vector<const FrameGate*> gates = {&armor_gate}) {
    return Exam(dress(subject.outfit), {std::move(gates)}).run(subject.playlist);
}

double deepest_armor_fault_mm(std::span<const CaseResult> cases, std::string_view code, std::string_view clip) {
    double depth_mm = 0;
    for (const CaseResult& result : cases) {
        for (const Finding& finding : result.findings) {
            if (finding.code == code && result.clip == clip && finding.severity == Severity::fail)
                depth_mm = std::max(depth_mm, finding.figures.at("depth_mm"));
        }
    }
    return depth_mm;
}

std::string armor_failures(std::span<const CaseResult> cases) {
    std::string text = worst_status(cases) == Status::skipped ? "nothing was examined" : "";
    for (const CaseResult& result : cases) {
        if (result.status >= Status::fail) text += result.id() + ": " + result.findings.at(0).message + "\n";
    }
    return text;
}

std::vector<CaseResult> wear_past_failure(const armor::Wearer& wearer, const std::vector<std::string>& pieces) {
    armor::Loadout loadout{armor::choose_pieces({.kits = {"fixtures/armor/past-failures.json"}, .pieces = pieces})};
    loadout.knobs.set("follow", 1, "test");
    return judge_armor(put_on(wearer, loadout).subject);
}

armor::Wearer bowing_wearer(const std::string& clip_name = "bow") {
    const Skeleton& skeleton = canonical_skeleton();
    Clip bow{clip_name};
    for (const char* name : {"spine_01", "spine_02", "spine_03"}) {
        const BoneIndex bone = find_bone(skeleton, name);
        const Quat rest = skeleton[bone].rest.rotation;
        const Quat bent = rest * Quat(Eigen::AngleAxisf(radians(12), Vec3::UnitX()));
        bow.tracks.push_back({.bone = bone, .rotation = {Interpolation::linear, {0, 0.5F}, {rest, bent}}});
    }
    armor::Wearer wearer = generated_wearer({});
    wearer.clips.push_back({{.file = "bow", .character = {.skeleton = skeleton}, .clips = {bow}}});
    return wearer;
}

TEST(ArmorPastFailures, OnePieceFromRibsToWaistSinksIntoTheHips) {
    const std::vector<CaseResult> cases = wear_past_failure(bowing_wearer(), {"ribs-to-waist", "fauld"});
    EXPECT_EQ(cases.at(0).status, Status::pass);
    EXPECT_GT(deepest_armor_fault_mm(cases, "armor.hinge", "bow"), 10);
    EXPECT_EQ(armor_failures(wear_past_failure(bowing_wearer(), {"ribs", "waist", "fauld"})), "");
}

TEST(ArmorPastFailures, AShinTubePastTheKneeComesThroughTheThigh) {
    const armor::Wearer wearer = generated_wearer({}, {"walk"});
    EXPECT_GT(deepest_armor_fault_mm(wear_past_failure(wearer, {"cuisse", "shin-past-knee"}), "armor.hinge", "walk"),
              10);
    EXPECT_EQ(armor_failures(wear_past_failure(wearer, {"cuisse", "shin-under-knee"})), "");
}

TEST(ArmorPastFailures, FollowWithoutItsFadePullsAHemThroughTheKneeCap) {
    const armor::Wearer wearer = generated_wearer({}, {"walk"});
    EXPECT_GT(
        deepest_armor_fault_mm(wear_past_failure(wearer, {"hem-without-fade", "knee-cap"}), "armor.hinge", "walk"), 10);
    EXPECT_EQ(armor_failures(wear_past_failure(wearer, {"hem-with-fade", "knee-cap"})), "");
}

/// A tube round each shin, moved forward by hand after it is drafted.
DressedSubject with_shifted_greaves(float shift_m) {
    const armor::Loadout loadout{{tube_piece(SlotType::shin, 1.1F)}};
    DressedSubject subject = put_on(generated_wearer({}), loadout).subject;
    for (Part& part : subject.outfit.character.parts) {
        for (Vec3& position : part.mesh.positions) position.z() += part.role == Role::rigid ? shift_m : 0;
    }
    return subject;
}

TEST(ArmorGate, FindsSkinThroughAWallButNotOutOfAnOpening) {
    EXPECT_GT(deepest_armor_fault_mm(judge_armor(with_shifted_greaves(0.03F)), "armor.skin-through-wall", "rest"), 10);
    const CaseResult sound = judge_armor(with_shifted_greaves(0)).at(0);
    EXPECT_TRUE(sound.status == Status::pass && sound.findings.empty());
    EXPECT_GT(sound.metrics.at("covered_area_mm2"), 50'000);
}

TEST(ArmorGate, OnlyNotesACollisionOfPiecesThatShareNoJoint) {
    const auto findings_at = [](float radius) {
        const armor::Loadout loadout{{tube_piece(SlotType::shin, radius)}};
        return judge_armor(put_on(generated_wearer({}), loadout).subject).at(0).findings;
    };
    const Finding collision = findings_at(2.4F).at(0);
    EXPECT_TRUE(collision.code == "armor.collision" && collision.severity == Severity::info);
    EXPECT_TRUE(findings_at(1.1F).empty());
}

TEST(ArmorGate, ListsTheFaultsOfAnAdvisoryClipWithoutFailing) {
    const CaseResult death = wear_past_failure(bowing_wearer("Death01"), {"ribs-to-waist", "fauld"}).at(1);
    EXPECT_EQ(death.status, Status::warn);
    EXPECT_THAT(death.findings.at(0).message, ::testing::HasSubstr("advisory"));
}

TEST(ArmorGate, SkipsACharacterWithoutArmorAndRefusesAnUnknownSlot) {
    EXPECT_EQ(judge_armor(put_on(generated_wearer({}), {}).subject).at(0).status, Status::skipped);
    DressedSubject subject = with_shifted_greaves(0);
    subject.outfit.character.parts.back().declared.traits["armor_slot"] = "shin";
    EXPECT_THROW(judge_armor(subject), InputError);
}

/// Nine outfits in which every two pieces that can share a hinge are worn together (an orthogonal array).
TEST(ArmorKit, AnyPiecePassesBesideAnyOtherAtBothEndsOfTheBulkRange) {
    const armor::Kit kit = armor::read_kit(armor::builtin_kit_table());
    const std::array<std::string, 3> suits{"plain", "raider", "knight"};
    // No two hinged types share a column, but for the back, which touches only the chest.
    constexpr std::array<int, 14> column_of_type{1, 2, 0, 3, 1, 2, 3, 1, 0, 1, 0, 0, 1, 0};
    const armor::Wearer wearer = generated_wearer(stout_child(), {"walk"}, 4);
    for (const double bulk : {0.5, 1.3}) {
        for (int row = 0; row < 9; ++row) {
            const std::array<int, 4> columns{row / 3, row % 3, (row / 3 + row) % 3, (row / 3 + 2 * row) % 3};
            armor::Loadout loadout;
            loadout.knobs.set("bulk", bulk, "test");
            std::ranges::copy_if(kit, std::back_inserter(loadout.pieces), [&](const armor::Piece& piece) {
                return piece.suit == suits[columns[column_of_type[static_cast<std::size_t>(piece.slot)]]];
            });
            EXPECT_EQ(armor_failures(judge_armor(put_on(wearer, loadout).subject)), "") << bulk << ", outfit " << row;
        }
    }
}

TEST(ArmorKit, AKnightPassesEveryGateOnARealBody) {
    SKIP_WITHOUT_CORPUS();
    const armor::Wearer wearer = armor::load_wearer(
        {{corpus_file("bodies/Superhero_Male_FullBody.gltf")}, {corpus_file("clips/Walk_Loop.glb")}, {}, {4}});
    armor::Loadout loadout{armor::choose_pieces({.suit = "knight"})};
    for (const double bulk : {0.5, 1.3}) {
        loadout.knobs.set("bulk", bulk, "test");
        EXPECT_EQ(armor_failures(judge_armor(put_on(wearer, loadout).subject, registry().gates.select({}, ""))), "")
            << bulk;
    }
}

/// A wall through rings, on a slot that makes `along` and `radius` metres.
struct LoosePlate {
    LoosePlate(std::vector<armor::Ring> rings, const Affine& placing) {
        const armor::PieceShape shape{armor::Rings{std::move(rings), 24}};
        Mesh mesh = armor::build_shapes({&shape, 1}, {2, 1, 2});
        bind_rigidly(mesh, {0});
        const WeldedMesh welded = weld(mesh, mesh.positions);
        for (const std::uint32_t vertex : welded.vertices) surface.rest_m.push_back(placing * mesh.positions[vertex]);
        surface.triangles = welded.triangles;
        plate = find_plates(surface).at(0);
    }

    PosedPlate posed() const { return {plate, {surface.rest_m, plate.triangles, &plate.rest_tree}}; }

    Surface surface;
    Plate plate;
};

TEST(PlateCrossing, MeasuresAFlareThroughAWallByTheShorterWayOut) {
    const LoosePlate wall({{0, 0.05F}, {0.2F, 0.05F}}, Affine::Identity());
    const auto depth_of_flare_at = [&](float along_m) {
        const LoosePlate inner({{-0.1F, 0.045F}, {along_m, 0.045F}, {along_m + 0.002F, 0.08F}}, Affine::Identity());
        const PlateCut cut = cut_plates(inner.posed(), wall.posed());
        EXPECT_NEAR(cut.length_m, 2 * pi * 0.05F, 0.002F);
        EXPECT_EQ(home_side(inner.posed(), wall.posed()), along_m > 0.05F ? -1 : 0);
        return penetration_of(inner.posed(), cut.triangles[0], wall.posed(), -1).depth_m;
    };
    EXPECT_NEAR(depth_of_flare_at(0.15F), 0.03F, 0.001F);
    EXPECT_NEAR(depth_of_flare_at(0.0005F), 0.0025F, 0.001F);
}

TEST(PlateCrossing, FindsAsDeepAPointAsDenseSampling) {
    std::mt19937 random(7);
    const auto within = [&](float reach) { return reach * (static_cast<float>(random() % 2001) / 1000 - 1); };
    const LoosePlate wall({{0, 0.05F}, {0.1F, 0.06F}}, Affine::Identity());
    for (int trial = 0; trial < 6; ++trial) {
        const Affine placing = Eigen::Translation3f(within(0.03F), within(0.03F), within(0.03F)) *
                               Eigen::AngleAxisf(within(0.8F), Vec3::UnitX());
        const LoosePlate inner({{-0.05F, 0.045F}, {0.06F, 0.05F}}, placing);
        std::vector<std::uint32_t> all(inner.plate.triangles.size());
        std::iota(all.begin(), all.end(), 0);
        float sampled_m = 0;
        for (const std::uint32_t triangle : all) {
            std::vector<Tile> tiles;
            append_tiles(inner.posed().shape.corners(triangle), 0.004F, tiles);
            for (const Tile& tile : tiles) {
                const Vec3 point_m = point_on(inner.posed().shape.corners(triangle), middle_of(tile));
                sampled_m = std::max(sampled_m, offset_from(wall.posed(), point_m).depth_m(1));
            }
        }
        const float found_m = penetration_of(inner.posed(), all, wall.posed(), -1).depth_m;
        EXPECT_GE(found_m, 0.95F * sampled_m - penetration_tolerance_m) << trial;
        EXPECT_LE(found_m, sampled_m + 0.003F) << trial;
    }
}

}  // namespace
}  // namespace fitgate::testing
