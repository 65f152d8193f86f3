
#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "qa/motion/humanoid/baked_clip.h"
#include "qa/props/feature.h"
#include "qa/props/held_props.h"

namespace fitgate {
namespace {

constexpr std::string_view through_body = "prop.through-body";
constexpr std::string_view through_gear = "prop.through-gear";
constexpr std::string_view hand_off_grip = "prop.hand-off-grip";
constexpr std::string_view gauntlet_across_grip = "prop.gauntlet-across-grip";
constexpr std::string_view upside_down = "prop.upside-down";

constexpr std::array<CodeInfo, 5> prop_codes{{
    {through_body,
     "A prop is in the body, other than in a hand that handles it. Only a warning if it is not declared."},
    {through_gear, "A prop passes through something worn, or another prop. Only a warning if it is not declared."},
    {hand_off_grip, "In a clip, a fist is away from the grip that it should hold, or lies across it."},
    {gauntlet_across_grip, "A rigid piece on the hand or forearm blocks the handle inside the fist."},
    {upside_down, "A prop's declared axis points away from up, or from the thumb of the hand that holds it."},
}};

constexpr std::array<LimitInfo, 4> prop_limits{{
    {"depth_mm", 10, 0, 1e4, "A prop may press this far into the body or its gear."},
    {"grip_mm", 20, 0, 1e4, "The middle of a fist may be this far from its grip."},
    {"grip_deg", 60, 0, 90, "A fist may be turned this far from its handle's line."},
    {"tilt_deg", 120, 0, 180, "A prop's axis may lean this far."},
}};

/// Reads one prop in one frame.
class PropReader {
public:
    PropReader(Frame& frame, const HeldProp& prop, const Limits& limits, std::span<const Affine> world,
               Reading& reading)
        : frame_(frame),
          fitting_(frame.fitting()),
          prop_(prop),
          limits_(limits),
          world_(world),
          reading_(reading),
          motion_(prop.probe.motion(frame)) {}

    void read(std::span<const HeldProp> all) {
        constexpr float hidden_scale = 0.01F;  // Clips put a prop away by shrinking it.
        if (mean_scale(motion_) < hidden_scale) return;
        for (PartIndex other = 0; other < fitting_.part_count(); ++other) {
            // A file's undeclared weapons are mostly spares, which lie in one another.
            const auto twin = std::ranges::find(all, other, &HeldProp::part);
            if (twin == all.end() || (twin->is_declared && prop_.is_declared && other < prop_.part))
                check_intrusion(other);
        }
        const Hand* holder = prop_.carrier ? &*prop_.carrier : nullptr;
        for (const PlacedGrip& placed : prop_.grips) {
            // At rest the arms are spread, and only a hand that carries the prop is on it.
            const bool carries = prop_.carrier && prop_.carrier->side == placed.hand.side;
            if (!placed.is_held(frame_) || (frame_.is_at_rest() && !carries)) continue;
            if (holder == nullptr) holder = &placed.hand;
            check_grip(placed);
        }
        check_axis(holder);
    }

private:
    double limit(std::string_view name) const {
        return limits_.get(prop_gate.info, name, fitting_.part(prop_.part).name);
    }
    Affine fist_of(const Hand& hand) const { return world_[hand.arm.end] * hand.fist; }

    /// A fault without an inner part is followed from frame to frame by a number in place of its triangles.
    Fault& sight(std::string_view code, PartIndex inner, BoneIndex bone, const Vec3& position_m,
                 std::vector<Measure> measures) {
        return reading_.faults.emplace_back(Fault{code, prop_.is_declared ? Severity::fail : Severity::warn, inner,
                                                  prop_.part, bone, position_m, std::move(measures)});
    }

    void mark(Fault& fault, std::vector<std::uint32_t> triangles) {
        for (const std::uint32_t triangle : triangles)
            fault.marks.push_back(frame_.wall(fault.inner).corners(triangle));
        fault.triangles = std::move(triangles);
    }

    void check_intrusion(PartIndex other) {
        const std::optional<Intrusion> found = prop_.probe.intrusion(frame_, other, prop_.is_of_hand[other]);
        if (!found) return;
        const double depth_mm = found->depth_m * mm_per_m;
        reading_.metrics.push_back({"max_depth_mm", depth_mm});
        if (depth_mm <= limit("depth_mm")) return;
        mark(sight(fitting_.is_skin(other) ? through_body : through_gear, other,
                   fitting_.main_bone(other, found->triangles), found->position_m, {{"depth_mm", depth_mm}}),
             found->triangles);
    }

