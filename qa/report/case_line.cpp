#include "qa/report/case_line.h"

#include <algorithm>
#include <cmath>

#include <fmt/compile.h>

#include "qa/io/text.h"
#include "qa/report/run_record.h"

namespace fitgate {
namespace {

void append_string(std::string& text, std::string_view value) {
    const auto is_plain = [](char letter) { return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\'; };
    text += '"';
    if (std::all_of(value.begin(), value.end(), is_plain)) {
        text += value;
    } else {
        for (const char letter : printable(value)) {
            if (letter == '"' || letter == '\\') text += '\\';
            text += letter;
        }
    }
    text += '"';
}

void append_key(std::string& text, std::string_view key) {
    if (text.back() != '{') text += ',';
    append_string(text, key);
    text += ':';
}

void append_text_field(std::string& text, std::string_view key, std::string_view value) {
    append_key(text, key);
    append_string(text, value);
}

void append_number(std::string& text, std::string_view name, double value) {
    if (!std::isfinite(value)) {
        text += "null";
        return;
    }
    std::array<char, 32> buffer{};
    const std::string_view digits(buffer.data(),
                                  fmt::format_to(buffer.data(), FMT_COMPILE("{}"), rounded_figure(name, value)));
    text += digits;
    // A length or a time is a real number even when it happens to be whole.
    const bool has_unit = name.ends_with("_mm") || name.ends_with("_mm2") || name == "position_m" || name == "time_s";
    if (has_unit && digits.find_first_of(".e") == std::string_view::npos) text += ".0";
}

void append_figure(std::string& text, std::string_view name, double value) {
    append_key(text, name);
    append_number(text, name, value);
}

void append_finding(std::string& text, const Finding& finding, Standing standing) {
    text += '{';
    append_text_field(text, "code", finding.code);
    append_text_field(text, "severity", to_string(finding.severity));
    if (standing != Standing::none) append_text_field(text, "standing", to_string(standing));
    append_text_field(text, "message", finding.message);
    append_text_field(text, "remedy", finding.remedy);
    append_text_field(text, "inner", finding.inner);
    append_text_field(text, "outer", finding.outer);
    append_text_field(text, "bone", finding.bone);
    append_figure(text, "frame", finding.frame);
    append_figure(text, "time_s", finding.time_s);
    append_figure(text, "first_frame", finding.first_frame);
    append_figure(text, "last_frame", finding.last_frame);
    append_key(text, "position_m");
    for (int axis = 0; axis < 3; ++axis) {
        text += axis == 0 ? '[' : ',';
        append_number(text, "position_m", finding.position_m[axis]);
    }
    text += ']';
    for (const auto& [name, value] : finding.figures) append_figure(text, name, value);
    if (!finding.image.empty()) append_text_field(text, "image", finding.image);
    text += '}';
}

}  // namespace

std::string json_string(std::string_view value) {
    std::string text;
    append_string(text, value);
    return text;
}

void append_case_line(std::string& text, const CaseResult& result, std::span<const Comparison> comparisons,
                      std::string_view family) {
    text += '{';
    append_text_field(text, "id", result.id());
    append_text_field(text, "subject", result.subject);
    if (!family.empty()) append_text_field(text, "family", family);
    append_text_field(text, "gate", result.gate);
    append_text_field(text, "clip", result.clip);
    append_text_field(text, "status", to_string(result.status));
    if (!result.reason.empty()) append_text_field(text, "reason", result.reason);
    text += R"(,"metrics":{)";
    for (const auto& [name, value] : result.metrics) append_figure(text, name, value);
    text += R"(},"findings":[)";
    for (std::size_t i = 0; i < result.findings.size(); ++i) {
        if (i > 0) text += ',';
        append_finding(text, result.findings[i], comparisons.empty() ? Standing::none : comparisons[i].standing);
    }
    text += "]}";
}

}  // namespace fitgate
