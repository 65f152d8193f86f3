#pragma once

#include <cstring>
#include <stdexcept>

#include "qa/report/evidence.h"
#include "qa/report/sweep/sweep_record.h"
#include "qa/run/suite/subject.h"

namespace fitgate {

// Results as bytes, exactly, for the cache and for shards. One `transfer` per type serves both directions.

/// Raise it with any change here.
inline constexpr int packing_version = 2;

struct DamagedBytes : std::runtime_error {
    DamagedBytes() : std::runtime_error("stored results are damaged") {}
};

struct Packer {
    std::string bytes;

    void raw(const void* data, std::size_t size) { bytes.append(static_cast<const char*>(data), size); }
    std::size_t count(std::size_t size) {
        const auto narrow = static_cast<std::uint32_t>(size);
        raw(&narrow, sizeof narrow);
        return size;
    }
};

struct Unpacker {
    std::string_view bytes;

    void raw(void* data, std::size_t size) {
        if (size > bytes.size()) throw DamagedBytes();
        std::memcpy(data, bytes.data(), size);
        bytes.remove_prefix(size);
    }
    std::size_t count(std::size_t /*old_size*/) {
        std::uint32_t size = 0;
        raw(&size, sizeof size);
        if (size > bytes.size()) throw DamagedBytes();
        return size;
    }
};

template <class Stream, class... Values>
void transfer_all(Stream& stream, Values&... values) {
    (transfer(stream, values), ...);
}

template <class Stream, class Value>
requires std::is_arithmetic_v<Value> || std::is_enum_v<Value>
void transfer(Stream& stream, Value& value) {
    stream.raw(&value, sizeof value);
}

template <class Stream>
void transfer(Stream& stream, std::string& text) {
    if (const std::size_t size = stream.count(text.size()); size != text.size()) text.resize(size);
    stream.raw(text.data(), text.size());
}

template <class Stream, class Value>
void transfer(Stream& stream, std::vector<Value>& values) {
    if (const std::size_t size = stream.count(values.size()); size != values.size()) values.resize(size);
    for (Value& value : values) transfer(stream, value);
}

template <class Stream, class First, class Second>
void transfer(Stream& stream, std::pair<First, Second>& pair) {
    transfer_all(stream, pair.first, pair.second);
}

inline void transfer(Packer& packer, Figures& figures) {
    packer.count(figures.size());
    for (auto& [name, value] : figures) transfer_all(packer, const_cast<std::string&>(name), value);
}

inline void transfer(Unpacker& unpacker, Figures& figures) {
    for (std::size_t left = unpacker.count(0); left > 0; --left) {
        std::pair<std::string, double> figure;
        transfer(unpacker, figure);
        figures.insert(figures.end(), std::move(figure));
    }
}

template <class Stream>
void transfer(Stream& stream, Finding& f) {
    transfer_all(stream, f.code, f.severity, f.message, f.remedy, f.inner, f.outer, f.bone, f.first_frame, f.last_frame,
                 f.frame, f.time_s, f.position_m.x(), f.position_m.y(), f.position_m.z(), f.figures);
}

template <class Stream>
void transfer(Stream& stream, CaseResult& c) {
    transfer_all(stream, c.subject, c.clip, c.gate, c.status, c.reason, c.metrics, c.findings);
}

template <class Stream>
void transfer(Stream& stream, PartRecord& part) {
    transfer_all(stream, part.name, part.role, part.triangles, part.kind);
}

template <class Stream>
void transfer(Stream& stream, SubjectRecord& record) {
    transfer_all(stream, record.name, record.parts, record.notes);
}

template <class Stream>
void transfer(Stream& stream, AxisValue& value) {
    transfer_all(stream, value.axis, value.value);
}

template <class Stream>
void transfer(Stream& stream, Variant& variant) {
    transfer_all(stream, variant.family, variant.axes, variant.row, variant.column, variant.oddness);
}

template <class Stream>
void transfer(Stream& stream, Evidence& evidence) {
    transfer_all(stream, evidence.png, evidence.glb, evidence.series.figure, evidence.series.times_s,
                 evidence.series.values);
}

template <class Stream>
void transfer(Stream& stream, SweepHeading& h) {
    transfer_all(stream, h.suite, h.baseline, h.tolerance, h.filters, h.shard, h.limits, h.notes, h.analysis);
}

template <class... Values>
std::string pack(const Values&... values) {
    Packer packer;
    transfer_all(packer, const_cast<Values&>(values)...);  // A packer only reads them.
    return std::move(packer.bytes);
}

/// Throws `DamagedBytes` if they run out.
template <class... Values>
void unpack(std::string_view bytes, Values&... values) {
    Unpacker unpacker{bytes};
    transfer_all(unpacker, values...);
}

}  // namespace fitgate
