#include <ostream>

#include "qa/generate/config_file.h"
#include "qa/generate/feature.h"

namespace fitgate {
namespace {

Action declare_knobs(Arguments& /*arguments*/) {
    return [](const Console& console) {
        console.out << config_json_schema();
        return exit_passed;
    };
}

}  // namespace

Command knobs_command() {
    return {"knobs", "Print all that a character's config may hold, as JSON Schema",
            "fitgate knobs > config.schema.json", declare_knobs};
}

}  // namespace fitgate
