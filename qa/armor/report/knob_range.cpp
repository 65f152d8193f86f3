#include "qa/armor/report/knob_range.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/raster/canvas.h"
#include "qa/raster/shading.h"

namespace fitgate {
namespace {

constexpr int plot_width_px = 900;
constexpr int plot_left_px = 90;
constexpr int plot_top_px = 70;
constexpr int plot_inner_width_px = plot_width_px - plot_left_px - 30;
constexpr int curve_height_px = 220;
constexpr int verdict_row_px = 20;

Rgba verdict_colour(Status status) {
    if (status >= Status::fail) return {196, 58, 48};
    if (status == Status::skipped) return {214, 212, 208};
    return status == Status::pass ? Rgba{84, 160, 108} : Rgba{232, 188, 80};
}

int column_left_px(const KnobRange& range, std::size_t sample) {
    return plot_left_px + static_cast<int>(plot_inner_width_px * sample / range.samples.size());
}

void draw_axis_label(Image& image, int top, const std::string& text) {
    draw_text(image, plot_left_px - 8 - text_width_px(text), top, text);
}

void draw_depth_curve(Image& image, const KnobRange& range) {
    constexpr int grid_lines = 5;
    const double deepest_mm = std::ranges::max(range.samples, {}, &KnobSample::deepest_mm).deepest_mm;
    const double top_mm = 10 * std::max(std::ceil(deepest_mm / 10), 1.0);
    const auto y_of = [&](double depth_mm) {
        return static_cast<float>(plot_top_px + curve_height_px * (1 - depth_mm / top_mm));
    };
    for (std::size_t i = 0; i < range.samples.size(); ++i) {
        const int left = column_left_px(range, i);
        fill_rectangle(image, left, plot_top_px, column_left_px(range, i + 1) - left, curve_height_px,
                       range.samples[i].passes() ? Rgba{208, 232, 212} : Rgba{246, 218, 212});
    }
    for (int line = 0; line <= grid_lines; ++line) {
        const auto y = static_cast<int>(y_of(top_mm * line / grid_lines));
        fill_rectangle(image, plot_left_px, y, plot_inner_width_px, 1, paper_colour);
        draw_axis_label(image, y - 4, fmt::format("{:g} mm", top_mm * line / grid_lines));
    }
    Vec2 previous = Vec2::Zero();
    for (std::size_t i = 0; i < range.samples.size(); ++i) {
        const Vec2 point((column_left_px(range, i) + column_left_px(range, i + 1)) / 2.0F,
                         y_of(range.samples[i].deepest_mm));
        draw_line(image, i == 0 ? point : previous, point, 2, ink_colour);
        draw_ring(image, point, 2, 3, ink_colour);
        previous = point;
    }
}

void draw_value_labels(Image& image, const KnobRange& range, int top) {
    int free_from = 0;
    for (std::size_t i = 0; i < range.samples.size(); ++i) {
        const std::string label = fmt::format("{:g}", range.samples[i].value);
        const int left = (column_left_px(range, i) + column_left_px(range, i + 1) - text_width_px(label)) / 2;
        if (left < free_from) continue;
        draw_text(image, left, top, label);
        free_from = left + text_width_px(label) + 12;
    }
    draw_axis_label(image, top, range.knob);
}

}  // namespace

bool KnobSample::passes() const {
    return !gates.empty() && std::ranges::all_of(gates, [](const auto& gate) { return gate.second < Status::fail; });
}

KnobSample summarise_sample(double value, std::span<const CaseResult> cases) {
    KnobSample sample{value};
    for (const CaseResult& result : cases) {
        if (result.status == Status::skipped) continue;
        Status& status = sample.gates.try_emplace(result.gate, result.status).first->second;
        status = std::max(status, result.status);
        if (result.status == Status::error) sample.worst = result.clip + ": " + result.reason;
        for (const Finding& finding : result.findings) {
            if (finding.severity != Severity::fail) continue;
            const auto depth = finding.figures.find("depth_mm");
            const double depth_mm = depth == finding.figures.end() ? 0 : depth->second;
            if (sample.faults++ > 0 && depth_mm <= sample.deepest_mm) continue;
            sample.deepest_mm = depth_mm;
            sample.worst = result.clip + ": " + finding.message;
        }
    }
    return sample;
}

std::vector<std::array<double, 2>> passing_intervals(const KnobRange& range) {
    std::vector<std::array<double, 2>> intervals;
    bool is_open = false;
    for (const KnobSample& sample : range.samples) {
        if (sample.passes() && !is_open) intervals.push_back({sample.value, sample.value});
        is_open = sample.passes();
        if (is_open) intervals.back()[1] = sample.value;
    }
    return intervals;
}

Image plot_range(const KnobRange& range) {
    std::map<std::string, Status> gates;
    for (const KnobSample& sample : range.samples) gates.insert(sample.gates.begin(), sample.gates.end());
    int top = plot_top_px + curve_height_px + 14;
    Image image(plot_width_px, top + verdict_row_px * static_cast<int>(gates.size()) + 40, paper_colour);
    draw_text(image, plot_left_px, 12, fmt::format("{}: {}", range.subject, range.knob), ink_colour, 2);
    draw_text(image, plot_left_px, 46,
              "The deepest fault, and each gate's verdict: green passes, amber warns, red fails");
    draw_depth_curve(image, range);
    for (const auto& gate : gates) {
        draw_axis_label(image, top + 4, gate.first);
        for (std::size_t i = 0; i < range.samples.size(); ++i) {
            const auto verdict = range.samples[i].gates.find(gate.first);
            const int left = column_left_px(range, i);
            fill_rectangle(image, left, top, column_left_px(range, i + 1) - left - 1, verdict_row_px - 3,
                           verdict_colour(verdict == range.samples[i].gates.end() ? Status::skipped : verdict->second));
        }
        top += verdict_row_px;
    }
    draw_value_labels(image, range, top + 8);
    return image;
}

}  // namespace fitgate
