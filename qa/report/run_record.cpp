#include "qa/report/run_record.h"

#include <cmath>

namespace fitgate {

SubjectRecord describe_subject(const Dressed& dressed) {
    SubjectRecord subject{dressed.character().name, {}, dressed.notes()};
    for (const Part* part : dressed.parts()) {
        subject.parts.push_back({part->name, part->declared.culled ? "culled skin" : std::string(to_string(part->role)),
                                 part->mesh.triangles.size(), std::string(to_string(kind_of(*part)))});
    }
    return subject;
}

double rounded_figure(std::string_view name, double value) {
    const double steps_per_unit = name.ends_with("_mm2")                         ? 10
                                  : name.ends_with("_mm")                        ? 100
                                  : name.ends_with("_m") || name.ends_with("_s") ? 1e4
                                                                                 : 1e6;
    return std::round(value * steps_per_unit) / steps_per_unit + 0.0;  // Adding zero turns -0 into 0.
}

}  // namespace fitgate
