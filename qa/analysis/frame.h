#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "qa/analysis/fitting.h"
#include "qa/analysis/shared_work.h"
#include "qa/analysis/steady_cells.h"
#include "qa/motion/skinning.h"

namespace fitgate {

/// A character in one pose. Points, trees and patches are worked out when a gate first asks for them, and then
/// serve every gate. One thread keeps one `Frame` and poses it again and again.
class Frame {
public:
    /// Starts at rest. Frames that share work must be posed alike, and that work forgotten, all at once.
    explicit Frame(const Fitting& fitting, SharedWork* shared = nullptr);

    /// `steady`, if given, is for the clip that the posture comes from, and must last until the next pose.
    void pose(Posture posture, const SteadyCells* steady = nullptr);
    void return_to_rest();

    const Fitting& fitting() const { return fitting_; }
    bool is_at_rest() const { return is_at_rest_; }

    /// Means nothing at rest.
    const Posture& posture() const { return posture_; }

    const SteadyCells* steady_cells() const { return steady_; }

    SharedWork* shared_work() const { return shared_; }
    bool is_shared(PartIndex part) const { return shared_ != nullptr && shared_->is_shared[part]; }

    std::span<const Vec3> points(PartIndex part);
    Shape wall(PartIndex part);
    Shape edges(PartIndex part);
    Shape bare_skin(PartIndex part);

    /// Everything that is drawn; `Fitting::numbered_triangle` explains its triangle numbers.
    const Blockers& blockers();

    /// Where drawn parts show through the garments over them.
    const Showings& showings();

    /// Where culled skin would, if it were drawn.
    const std::vector<Patch>& culled_patches();

private:
    struct PosedTree {
        std::optional<BoxTree> tree;
        std::uint64_t fits_pose = 0;
    };
    struct PosedPart {
        std::vector<Vec3> points_m;
        std::uint64_t points_pose = 0;
        PosedTree wall;
        PosedTree lining;
        PosedTree edges;
        PosedTree bare_skin;
    };

    /// The frame that poses the part.
    Frame& keeper_of(PartIndex part) { return is_shared(part) ? *shared_->eldest : *this; }
    Shape refitted(PartIndex part, const Shape& at_rest, PosedTree PosedPart::*which);
    void gather_blockers(ShapeScene& scene, bool of_shared_parts);
    void forget();

    const Fitting& fitting_;
    SharedWork* shared_;
    Posture posture_;
    const SteadyCells* steady_ = nullptr;
    bool is_at_rest_ = true;
    std::uint64_t pose_number_ = 1;
    std::vector<PosedPart> parts_;
    SiblingBlockers blockers_;
    bool blockers_fit_ = false;
    std::optional<Showings> showings_;
    std::optional<std::vector<Patch>> culled_patches_;
};

/// Of the parts that `is_wanted` accepts, the one whose wall is nearest, and its triangle there; `no_part` if there is
/// none.
std::pair<PartIndex, std::uint32_t> nearest_part(Frame& frame, const Vec3& point,
                                                 const std::function<bool(PartIndex)>& is_wanted);

}  // namespace fitgate
