#include <algorithm>
#include <cmath>

#include "qa/io/detail/fbx_baking.h"

namespace fitgate {
namespace {

constexpr double same_moment_s = 1e-5;

void sort_distinct(std::vector<double>& times_s) {
    std::ranges::sort(times_s);
    times_s.erase(std::unique(times_s.begin(), times_s.end(), [](double a, double b) { return b - a < same_moment_s; }),
                  times_s.end());
}

void add_halves(double from_s, double to_s, int halvings, const std::function<bool(double, double)>& strays,
                std::vector<double>& times_s) {
    if (halvings == 0 || !strays(from_s, to_s)) return;
    const double middle_s = times_s.emplace_back((from_s + to_s) / 2);
    add_halves(from_s, middle_s, halvings - 1, strays, times_s);
    add_halves(middle_s, to_s, halvings - 1, strays, times_s);
}

/// Sorted, and joined where they overlap.
std::vector<FbxWindow> joined_stretches(std::vector<FbxWindow> stretches) {
    std::ranges::sort(stretches, {}, &FbxWindow::start_s);
    std::vector<FbxWindow> joined;
    for (const FbxWindow& stretch : stretches) {
        if (joined.empty() || stretch.start_s > joined.back().stop_s) joined.push_back(stretch);
        joined.back().stop_s = std::max(joined.back().stop_s, stretch.stop_s);
    }
    return joined;
}

}  // namespace

bool choose_sample_times(std::span<const FbxCurve* const> curves, const FbxWindow& window, const FbxClock& clock,
                         const std::function<bool(double, double)>& strays, std::vector<double>& times_s) {
    using Onward = FbxCurve::Key::Onward;
    constexpr double step_s = 1e-3;
    constexpr int most_halvings = 3;
    const auto add = [&](double time_s) {
        if (time_s > window.start_s + same_moment_s && time_s < window.stop_s - same_moment_s)
            times_s.push_back(time_s);
    };
    times_s = {window.start_s, window.stop_s};
    bool has_more = false;
    std::vector<FbxWindow> unbaked;
    for (const FbxCurve* curve : curves) {
        const std::vector<FbxCurve::Key>& keys = curve->keys();
        for (std::size_t i = 0; i < keys.size(); ++i) {
            add(keys[i].time_s);
            if (i + 1 == keys.size() || keys[i + 1].time_s - keys[i].time_s <= clock.baked_gap_s ||
                curve->is_flat_after(i))
                continue;
            if (keys[i].onward == Onward::hold || keys[i].onward == Onward::leap) {
                add(keys[i].onward == Onward::hold ? keys[i + 1].time_s - step_s : keys[i].time_s + step_s);
                has_more = true;
            } else if (keys[i].time_s < window.stop_s && keys[i + 1].time_s > window.start_s) {
                unbaked.push_back(
                    {std::max(keys[i].time_s, window.start_s), std::min(keys[i + 1].time_s, window.stop_s)});
            }
        }
    }
    unbaked = joined_stretches(std::move(unbaked));
    for (const FbxWindow& stretch : unbaked) {
        const auto frame_of = [&](double time_s) {
            return std::llround((time_s - window.start_s) * clock.frames_per_s);
        };
        for (auto frame = frame_of(stretch.start_s) + 1; frame < frame_of(stretch.stop_s); ++frame)
            add(window.start_s + static_cast<double>(frame) / clock.frames_per_s);
    }
    sort_distinct(times_s);

    const std::size_t count = times_s.size();
    auto stretch = unbaked.begin();
    for (std::size_t i = 1; i < count; ++i) {
        const double middle_s = (times_s[i - 1] + times_s[i]) / 2;
        while (stretch != unbaked.end() && stretch->stop_s < middle_s) ++stretch;
        if (stretch != unbaked.end() && stretch->start_s < middle_s && times_s[i] - times_s[i - 1] > 2 * step_s)
            add_halves(times_s[i - 1], times_s[i], most_halvings, strays, times_s);
    }
    sort_distinct(times_s);
    return has_more || times_s.size() > count;
}

}  // namespace fitgate
