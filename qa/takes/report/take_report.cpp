#include "qa/takes/report/take_report.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/model/names.h"
#include "qa/report/quoting.h"

namespace fitgate {
namespace {

/// The codes that failed, and the gates that could not run, in one clip or in all.
std::string red_causes(const PackRecord& pack, const std::string& clip = "") {
    std::vector<std::string> causes;
    const auto add_cause = [&](const std::string& cause) {
        if (std::ranges::find(causes, cause) == causes.end()) causes.push_back(cause);
    };
    for (const CaseResult& result : pack.run.cases) {
        if (!clip.empty() && result.clip != clip) continue;
        if (result.status == Status::error) add_cause(result.gate);
        for (const Finding& finding : result.findings) {
            if (finding.severity == Severity::fail) add_cause(finding.code);
        }
    }
    return join(causes);
}

std::string takes_table(const PackRecord& pack) {
    std::string text =
        "| Take | Result | Warnings | Length | Cycle | Ping-pong | Foot slide |\n|---|---|---:|---:|---|---|---:|\n";
    for (const TakeRecord& take : pack.takes) {
        std::ptrdiff_t warnings = 0;
        std::string slide;
        for (const CaseResult& result : pack.run.cases) {
            if (result.clip != take.clip) continue;
            warnings += std::ranges::count(result.findings, Severity::warn, &Finding::severity);
            if (result.gate == "motion" && result.status != Status::error)
                slide = fmt::format("{:.0f} mm", result.metrics.at("max_foot_slide_mm"));
        }
        const auto seam = [&](std::size_t variant) -> std::string {
            if (variant >= take.variants.size()) return "";
            const char* word = take.variants[variant].seam.result.status >= Status::fail ? "not smooth" : "smooth";
            return take.variants[variant].must_loop ? fmt::format("**{}**", word) : word;
        };
        const std::string causes = red_causes(pack, take.clip);
        text += fmt::format("| {} | {} | {} | {} | {} | {} | {} |\n", markdown_text(take.clip),
                            take.ships       ? "green"
                            : causes.empty() ? "held back with the pack"
                                             : "**set aside**: " + causes,
                            warnings, take.profile ? fmt::format("{:.2f} s", take.profile->length_s) : "", seam(0),
                            seam(1), slide);
    }
    return text + "\nThe variant in bold is the one that must loop.\n\n";
}

std::string take_findings_section(const PackRecord& pack) {
    constexpr std::size_t most_per_case = 12;
    std::string text;
    for (const Severity severity : {Severity::fail, Severity::warn}) {
        for (const CaseResult& result : pack.run.cases) {
            if (severity == Severity::fail && result.status == Status::error) {
                text += fmt::format("- **error** {}\n", markdown_text(result.id() + ": " + result.reason));
            }
            std::size_t count = 0;
            for (const Finding& finding : result.findings) {
                if (finding.severity != severity || ++count > most_per_case) continue;
                text += fmt::format(
                    "- **{}** `{}` {}{}\n", to_string(severity), finding.code,
                    markdown_text(
                        fmt::format("{}/{}: {} {}", result.subject, result.clip, finding.message, finding.remedy)),
                    finding.image.empty() ? "" : fmt::format(" [Picture]({}/{})", pack.details_folder, finding.image));
            }
            if (count > most_per_case) text += fmt::format("- {} more in `results.json`\n", count - most_per_case);
        }
    }
    return text.empty() ? "" : "## Findings\n\n" + text + "\n";
}

std::string intake_table(const TakeRecord& take) {
    std::string text = "| Rule | Requires | Result | Detail |\n|---|---|---|---|\n";
    for (const IntakeRow& row : take.intake) {
        text += fmt::format("| {} | {} | {} | {} |\n", row.rule, row.requirement, intake_word(row.status),
                            markdown_text(row.detail));
    }
    return text + "\n";
}

std::string loops_section(const TakeRecord& take) {
    std::string table =
        "### Loops\n\n| Variant | Must loop | Seam | Frames | Pose gap | Velocity gap | Root drift | Worst bones, "
        "as a share of their limit |\n|---|---|---|---:|---:|---:|---:|---|\n";
    std::string plots;
    for (const VariantRecord& variant : take.variants) {
        const CaseResult& result = variant.seam.result;
        if (result.status == Status::error) continue;
        std::vector<std::string> bones;
        for (const WeighedCrossing& worst : variant.seam.worst) {
            bones.push_back(
                fmt::format("{} {:.0f}%", worst.bone, 100 * std::max(worst.pose_share, worst.velocity_share)));
        }
        const Figures& figures = result.metrics;
        table += fmt::format("| {} | {} | {} | {} | {:.2f}° | {:.0f}°/s | {:.1f} mm | {} |\n", variant.name,
                             variant.must_loop ? "yes" : "no", result.status == Status::fail ? "not smooth" : "smooth",
                             figures.at("frames"), figures.at("pose_gap_deg"), figures.at("velocity_gap_deg_per_s"),
                             figures.at("root_drift_mm"), markdown_text(join(bones)));
        plots += fmt::format("The {0}'s seam:\n\n![Steps across the {0}'s seam]({1})\n\n", variant.name, variant.plot);
    }
    return table + "\n" + plots;
}

std::string motion_figures_text(const PackRecord& pack, const TakeRecord& take) {
    for (const CaseResult& result : pack.run.cases) {
        if (result.gate != "motion" || result.clip != take.clip) continue;
        const Figures& figures = result.metrics;
        return fmt::format(
            "Over {} frames, limbs point within {:.2f}° of the source's ({:.1f}° after any edits) and the body faces "
            "within {:.1f}°; feet "
            "slide up to {:.0f} mm more than in the source; joints go up to {:.0f} mm below the floor.\n\n",
            figures.at("frames"), figures.at("max_limb_deg"), figures.at("max_edited_limb_deg"),
            figures.at("max_facing_deg"), figures.at("max_foot_slide_mm"), figures.at("max_floor_mm"));
    }
    return "";
}

std::string take_section(const PackRecord& pack, const TakeRecord& take) {
    std::string text =
        fmt::format("## {}\n\n### Intake\n\n{}", markdown_text(pack.id + "/" + take.clip + ", from " + take.file),
                    intake_table(take));
    if (take.film_strip.empty()) return text;
    text += fmt::format("### Motion\n\n![Source beside result]({})\n\n{} {}", take.film_strip,
                        markdown_text(take.retargeting), motion_figures_text(pack, take));
    if (take.profile) text += markdown_text(profile_text(*take.profile)) + "\n\n";
    return take.variants.empty() ? text : text + loops_section(take);
}

std::string ship_checklist(const PackRecord& pack) {
    const auto box = [&](std::string_view gate, std::string_view claim) {
        Status worst = Status::skipped;
        bool ran = false;
        for (const CaseResult& result : pack.run.cases) {
            ran = ran || result.gate == gate;
            if (result.gate == gate) worst = std::max(worst, result.status);
        }
        if (!ran) return fmt::format("- [ ] {} (not run)\n", claim);
        if (worst == Status::skipped && gate == "loop-seam") return fmt::format("- [x] {} (none is declared)\n", claim);
        if (worst == Status::skipped) return fmt::format("- [ ] {} (nothing was examined)\n", claim);
        return fmt::format("- [{}] {}{}\n", worst <= Status::warn ? 'x' : ' ', claim,
                           worst == Status::warn ? " (with warnings)" : "");
    };
    return "## Ship checklist\n\n" + box("intake", "Intake accepts the take") +
           box("motion", "The clip moves as its source does") + box("loop-seam", "The declared loop is smooth") +
           box("poke", "Nothing pokes through the outfit given with `--wear`") +
           fmt::format("- [ ] {} has its row in the registry\n", markdown_text(pack.id)) +
           fmt::format(
               "- [ ] A person has [watched it play]({}.html), and then in the game, on the character: upright, facing "
               "ahead, and as intended\n",
               pack.details_folder);
}

}  // namespace

std::string pack_verdict_line(const PackRecord& pack) {
    if (pack.verdict == PackVerdict::green) return "GREEN: ready for a check by eye.";
    std::vector<std::string> set_aside;
    for (const TakeRecord& take : pack.takes) {
        if (!take.ships) set_aside.push_back(take.clip);
    }
    if (set_aside.size() < pack.takes.size()) {
        return fmt::format("{} of {} takes are GREEN. Set aside by {}: {}.", pack.takes.size() - set_aside.size(),
                           pack.takes.size(), red_causes(pack), join(set_aside));
    }
    return fmt::format("{}: stopped by {}.", pack.verdict == PackVerdict::red ? "RED" : "REJECTED", red_causes(pack));
}

std::string take_report(const PackRecord& pack) {
    std::string text = fmt::format("# {}: {}\n\n{}. {}\n\n", markdown_text(pack.id),
                                   markdown_text(pack_verdict_line(pack)), pack.date, markdown_text(pack.target_note));
    text += takes_table(pack) + fmt::format("- [Watch the takes]({}.html)\n", pack.details_folder);
    for (const std::string& output : pack.outputs)
        text += fmt::format("- [{}](../{})\n", markdown_text(output), output);
    text += fmt::format("- [results.json]({0}/results.json) and [junit.xml]({0}/junit.xml)\n\n", pack.details_folder);
    text += take_findings_section(pack);
    for (const TakeRecord& take : pack.takes) text += take_section(pack, take);
    return text + ship_checklist(pack);
}

std::string_view intake_word(Status status) {
    return status == Status::fail ? "REJECT" : status == Status::skipped ? "n/a" : to_string(status);
}

std::string profile_text(const ClipProfile& profile) {
    std::vector<std::string> regions;
    regions.reserve(profile.energy.size());
    for (const RegionEnergy& energy : profile.energy) {
        regions.push_back(fmt::format("{} {:.0f}", energy.region, energy.speed_deg_per_s));
    }
    return fmt::format(
        "Length: {:.2f} s, {} frames at {:.4g} a second.\nTempo: {}.\nEnergy (RMS joint speed, °/s): {}.\n"
        "Travel: {:.2f} m, by a path of {:.2f} m; the hips rise and fall {:.2f} m.",
        profile.length_s, profile.frames, profile.fps,
        profile.cycles_per_min > 0 ? fmt::format("{:.0f} cycles a minute", profile.cycles_per_min) : "no repeat",
        join(regions), profile.travel_m, profile.path_m, profile.rise_m);
}

}  // namespace fitgate
