#include "qa/exam/fault_evidence.h"

#include <deque>

#include <fmt/format.h>

#include "gates/character_gates.h"
#include "qa/geometry/parallel.h"
#include "qa/io/image_file.h"
#include "qa/judge/losses.h"
#include "qa/report/pictures/marked_scene.h"
#include "qa/report/pictures/scene_files.h"

namespace fitgate {
namespace {

struct Moment {
    std::string label;
    int frame;
    float time_s;
};

/// One request, and what has been found for it so far.
struct Showpiece {
    Showpiece(const Exam& whole, const Playback& clip, const EvidenceRequest& request)
        : exam(whole.level_of(*request.finding)),
          playback(clip),
          gate(request.result->gate),
          finding(*request.finding),
          showing(request.showing) {
        // A baseline's frame may be past the end of today's clip.
        finding.frame = std::clamp(finding.frame, 0, static_cast<int>(playback.times_s.size()) - 1);
        worst_s = worst_time_s(playback, finding);
        if (showing != Showing::picture_and_motion) return;
        choose_moments();
        for (const auto* moments : {&played, &plotted}) {
            for (const Moment& moment : *moments) {
                if (moment.frame >= finding.first_frame && moment.frame <= finding.last_frame) faults[moment.time_s];
            }
        }
    }

    void choose_moments() {
        // A window that many findings share keeps their poses in one file.
        constexpr int stride = 120;
        constexpr int most_plotted = 200;
        const auto count = static_cast<int>(playback.times_s.size());
        const int first =
            std::clamp((finding.frame - stride / 2) / stride * stride, 0, std::max(count - 2 * stride, 0));
        // Each frame that is shown is measured again, so a dense figure shows fewer.
        constexpr std::uint32_t triangles_per_step = 50000;
        const auto least_step = static_cast<int>(exam.fitting().number_count() / triangles_per_step + 1);
        const auto is_shown = [&](int frame, int step) { return frame % step == 0 || frame == finding.frame; };
        for (int frame = first; frame < std::min(count, first + 2 * stride); ++frame) {
            if (!is_shown(frame, least_step)) continue;
            played.push_back({std::to_string(frame), frame, playback.times_s[frame]});
            if (frame != finding.frame) continue;
            if (worst_s > playback.times_s[frame])
                played.push_back({fmt::format("between {} and {}", frame, frame + 1), frame, worst_s});
            worst = played.size() - 1;
        }
        const int step = (count / least_step / most_plotted + 1) * least_step;
        for (int frame = 0; frame < count; ++frame) {
            if (!is_shown(frame, step)) continue;
            plotted.push_back({"", frame, playback.times_s[frame]});
            if (frame == finding.frame && played[worst].time_s > plotted.back().time_s)
                plotted.push_back(played[worst]);
        }
    }

    /// A fault of `poke` is a patch of its own two parts, whereas other gates may weigh any.
    bool needs(const Cover& cover) const {
        const Fitting& fitting = exam.fitting();
        return gate != poke_gate.info.name ||
               (fitting.part(cover.inner).name == finding.inner && fitting.part(cover.outer).name == finding.outer);
    }

    void draw(AnalysedFrame& frame, const Reading& reading) {
        const Character& character = exam.fitting().character;
        if (showing == Showing::glb) {
            const std::vector<const Fault*> own = faults_of(exam.fitting(), reading, finding);
            evidence.glb = marked_glb(character, playback.clip, posture_at(character.skeleton, playback, worst_s),
                                      finding, own.empty() ? std::vector<Corners>() : own[0]->marks);
            return;
        }
        const FaultPicture picture = draw_fault(frame, reading, finding, playback.clip.name);
        evidence.png = encode_png(picture.image);
        view = picture.view;
    }

    std::span<const Fault> faults_at(const Moment& moment) const {
        const auto found = faults.find(moment.time_s);
        return found == faults.end() ? std::span<const Fault>() : found->second;
    }

    SceneFiles scene(MeshFiles& meshes) const {
        std::vector<SceneFrame> frames;
        frames.reserve(played.size());
        for (const Moment& moment : played) {
            frames.push_back({moment.label, moment.time_s - playback.times_s[0],
                              posture_at(exam.fitting().character.skeleton, playback, moment.time_s),
                              faults_at(moment)});
        }
        return encode_scene(exam.fitting(), finding, frames, worst, view, meshes);
    }

