#pragma once

#include "qa/catalogue/gate/catalogue_gate.h"
#include "qa/command/feature.h"

namespace fitgate {

Command catalogue_command();
Command lookbook_command();
Command assemble_command();
Command shell_garment_command();
Command example_catalogue_command();

void add_catalogue_subjects(const SuiteEntry& entry);
std::optional<JsonValue> suite_of_catalogue(const Path& folder);
std::vector<StarterEntry> claim_catalogues(std::vector<Path>& files, const Path& suite_folder);

inline Feature catalogue_feature() {
    return {"Catalogues",
            {catalogue_command(), lookbook_command(), assemble_command(), shell_garment_command(),
             example_catalogue_command()},
            {{}, {&catalogue_gate}},
            {{"catalogue", add_catalogue_subjects, suite_of_catalogue, claim_catalogues}}};
}

}  // namespace fitgate
