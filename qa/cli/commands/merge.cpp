#include "qa/suite/merge.h"

#include "qa/cli/commands.h"
#include "qa/command/conclusion.h"

namespace fitgate {
namespace {

struct MergeArguments {
    std::vector<std::string> folders;
    std::string out;
};

Action declare_merge(Arguments& arguments) {
    const auto given = std::make_shared<MergeArguments>();
    arguments.required("DIR", given->folders, "The --out folder of every shard");
    arguments.required("--out", given->out, "The folder for the reports");
    arguments.offer_json();
    return [given](const Console& console) {
        const std::vector<Path> folders(given->folders.begin(), given->folders.end());
        return conclude(merge_shards(folders, given->out), console);
    };
}

}  // namespace

Command merge_command() {
    return {"merge", "Join the shards of a run into its reports", "fitgate merge shards/* --out reports",
            declare_merge};
}

}  // namespace fitgate
