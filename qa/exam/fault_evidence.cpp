#include "qa/exam/fault_evidence.h"

#include <fmt/format.h>

#include "qa/io/image_file.h"
#include "qa/report/pictures/marked_scene.h"
#include "qa/report/pictures/scene_files.h"

namespace fitgate {
namespace {

/// One finding through its clip.
class FaultInMotion {
public:
    FaultInMotion(const Exam& exam, const Playback& playback, std::string_view gate, const Finding& finding)
        : exam_(exam), playback_(playback), gate_(gate), finding_(finding) {
        // A window that many findings share keeps their poses in one file.
        constexpr int stride = 120;
        const auto count = static_cast<int>(playback.times_s.size());
        const int first =
            std::clamp((finding.frame - stride / 2) / stride * stride, 0, std::max(count - 2 * stride, 0));
        const float worst_s = worst_time_s(playback, finding);
        for (int frame = first; frame < std::min(count, first + 2 * stride); ++frame) {
            add_frame(std::to_string(frame), frame, playback.times_s[frame]);
            if (frame != finding.frame) continue;
            if (worst_s > playback.times_s[frame])
                add_frame(fmt::format("between {} and {}", frame, frame + 1), frame, worst_s);
            worst_ = frames_.size() - 1;
        }
    }

    SceneFiles scene(const FaultView& view) const {
        return encode_scene(exam_.fitting(), finding_, frames_, worst_, view);
    }

    Series series() const {
        constexpr std::size_t most_points = 200;
        const std::vector<float>& times_s = playback_.times_s;
        std::map<float, int> frame_of_time{{frames_[worst_].time_s, finding_.frame}};
        const std::size_t step = times_s.size() / most_points + 1;
        for (std::size_t frame = finding_.frame % step; frame < times_s.size(); frame += step)
            frame_of_time.emplace(times_s[frame] - times_s[0], frame);
        Series series;
        for (const auto& [time_s, frame] : frame_of_time) {
            const auto known = std::ranges::find(frames_, time_s, &SceneFrame::time_s);
            const Reading reading =
                known == frames_.end() ? read(frame, times_s[frame], Marks::without) : known->reading;
            float greatest = 0;
            for (const Fault* fault : faults_of(exam_.fitting(), reading, finding_)) {
                series.figure = fault->measures[0].name;
                greatest = std::max(greatest, static_cast<float>(fault->measures[0].value));
            }
            series.times_s.push_back(time_s);
            series.values.push_back(greatest);
        }
        return series.figure.empty() ? Series() : series;
    }

private:
    Reading read(int frame, float time_s, Marks marks) const {
        if (frame < finding_.first_frame || frame > finding_.last_frame) return {};
        Reading reading = exam_.read_at(playback_, gate_, time_s, marks);
        std::erase_if(reading.faults,
                      [&](const Fault& fault) { return !is_of_its_kind(exam_.fitting(), fault, finding_); });
        return reading;
    }

    void add_frame(std::string label, int frame, float time_s) {
        frames_.push_back({std::move(label), time_s - playback_.times_s[0],
                           posture_at(exam_.fitting().character.skeleton, playback_, time_s),
                           read(frame, time_s, Marks::with)});
    }

    const Exam& exam_;
    const Playback& playback_;
    std::string_view gate_;
    const Finding& finding_;
    std::vector<SceneFrame> frames_;
    std::size_t worst_ = 0;
};

std::string glb_of(const Exam& exam, const Playback& playback, std::string_view gate, const Finding& finding) {
    const Character& character = exam.fitting().character;
    const float time_s = worst_time_s(playback, finding);
    const Reading reading = exam.read_at(playback, gate, time_s, Marks::with);
    const std::vector<const Fault*> faults = faults_of(exam.fitting(), reading, finding);
    return marked_glb(character, playback.clip, posture_at(character.skeleton, playback, time_s), finding,
                      faults.empty() ? std::vector<Corners>() : faults[0]->marks);
}

}  // namespace

Evidence gather_evidence(const Exam& whole, const Playback& playback, std::string_view gate, const Finding& finding,
                         Showing showing) {
    const Exam& exam = whole.level_of(finding);
    if (showing == Showing::glb) return {.glb = glb_of(exam, playback, gate, finding)};
    const FaultPicture picture = exam.draw(playback, gate, finding);
    if (showing == Showing::picture) return {encode_png(picture.image)};
    const FaultInMotion motion(exam, playback, gate, finding);
    return {encode_png(picture.image), motion.scene(picture.view), playback.is_rest() ? Series() : motion.series()};
}

}  // namespace fitgate
