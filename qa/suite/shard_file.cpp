#include "qa/suite/shard_file.h"

#include <charconv>

#include <fmt/format.h>

#include "qa/io/hash.h"
#include "qa/model/error.h"
#include "qa/suite/detail/archive.h"

namespace fitgate {
namespace {

// After the first line, each record is a line "SIZE NAME", then that many bytes, which end in their checksum.
constexpr std::string_view shard_signature = "fitgate shard ";
constexpr std::size_t record_checksum_size = 32;
constexpr const char* header_record = "header";

template <class Header, class Use>
auto with_fields(Header& header, const Use& use) {
    return use(header.shard.index, header.shard.count, header.all_subjects, header.most_pictured, header.cases_key,
               header.heading, header.baseline.known, header.baseline.passing, header.baseline.garments);
}

}  // namespace

Shard parse_shard(const std::string& text) {
    constexpr std::size_t most_shards = 100'000;
    Shard shard{0, 0};
    const char* end = text.data() + text.size();
    const char* at = std::from_chars(text.data(), end, shard.index).ptr;
    if (at != end && *at == '/') at = std::from_chars(at + 1, end, shard.count).ptr;
    if (at == end && shard.index >= 1 && shard.index <= shard.count && shard.count <= most_shards) return shard;
    throw InputError(
        fmt::format("--shard: cannot use \"{}\".\nWrite I/N with I from 1 to N, such as 3/8; N may be up to {}.", text,
                    most_shards));
}

ShardWriter::ShardWriter(const Path& folder, const ShardHeader& header) : file_(folder / shard_file_name) {
    file_.write(fmt::format("{}{}\n", shard_signature, archive_version));
    add(header_record, with_fields(header, [](const auto&... fields) { return pack(fields...); }));
}

void ShardWriter::add(const std::string& name, std::string_view bytes) {
    const std::string checksum = content_hash(bytes);
    const std::scoped_lock lock(mutex_);
    if (!names_.insert(name).second) return;
    file_.write(fmt::format("{} {}\n", bytes.size() + checksum.size(), name));
    file_.write(bytes);
    file_.write(checksum);
}

ShardReader::ShardReader(const Path& folder) : path_(folder / shard_file_name) {
    std::error_code error;
    const std::uint64_t file_size = std::filesystem::file_size(path_, error);
    if (error) {
        throw InputError(fmt::format("{}: there is no {} here.\nName the --out folders of finished runs with --shard.",
                                     folder.string(), shard_file_name));
    }
    std::ifstream stream(path_, std::ios::binary);
    std::string line;
    if (!std::getline(stream, line) || !line.starts_with(shard_signature)) refuse_as_damaged();
    if (line != fmt::format("{}{}", shard_signature, archive_version)) {
        throw InputError(fmt::format(
            "{}: another version of fitgate wrote this shard.\nMerge with the one that ran it.", path_.string()));
    }
    for (std::uint64_t size = 0; stream.peek() != EOF;) {
        if (!(stream >> size) || stream.get() != ' ' || !std::getline(stream, line)) refuse_as_damaged();
        const auto offset = static_cast<std::uint64_t>(stream.tellg());
        if (size < record_checksum_size || offset > file_size || size > file_size - offset) refuse_as_damaged();
        records_[line] = {offset, size};
        stream.seekg(static_cast<std::streamoff>(offset + size));
    }
}

void ShardReader::refuse_as_damaged() const {
    throw InputError(path_.string() + ": the file is truncated or damaged.\nCopy it again, or run that shard again.");
}

std::string ShardReader::read(const std::string& name) const {
    if (!has(name)) refuse_as_damaged();
    const auto [offset, size] = records_.at(name);
    std::string bytes(size, '\0');
    std::ifstream stream(path_, std::ios::binary);
    stream.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), static_cast<std::streamsize>(size));
    if (!stream || !bytes.ends_with(content_hash({bytes.data(), size - record_checksum_size}))) refuse_as_damaged();
    bytes.resize(size - record_checksum_size);
    return bytes;
}

ShardHeader ShardReader::header() const {
    ShardHeader header;
    with_fields(header, [&](auto&... fields) { unpack(read(header_record), fields...); });
    return header;
}

std::string outcome_record(std::size_t subject_number) {
    return fmt::format("outcome {}", subject_number);
}

std::string evidence_record(const Example& example) {
    return fmt::format("evidence {} {}", content_hash(example.judged.result.id()), content_hash(pack(example.finding)));
}

std::string accepted_record(const std::string& name) {
    return "accepted " + name;
}

std::string portrait_record(const std::string& family) {
    return "portrait " + content_hash(family);
}

}  // namespace fitgate
