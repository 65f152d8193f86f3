#include <ostream>

#include "qa/cli/commands.h"
#include "qa/io/installation.h"

namespace fitgate {
namespace {

Action declare_paths(Arguments& arguments) {
    static const std::vector<std::string> folders{"fixtures", "schemas", "blender"};
    const auto chosen = std::make_shared<std::string>();
    arguments.choice("FOLDER", *chosen, folders, "Print only this one");
    return [chosen](const Console& console) {
        for (const std::string& folder : folders) {
            if (chosen->empty() || *chosen == folder) console.out << (data_folder() / folder).string() << '\n';
        }
        return exit_passed;
    };
}

}  // namespace

Command paths_command() {
    return {"paths", "Print where the cast, the JSON Schemas and the Blender add-on are", "fitgate paths schemas",
            declare_paths};
}

}  // namespace fitgate