    Series series() const {
        Series series;
        for (const Moment& moment : plotted) {
            float greatest = 0;
            for (const Fault& fault : faults_at(moment)) {
                series.figure = fault.measures[0].name;
                greatest = std::max(greatest, static_cast<float>(fault.measures[0].value));
            }
            series.times_s.push_back(moment.time_s - playback.times_s[0]);
            series.values.push_back(greatest);
        }
        return series.figure.empty() || playback.is_rest() ? Series() : series;
    }

    const Exam& exam;
    const Playback& playback;
    std::string_view gate;
    Finding finding;
    Showing showing;
    float worst_s = 0;
    std::vector<Moment> played;   ///< In its 3D view.
    std::vector<Moment> plotted;  ///< In its series.
    std::size_t worst = 0;        ///< Among those played.

    std::map<float, std::vector<Fault>>
        faults;  ///< By time. It has all its keys from the start, so threads may share it.
    FaultView view{};
    Evidence evidence;
};

/// What is done at one moment of a clip.
struct Sitting {
    std::vector<Showpiece*> followed;
    std::vector<Showpiece*> drawn;

    void hold(const Exam& exam, AnalysedFrame& frame, float time_s) const {
        frame.confine_patches_to([this](const Cover& cover) {
            const auto needs_it = [&](const Showpiece* piece) { return piece->needs(cover); };
            return std::ranges::any_of(followed, needs_it) || std::ranges::any_of(drawn, needs_it);
        });
        std::map<std::string_view, Reading> readings;
        const auto reading_for = [&](const Showpiece& piece) -> const Reading& {
            const auto [known, is_new] = readings.try_emplace(piece.gate);
            if (is_new) known->second = exam.measure(frame, piece.gate, Marks::with);
            return known->second;
        };
        for (Showpiece* piece : followed)
            piece->faults.at(time_s) = faults_for_scene(exam.fitting(), reading_for(*piece), piece->finding);
        for (Showpiece* piece : drawn) piece->draw(frame, reading_for(*piece));
    }
};

void play_for(std::deque<Showpiece>& pieces) {
    // The rest pose has most of the pictures, and one thread would draw them all.
    constexpr std::size_t most_drawn_at_a_sitting = 16;
    std::map<float, std::vector<Sitting>> by_time;
    for (Showpiece& piece : pieces) {
        for (const auto& entry : piece.faults)
            by_time.try_emplace(entry.first, 1).first->second[0].followed.push_back(&piece);
        std::vector<Sitting>& at_worst = by_time.try_emplace(piece.worst_s, 1).first->second;
        if (at_worst.back().drawn.size() == most_drawn_at_a_sitting) at_worst.emplace_back();
        at_worst.back().drawn.push_back(&piece);
    }
    std::vector<float> times_s;
    std::vector<const Sitting*> sittings;
    for (const auto& [time_s, of_time] : by_time) {
        times_s.insert(times_s.end(), of_time.size(), time_s);
        for (const Sitting& sitting : of_time) sittings.push_back(&sitting);
    }
    const Exam& exam = pieces[0].exam;
    exam.visit_frames(pieces[0].playback, times_s,
                      [&](std::size_t i, AnalysedFrame& frame) { sittings[i]->hold(exam, frame, times_s[i]); });
}

}  // namespace

void gather_evidence(const Exam& whole, std::span<const Playback> playlist, std::span<const EvidenceRequest> requests,
                     const EvidenceTaker& take) {
    std::map<std::pair<const Exam*, const Playback*>, std::vector<std::size_t>> by_clip;
    for (std::size_t i = 0; i < requests.size(); ++i) {
        const std::string_view clip =
            is_loss(*requests[i].finding) ? rest_clip_name : std::string_view(requests[i].result->clip);
        const auto playback =
            std::ranges::find_if(playlist, [&](const Playback& one) { return one.clip.name == clip; });
        if (playback == playlist.end()) {
            take(i, {});
        } else {
            by_clip[{&whole.level_of(*requests[i].finding), &*playback}].push_back(i);
        }
    }
    for (const auto& [stage, of_stage] : by_clip) {
        const std::vector<std::size_t>& numbers = of_stage;
        std::deque<Showpiece> pieces;
        for (const std::size_t i : numbers) pieces.emplace_back(whole, *stage.second, requests[i]);
        play_for(pieces);
        MeshFiles meshes;
        for_each_index(numbers.size(), [&](std::size_t i) {
            Showpiece& piece = pieces[i];
            if (piece.showing == Showing::picture_and_motion) {
                piece.evidence.scene = piece.scene(meshes);
                piece.evidence.series = piece.series();
            }
            take(numbers[i], std::move(piece.evidence));
        });
    }
}

}  // namespace fitgate
