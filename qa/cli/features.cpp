// The one list. To leave a feature out, remove its folder and the two lines here that name it.

#include "gates/character_gates.h"
#include "qa/armor/feature.h"
#include "qa/autoskin/feature.h"
#include "qa/catalogue/feature.h"
#include "qa/cli/command_line.h"
#include "qa/cli/commands.h"
#include "qa/generate/feature.h"
#include "qa/judge/losses.h"
#include "qa/props/feature.h"
#include "qa/repair/feature.h"
#include "qa/shells/feature.h"
#include "qa/suite/subjects/file_subjects.h"
#include "qa/takes/feature.h"

namespace fitgate {

// Gates report in this order.
std::vector<Feature> all_features() {
    return {
        {"Look into files and findings",
         {check_command(), inspect_command(), pose_command(), explain_command(), paths_command()},
         {{&poke_gate, &chromakey_gate, &fit_gate, &layer_gate, &cull_gate, &pose_gate, &seam_gate, &retrofit_gate}}},
        {"Suites",
         {init_command(), run_command(), accept_command(), merge_command(), export_command()},
         {},
         {{"files", add_file_subjects}}},
        repair_feature(),
        generate_feature(),
        autoskin_feature(),
        armor_feature(),
        {.gates = {{&skin_gate}, {&baseline_check}}},
        props_feature(),
        catalogue_feature(),
        shells_feature(),
        takes_feature(),
    };
}

}  // namespace fitgate
