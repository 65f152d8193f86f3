#pragma once

#include <sstream>

#include <cereal/archives/portable_binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/vector.hpp>

#include "qa/report/run_record.h"

// Results as bytes, exactly, for the cache and for shards.
namespace fitgate {

/// Raise it with any change here.
inline constexpr int archive_version = 4;

void serialize(auto& archive, Finding& f) {
    archive(f.code, f.severity, f.message, f.remedy, f.inner, f.outer, f.bone, f.first_frame, f.last_frame, f.frame,
            f.time_s, f.position_m.x(), f.position_m.y(), f.position_m.z(), f.figures, f.blamed_bone,
            f.footprint.cube_mm, f.footprint.cubes);
}

void serialize(auto& archive, CaseResult& c) {
    archive(c.subject, c.clip, c.gate, c.status, c.reason, c.metrics, c.findings);
}

void serialize(auto& archive, PartRecord& part) {
    archive(part.name, part.role, part.triangles, part.kind);
}

void serialize(auto& archive, RegionExtent& region) {
    archive(region.cover_mm2, region.skin_mm2, region.outline_mm2);
}

void serialize(auto& archive, Extent& extent) {
    archive(extent.shape, extent.regions);
}

void serialize(auto& archive, SubjectRecord& record) {
    WornGarments& worn = record.worn;
    archive(record.name, record.parts, record.notes, worn.subject, worn.garment_of_part, worn.extents, worn.skin_mm2,
            worn.bone_places_m, worn.figure_size);
}

void serialize(auto& archive, AxisValue& value) {
    archive(value.axis, value.value);
}

void serialize(auto& archive, Variant& variant) {
    archive(variant.family, variant.axes, variant.row, variant.column, variant.oddness, variant.arguments);
}

void serialize(auto& archive, Evidence& evidence) {
    archive(evidence.png, evidence.scene.own, evidence.scene.shared, evidence.series.figure, evidence.series.times_s,
            evidence.series.values);
}

void serialize(auto& archive, RunHeading& h) {
    archive(h.suite, h.baseline, h.tolerance, h.filters, h.shard, h.limits, h.notes, h.analysis);
}

std::string pack(const auto&... values) {
    std::ostringstream bytes;
    cereal::PortableBinaryOutputArchive{bytes}(values...);
    return std::move(bytes).str();
}

/// The bytes must have passed their checksum.
void unpack(std::string bytes, auto&... values) {
    std::istringstream stream(std::move(bytes));
    cereal::PortableBinaryInputArchive{stream}(values...);
}

}  // namespace fitgate
