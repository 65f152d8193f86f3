#pragma once

#include <mutex>

#include "qa/io/staged_file.h"
#include "qa/report/run_record.h"

namespace fitgate {

/// In a shard's output folder. It holds all that `fitgate merge` needs, as named records with checksums.
inline constexpr std::string_view shard_file_name = "shard.bin";

/// Shard `index` of `count` takes the subjects numbered `index - 1`, then every `count`th.
struct Shard {
    std::size_t index = 1;
    std::size_t count = 1;
};

/// From `I/N`. Throws `InputError`.
Shard parse_shard(const std::string& text);

struct ShardHeader {
    Shard shard;
    std::size_t all_subjects = 0;  ///< Of every shard together.
    std::size_t most_pictured = 0;
    /// A hash of the cases, their inputs and their settings.
    std::string cases_key;
    RunHeading heading;  ///< Without the shard.
    BaselineText baseline;
};

class ShardWriter {
public:
    ShardWriter(const Path& folder, const ShardHeader& header);

    /// May be called from many threads. A name that is there already is left as it is.
    void add(const std::string& name, std::string_view bytes);

    StagedFile& file() { return file_; }

private:
    StagedFile file_;
    std::mutex mutex_;
    std::set<std::string> names_;
};

/// Throws `InputError` for a file that is missing, damaged, or of another version.
class ShardReader {
public:
    explicit ShardReader(const Path& folder);

    /// Read from the file on each call, since it holds the whole baseline.
    ShardHeader header() const;
    bool has(const std::string& name) const { return records_.contains(name); }
    /// The record must be there. May be called from many threads.
    std::string read(const std::string& name) const;

    const Path& path() const { return path_; }

private:
    [[noreturn]] void refuse_as_damaged() const;

    Path path_;
    std::map<std::string, std::pair<std::uint64_t, std::uint64_t>> records_;  ///< Offset and size.
};

// The names of the records.
std::string outcome_record(std::size_t subject_number);
std::string evidence_record(const Example& example);
std::string accepted_record(const std::string& name);
std::string portrait_record(const std::string& family);
inline constexpr const char* contact_sheet_record = "contact sheet";

}  // namespace fitgate
