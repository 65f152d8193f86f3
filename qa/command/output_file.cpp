#include "qa/command/output_file.h"

#include <fmt/format.h>

#include "qa/model/error.h"
#include "qa/model/names.h"

namespace fitgate {

void refuse_to_overwrite(std::span<const Path> outputs, std::span<const std::string> inputs) {
    for (const Path& output : outputs) {
        std::error_code missing;
        // A folder that is not there yet may be left again by "..".
        const Path resolved = std::filesystem::weakly_canonical(output, missing);
        for (const std::string& input : inputs) {
            // Either half of FILE#NAME may hold a '#'.
            for (std::size_t end = input.size(); end != 0 && end != std::string::npos;
                 end = input.rfind('#', end - 1)) {
                const std::string file = input.substr(0, end);
                if (!std::filesystem::equivalent(resolved, file, missing)) continue;
                throw InputError(fmt::format(
                    "{}: the output would replace this input.\nGive the output another name or folder.", file));
            }
        }
    }
}

void require_output_file(const std::string& name, std::string_view suffix, std::span<const std::string> inputs) {
    const Path output = name;
    refuse_to_overwrite({&output, 1}, inputs);
    if (to_lower(name).ends_with(suffix)) return;
    throw InputError(fmt::format("{0}: the output is a {1} file.\nGive it a name that ends in {1}.", name, suffix));
}

}  // namespace fitgate
