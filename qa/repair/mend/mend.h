#pragma once

#include "qa/exam/exam.h"
#include "qa/repair/mend/push.h"

namespace fitgate::repair {

struct Remedies {
    bool hide = true;
    bool weights = true;
    bool push = true;
    /// The garments come from another body, so all of them are weighted anew and lifted clear, clipping or not.
    bool is_new_body = false;
    PushLimits push_limits;
    float hide_margin_m = 0.01F;
};

struct Mended {
    /// With the same parts, vertices and triangles as before.
    Character character;
    HiddenFaces hidden;  ///< By any mask.
    std::vector<std::string> notes;
    std::vector<GarmentMask> masks = {};
};

/// Whether a failure, by its code and the names of its parts, is one to repair.
using IsChased = std::function<bool(std::string_view code, const std::string& inner, const std::string& outer)>;

/// A fault that fails, and its pose, counted from 0 for the rest pose.
struct Failure {
    std::size_t pose;
    Fault fault;
};

/// Repairs an outfit: it hides what can go, and weights and pushes the cloth for what is left. A garment that nothing
/// shows through is left as it is, unless it must make way for one that is pushed.
class Mender {
public:
    /// The character must outlive this. What shows between the parts that are `left_alone` is not repaired.
    Mender(const Character& character, const Remedies& remedies, const Locks& locks = {}, PartPairs left_alone = {});

    /// The bulk of the work. The push sees all the poses in `full_rounds` of its rounds, and a sample in the others.
    void rough_out(const PoseSet& poses, std::size_t full_rounds);

    /// Runs the plan's gates, and answers each failure with the smallest change that it can, until none is left or
    /// it has tried enough. The best state is kept. `suspect` are frames that are known to fail. Raster gates see only
    /// those, a sample, and the frames that fail other gates.
    void touch_up(const PoseSet& poses, std::vector<std::size_t> suspect, const ExamPlan& plan,
                  const IsChased& is_chased);

    Mended result() const;

private:
    void mend_weights(const PoseSet& poses);
    /// By hiding or showing faces. Returns whether any mask has changed.
    bool change_masks(const Trimmed& outfit, std::span<const Failure> failures);
    void change_weights(const Trimmed& outfit, std::span<const Failure> failures);
    void answer(const PoseSet& poses, const ExamPlan& plan, const IsChased& is_chased, int attempt);

    const Character& original_;
    const Fitting fitting_;
    Remedies remedies_;
    Character character_;
    const WholeSkin skin_;
    const Cloth cloth_;
    std::optional<Masks> masks_;
    Pusher pusher_;
    std::vector<std::string> notes_;
};

/// Just the bulk of the work, for all the poses.
Mended mend(const Character& character, const PoseSet& poses, const Remedies& remedies, const Locks& locks = {});

}  // namespace fitgate::repair
