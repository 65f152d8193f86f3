#include "qa/model/error.h"
#include "qa/motion/skinning.h"
#include "tests/armor/support.h"
#include "tests/support/harness.h"

namespace fitgate::testing {
namespace {

using armor::Side;
using armor::Slot;
using armor::SlotType;

struct MeasuredBody {
    explicit MeasuredBody(const Config& config)
        : body(generated_wearer(config).outfit.character), slots(armor::measure_slots(body)) {}

    const Slot& slot(SlotType type, Side side = Side::middle) const { return armor::find_slot(slots, {type, side}); }

    /// The drafted piece, in its slot's frame.
    Mesh draft(const armor::Piece& piece, Side side, const std::map<std::string, double>& settings = {}) const {
        armor::Knobs knobs;
        for (const auto& [name, value] : settings) knobs.set(name, value, "test");
        const armor::Placement placement{&piece, {piece.slot, side}};
        Mesh mesh = draft_armor(body.skeleton, slots, {&placement, 1}, knobs).at(0).mesh;
        for (Vec3& position : mesh.positions) position = slot(piece.slot, side).frame.inverse() * position;
        return mesh;
    }

    Character body;
    std::vector<Slot> slots;
};

Vec3 extent_of_piece_m(const Mesh& mesh) {
    Box box;
    for (const Vec3& position : mesh.positions) box.extend(position);
    return box.sizes();
}

TEST(ArmorSlots, AllTwentyOneAreFoundOnEveryAgeAndAreTurnedNotMirrored) {
    for (const Age age : all_ages) {
        const MeasuredBody measured({.age = age});
        ASSERT_EQ(measured.slots.size(), 21U);
        for (const Slot& slot : measured.slots) {
            EXPECT_GT(slot.size_m.minCoeff(), 0.02F) << to_string(slot.id);
            EXPECT_NEAR(slot.frame.linear().determinant(), 1, 1e-4F);
            if (slot.id.side != Side::left) continue;
            EXPECT_TRUE(slot.size_m.isApprox(measured.slot(slot.id.type, Side::right).size_m, 0.02F));
        }
    }
}

TEST(ArmorSlots, SectionsHoldTheSkinAndTouchIt) {
    const MeasuredBody measured({});
    const Slot& shin = measured.slot(SlotType::shin, Side::left);
    float tightest = 0;
    for (const Vec3& rest_m : skin_mesh(measured.body.parts[0].mesh, rest_posture(measured.body.skeleton))) {
        const Vec3 point = (shin.frame.inverse() * rest_m).cwiseQuotient(shin.size_m);
        if (rest_m.x() < 0 || point.y() < 0.15F || point.y() > 0.85F) continue;
        const float station = std::round(8 * point.y()) / 8;
        tightest = std::max(tightest, 2 * std::hypot(point.x(), point.z()) /
                                          armor::radius_at(shin.outline, station, std::atan2(point.x(), point.z())));
    }
    EXPECT_NEAR(tightest, 1, 0.03F);
}

TEST(ArmorSlots, DoNotDependOnBoneNamesOrOnWhichWayTheBodyFaces) {
    const MeasuredBody measured({});
    Character other = measured.body;
    for (Bone& bone : other.skeleton.bones) bone.name = "rig_" + bone.name + "_joint";
    const std::vector<Slot> renamed = armor::measure_slots(other);
    other = measured.body;
    Quat& root = other.skeleton.bones[0].rest.rotation;
    root = Eigen::AngleAxisf(2, Vec3::UnitY()) * root;
    const std::vector<Slot> turned = armor::measure_slots(other);
    for (std::size_t i = 0; i < renamed.size(); ++i) {
        EXPECT_EQ(renamed[i].bone, measured.slots[i].bone) << to_string(renamed[i].id);
        EXPECT_TRUE(turned[i].size_m.isApprox(measured.slots[i].size_m, 0.01F)) << to_string(turned[i].id);
    }
    other.skeleton.bones.resize(3);
    other.parts.clear();
    EXPECT_THROW(armor::measure_slots(other), InputError);
}

TEST(ArmorSlots, AreFoundOnRealRigsOfOtherFamilies) {
    SKIP_WITHOUT_CORPUS();
    for (const char* file : {"takes/ual/AnimationLibrary_Godot_Standard.gltf", "kaykit/Knight.glb"}) {
        const Character body = armor::load_wearer({{corpus_file(file)}}).outfit.character;
        for (const Slot& slot : armor::measure_slots(body))
            EXPECT_GT(slot.size_m.minCoeff(), 0.01F) << file << ": " << to_string(slot.id);
    }
}

TEST(ArmorDraft, BulkScalesWhatStandsOffAndKeepsTheLength) {
    const MeasuredBody measured({});
    const Vec3 slot_m = measured.slot(SlotType::shin, Side::left).size_m;
    const auto extent_at = [&](std::map<std::string, double> settings) -> Vec3 {
        settings["follow"] = 0;
        return extent_of_piece_m(measured.draft(tube_piece(SlotType::shin, 1.6F), Side::left, settings))
            .cwiseQuotient(slot_m);
    };
    EXPECT_TRUE(extent_at({}).isApprox(Vec3(1.6F, 0.4F, 1.6F), 0.02F));
    EXPECT_TRUE(extent_at({{"bulk", 2}}).isApprox(Vec3(2.2F, 0.4F, 2.2F), 0.02F));
    EXPECT_TRUE(extent_at({{"bulk", 0.5}, {"bulk.legs", 3}}).isApprox(Vec3(1.9F, 0.4F, 1.9F), 0.02F));
    EXPECT_EQ(extent_at({{"bulk.chest", 2}}), extent_at({}));
}

TEST(ArmorDraft, FollowPullsTheMiddleInAndLeavesTheJoints) {
    const MeasuredBody measured({});
    armor::Piece piece = tube_piece(SlotType::shin, 1.3F);
    const Mesh middle = measured.draft(piece, Side::left, {{"follow", 1}});
    const Mesh unfollowed = measured.draft(piece, Side::left, {{"follow", 0}});
    EXPECT_LT(middle.positions.back().z(), -0.01F);
    EXPECT_GT(middle.positions.back().z(), 0.9F * unfollowed.positions.back().z());
    for (Vec3& position : piece.mesh.positions) position.y() += 0.3F * piece.size_m.y();
    EXPECT_TRUE(measured.draft(piece, Side::left, {{"follow", 1}})
                    .positions.back()
                    .isApprox(measured.draft(piece, Side::left, {{"follow", 0}}).positions.back(), 1e-3F));
}

TEST(ArmorDraft, KeepsTheAirGapUnderAPieceDrawnTooSmall) {
    const MeasuredBody measured(stout_child());
    const Slot& thigh = measured.slot(SlotType::thigh, Side::left);
    for (const Vec3& position : measured.draft(tube_piece(SlotType::thigh, 0.3F), Side::left).positions) {
        const Vec3 point = position.cwiseQuotient(thigh.size_m);
        const float skin = armor::radius_at(thigh.outline, point.y(), std::atan2(point.x(), point.z())) / 2;
        ASSERT_GE(std::hypot(point.x(), point.z()) - skin, armor::air_gap - 1e-3F);
    }
}

TEST(ArmorDraft, AUniformPieceKeepsItsProportions) {
    const armor::Piece shield = armor::choose_pieces({.pieces = {"knight-back"}}).at(0);
    const Vec3 ratios = extent_of_piece_m(MeasuredBody(stout_child()).draft(shield, Side::middle))
                            .cwiseQuotient(extent_of_piece_m(shield.mesh));
    EXPECT_NEAR(ratios.maxCoeff(), ratios.minCoeff(), 1e-3F);
    EXPECT_LT(ratios.x(), 0.9F);
}

TEST(ArmorDraft, StateMovesUvsWithinTheirSwatch) {
    const MeasuredBody measured({});
    const auto mean_uv = [&](const std::map<std::string, double>& settings) {
        const Mesh mesh = measured.draft(tube_piece(SlotType::waist, 1.1F), Side::middle, settings);
        Vec2 sum = Vec2::Zero();
        for (const Vec2& uv : mesh.uvs) {
            EXPECT_TRUE(uv.x() > 0 && uv.x() < 0.125F && uv.y() > 0 && uv.y() < 1);
            sum += uv / static_cast<float>(mesh.uvs.size());
        }
        return sum;
    };
    const Vec2 clean = mean_uv({});
    EXPECT_GT(mean_uv({{"wear", 1}}).x(), clean.x() + 0.05F);
    EXPECT_GT(mean_uv({{"grime", 1}}).y(), clean.y() + 0.1F);
    EXPECT_LT(mean_uv({{"dust.waist", 1}}).y(), clean.y() - 0.1F);
    EXPECT_EQ(mean_uv({{"dust.head", 1}}), clean);
    const Mesh lit = measured.draft(tube_piece(SlotType::waist, 1.1F), Side::middle, {{"glow", 0.25}});
    EXPECT_EQ(armor::glow_of(lit.materials.at(0)), 0.25F);
}

TEST(ArmorFigures, MatchThoseOfATube) {
    const armor::Wearer wearer = generated_wearer({});
    const Vec3 slot_m = MeasuredBody({}).slot(SlotType::waist).size_m;
    const auto figures_at = [&](float radius) {
        armor::Loadout loadout{{tube_piece(SlotType::waist, radius)}};
        loadout.knobs.set("follow", 0, "test");
        return put_on(wearer, loadout).figures.at(0);
    };
    EXPECT_NEAR(figures_at(2).litres / (1000 * pi * 0.4F * slot_m.prod()), 1, 0.03F);
    const float wider_by_m = 0.25F * (slot_m.x() + slot_m.z()) / 2;
    EXPECT_NEAR((figures_at(2.5F).stand_off_m - figures_at(2).stand_off_m) / wider_by_m, 1, 0.15F);
}

}  // namespace
}  // namespace fitgate::testing
