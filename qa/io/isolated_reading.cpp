#include "qa/io/isolated_reading.h"

#include <sstream>

#include <cereal/archives/binary.hpp>
#include <fmt/format.h>

#include "qa/io/asset_file.h"
#include "qa/io/detail/asset_archive.h"
#include "qa/io/installation.h"
#include "qa/model/error.h"

namespace fitgate {
namespace {

thread_local bool may_call_libraries = false;

Asset read_right_here(const Path& path) {
    may_call_libraries = true;
    return read_asset(path);
}

std::string problem_of(ChildOutcome::End end, const ProcessCaps& caps) {
    if (end == ChildOutcome::End::out_of_time)
        return fmt::format("reading it takes more than {:g} s", static_cast<double>(caps.processor_ms) / 1000);
    if (end == ChildOutcome::End::out_of_memory)
        return fmt::format("reading it takes more than {} MiB", caps.memory_mib);
    return "the reader of its format crashed on it";
}

}  // namespace

void require_isolation() {
    if (!may_call_libraries) throw IsolationNeeded();
}

ProcessCaps caps_for_reading(std::uint64_t file_bytes) {
    const std::uint64_t file_mib = file_bytes >> 20U;
    return {30'000 + 2000 * file_mib, 4096 + 64 * file_mib};
}

Asset read_in_isolation(const Path& path, const ProcessCaps& caps) {
    std::optional<ChildOutcome> outcome = run_child(
        reader_program_path(), {path.string(), std::to_string(caps.processor_ms), std::to_string(caps.memory_mib)});
    if (!outcome) return read_right_here(path);
    if (outcome->end != ChildOutcome::End::finished) {
        throw InputError(fmt::format(
            "{}: {}.\nThe file is probably damaged: copy or export it again. If other programs open it, please report "
            "this.",
            path.string(), problem_of(outcome->end, caps)));
    }
    std::istringstream bytes(std::move(outcome->output));
    std::string refusal;
    Asset asset;
    cereal::BinaryInputArchive{bytes}(refusal, asset);
    if (!refusal.empty()) throw InputError(refusal);
    return asset;
}

int serve_one_read(std::span<char* const> arguments, std::ostream& out) {
    if (arguments.size() != 3) return EXIT_FAILURE;
    cap_this_process({std::stoull(arguments[1]), std::stoull(arguments[2])});
    std::string refusal;
    Asset asset;
    try {
        asset = read_right_here(arguments[0]);
    } catch (const InputError& error) {
        refusal = error.what();
    }
    cereal::BinaryOutputArchive{out}(refusal, asset);
    return out.flush() ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace fitgate
