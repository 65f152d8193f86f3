#pragma once

#include "gates/gate_list.h"
#include "qa/analysis/reuse/rest_cache.h"
#include "qa/exam/playlist.h"
#include "qa/outfit/dressed.h"
#include "qa/report/pictures/fault_picture.h"

namespace fitgate {

struct ExamPlan {
    std::vector<const FrameGate*> gates;
    Limits limits;
    /// Raster gates look at this many evenly spaced frames of a clip; 0 means all of them.
    int raster_frames = 0;
    /// The earlier version that `retrofit` compares with, if there is one.
    std::shared_ptr<const Character> published;
    /// If set, `Exam::run` calls it after each frame, on one thread at a time.
    std::function<void()> on_frame_done;
    /// Those that the user could have chosen, for the remedy of a refusal.
    std::vector<const FrameGate*> offered_gates;
};

/// Gates that have studied one character, ready to take it through clips.
class Exam {
public:
    /// Throws `InputError` if there are garments and none is worn. A sibling only saves work.
    Exam(Dressed dressed, ExamPlan plan, Exam* sibling = nullptr);

    /// One judged case per playback and gate that applies to it. Frames are spread over all threads, each is posed
    /// once for all gates, and the results are the same at any thread count.
    std::vector<CaseResult> run(std::span<const Playback> playlist) const;

    /// What `run` would give for each, one after the other. All but the first must have been made with the first as
    /// their sibling, and with its gates. Work on the parts that are the same in all is done once.
    static std::vector<CaseResult> run_together(std::span<const Exam* const> exams, std::span<const Playback> playlist);

    /// What one gate measures at one moment; nothing if it does not apply.
    Reading read_at(const Playback& playback, std::string_view gate, float time_s, Marks marks) const;

    /// Calls `visit(number, frame)` for each of the times, on all threads.
    void visit_frames(const Playback& playback, std::span<const float> times_s,
                      const std::function<void(std::size_t, AnalysedFrame&)>& visit) const;

    /// As `read_at`, in one of those frames.
    Reading measure(AnalysedFrame& frame, std::string_view gate, Marks marks) const;

    /// The exam of the level of detail at which `run` made the finding. This one is that of the finest.
    const Exam& level_of(const Finding& finding) const;

    /// The names of the gates that have something to examine, at rest or in a clip.
    std::vector<std::string> gates_with_work() const;

    /// Says what the gates leave out.
    void add_notes(std::vector<std::string>& notes) const;

    const Fitting& fitting() const { return rest_.fitting(); }
    const RestCache& rest() const { return rest_; }
    const ExamPlan& plan() const { return plan_; }
    const Dressed& dressed() const { return *dressed_; }

private:
    class Pipeline;

    Exam(std::shared_ptr<const Dressed> dressed, std::size_t level, ExamPlan plan, Exam* sibling);

    std::shared_ptr<const Dressed> dressed_;
    int level_;
    RestCache rest_;
    ExamPlan plan_;
    std::vector<PreparedGate> prepared_;
    std::vector<std::unique_ptr<const Exam>> coarser_;
};

/// The figure by which a finding says that it is of a coarser level of detail.
inline constexpr std::string_view level_figure = "level_of_detail";

/// Whether a gate makes a case of the rest pose, or of a clip.
bool applies_to(const FrameGate& gate, bool is_rest);

/// Every limit of the plan's gates, as `gate.name`.
Figures limits_in_force(const ExamPlan& plan);

}  // namespace fitgate
