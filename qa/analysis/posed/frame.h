#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "qa/analysis/rest/fitting.h"
#include "qa/geometry/shape_scene.h"
#include "qa/motion/skinning.h"

namespace fitgate {

/// A character's geometry in one pose. A part is skinned, and its trees are refitted, when they are first asked for.
/// One thread keeps one `Frame` and poses it again and again.
class Frame {
public:
    /// Starts at rest.
    explicit Frame(const Fitting& fitting);

    void pose(Posture posture);
    void return_to_rest();

    const Fitting& fitting() const { return fitting_; }
    bool is_at_rest() const { return is_at_rest_; }
    /// Means nothing at rest.
    const Posture& posture() const { return posture_; }
    /// Changes with each pose, and is never 0.
    std::uint64_t pose_number() const { return pose_number_; }

    std::span<const Vec3> points(PartIndex part);
    Shape wall(PartIndex part);
    Shape edges(PartIndex part);
    Shape bare_skin(PartIndex part);

    /// Everything that is drawn; `Fitting::numbered_triangle` explains its triangle numbers.
    const Blockers& blockers();
    /// Makes the scene those of the drawn parts that `is_wanted` accepts.
    void gather(ShapeScene& scene, const std::function<bool(PartIndex)>& is_wanted);

    /// From now on these stand in for the frame's own. Both must be posed along with it.
    void borrow(PartIndex part, const Frame& lender) { parts_[part] = lender.parts_[part]; }
    void borrow(const Blockers& blockers) { borrowed_blockers_ = &blockers; }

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

    Shape refitted(PartIndex part, const Shape& at_rest, PosedTree PosedPart::*which);

    const Fitting& fitting_;
    Posture posture_;
    bool is_at_rest_ = true;
    std::uint64_t pose_number_ = 1;
    std::vector<std::shared_ptr<PosedPart>> parts_;
    ShapeScene blockers_;
    std::uint64_t blockers_pose_ = 0;
    const Blockers* borrowed_blockers_ = nullptr;
};

/// Of the parts that `is_wanted` accepts, the one whose wall is nearest, and its triangle there; `no_part` if there is
/// none.
std::pair<PartIndex, std::uint32_t> nearest_part(Frame& frame, const Vec3& point,
                                                 const std::function<bool(PartIndex)>& is_wanted);

}  // namespace fitgate