    void check_grip(const PlacedGrip& placed) {
        const Affine fist = fist_of(placed.hand);
        const Vec3 at = motion_ * placed.grip.at;
        const Vec3 along = (motion_.linear() * placed.grip.along).normalized();
        const double off_mm = (fist.translation() - at).norm() * mm_per_m;
        const double turn_deg = angle_between_deg(fist.linear().col(1), along);
        const double askew_deg = std::min(turn_deg, 180 - turn_deg);
        reading_.metrics.push_back({"max_off_grip_mm", off_mm});
        if (off_mm > limit("grip_mm") || askew_deg > limit("grip_deg")) {
            sight(hand_off_grip, no_part, placed.hand.arm.end, at, {{"distance_mm", off_mm}, {"angle_deg", askew_deg}})
                .triangles = {static_cast<std::uint32_t>(placed.hand.side)};
            return;
        }
        // A glove closes with the fingers. Only what cannot open is in the way.
        const float half_width_m = 0.6F * placed.hand.length_m;
        for (PartIndex gear = 0; gear < fitting_.part_count(); ++gear) {
            const Part& part = fitting_.part(gear);
            if (part.role != Role::rigid || !fitting_.is_worn(gear) ||
                !descends_from(fitting_.character.skeleton, part.mesh.joints[0].bone, placed.hand.arm.lower)) {
                continue;
            }
            std::vector<std::uint32_t> triangles;
            float nearest_m = half_width_m;
            frame_.wall(gear).pierce(at, along, -half_width_m, half_width_m, [&](const Spot& spot, float) {
                triangles.push_back(spot.triangle);
                nearest_m = std::min(nearest_m, std::abs(spot.distance_m));
            });
            if (triangles.empty()) continue;
            std::ranges::sort(triangles);
            mark(sight(gauntlet_across_grip, gear, placed.hand.arm.end, at,
                       {{"blocked_mm", (half_width_m - nearest_m) * mm_per_m}}),
                 triangles);
        }
    }

    void check_axis(const Hand* holder) {
        if (!prop_.axis || (prop_.upright == Upright::thumb && holder == nullptr)) return;
        const Vec3 wanted = prop_.upright == Upright::up ? Vec3::UnitY() : Vec3(fist_of(*holder).linear().col(1));
        const double tilt_deg = angle_between_deg(motion_.linear() * *prop_.axis, wanted);
        reading_.metrics.push_back({"max_tilt_deg", tilt_deg});
        if (tilt_deg > limit("tilt_deg"))
            sight(upside_down, no_part, no_bone, motion_ * fitting_.surfaces[prop_.part].rest_tree.bounds().center(),
                  {{"tilt_deg", tilt_deg}})
                .triangles = {0};
    }

    Frame& frame_;
    const Fitting& fitting_;
    const HeldProp& prop_;
    const Limits& limits_;
    std::span<const Affine> world_;
    Reading& reading_;
    Affine motion_;
};

PreparedGate prepare_prop(const GateInput& input) {
    const auto props = std::make_shared<const std::vector<HeldProp>>(find_held_props(input.fitting));
    if (props->empty()) return {"nothing is held or carried"};
    std::size_t grips = 0;
    for (const HeldProp& prop : *props) grips += prop.grips.size();
    return {{},
            {{"props", props->size()}, {"grips", grips}},
            [props, limits = input.limits, rest = rest_world_transforms(input.fitting.character.skeleton)](Frame& frame,
                                                                                                           Marks) {
                Reading reading{{}, {{"max_depth_mm", 0}}};
                for (const HeldProp& prop : *props)
                    PropReader(frame, prop, limits, frame.is_at_rest() ? rest : frame.posture().world, reading)
                        .read(*props);
                return reading;
            }};
}

void describe_prop(Finding& finding, const std::string& /*blamed_bone*/) {
    const auto figure = [&](const char* name) { return finding.figures.at(name); };
    const std::string& prop = finding.outer;
    if (finding.code == hand_off_grip) {
        finding.message = fmt::format("A fist is {:.0f} mm and {:.0f}° off its grip on {}", figure("distance_mm"),
                                      figure("angle_deg"), prop);
        finding.remedy =
            "Solve the clip with fitgate attach. If it was, the grip is out of reach: bring the prop nearer.";
    } else if (finding.code == gauntlet_across_grip) {
        finding.message = fmt::format("{} lies across the grip of {}", finding.inner, prop);
        finding.remedy = fmt::format("Leave the palm side of {} open.", finding.inner);
    } else if (finding.code == upside_down) {
        finding.message = fmt::format("{} is upside down, {:.0f}° from its declared axis", prop, figure("tilt_deg"));
        finding.remedy = "Turn it over on its socket, or correct its axis.";
    } else {
        finding.message = fmt::format("{} goes {:.0f} mm {} {}", prop, figure("depth_mm"),
                                      finding.code == through_body ? "into" : "through", finding.inner);
        finding.remedy = "Check its place and its Euler angles on the socket, or keep it out of this clip.";
    }
}

}  // namespace

const FrameGate prop_gate{
    {"prop", 1, "Checks what is held or carried against the body, its gear, the hands and its own axis.", prop_codes,
     prop_limits, true},
    Poses::all,
    false,
    prepare_prop,
    describe_prop};

}  // namespace fitgate
