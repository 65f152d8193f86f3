#include "qa/cli/output_file.h"

#include <fmt/format.h>

#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/run/repair/outputs.h"

namespace fitgate {

void require_output_file(const std::string& name, std::string_view suffix, std::span<const std::string> inputs) {
    const Path output = name;
    refuse_to_overwrite({&output, 1}, inputs);
    if (to_lower(name).ends_with(suffix)) return;
    throw InputError(fmt::format("{0}: the output is a {1} file.\nGive it a name that ends in {1}.", name, suffix));
}

}  // namespace fitgate
