#pragma once

#include "qa/io/json.h"
#include "qa/repair/mend/change.h"
#include "qa/report/run_record.h"

namespace fitgate {

inline constexpr int repair_schema = 1;

struct RepairedPart {
    std::string name;
    bool is_skin = false;
    std::size_t faces = 0;
    std::size_t hidden_faces = 0;
    repair::Change change;
};

struct RepairPicture {
    std::string file;  ///< Relative to the output folder.
    std::string caption;
};

/// Everything that `fix` did and found. Its two reports and its exit code are made from this.
struct RepairRecord {
    std::vector<std::string> remedies;
    std::vector<std::string> files;  ///< One per input, relative to the output folder.
    std::vector<std::string> masks;  ///< Likewise.
    bool is_changed = false;
    std::string key;  ///< A hash of the settings and the written files.
    RunRecord before;
    RunRecord after;  ///< Of the written files, read again.
    std::vector<RepairedPart> parts;
    double silhouette_iou = 1;
    std::vector<std::string> hidden_segments;
    std::vector<std::string> notes;
    std::vector<RepairPicture> pictures;

    /// Over all that is not skin.
    repair::Change cloth_change() const;
};

/// The sum of `poke`'s failures and warnings, each at its worst frame, in one clip or, without a name, in all.
double poke_area_mm2(const RunRecord& record, std::string_view clip = {});

double mean_move_mm(const repair::Change& change);

/// One line of the figures that show whether the outfit still looks the same.
std::string change_line(const RepairRecord& record);

/// One line, such as "Visible poke area: 9000 mm² before, 90 mm² after (99.0% less)."
std::string poke_area_line(const RepairRecord& record);

/// The texts of `fix.json` and `report.md`.
std::string repair_json(const RepairRecord& record);
std::string repair_markdown(const RepairRecord& record);

}  // namespace fitgate
