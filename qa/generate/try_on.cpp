#include "qa/generate/try_on.h"

#include "qa/io/file_glob.h"
#include "qa/io/rig_family_file.h"
#include "qa/model/canonical_rig.h"
#include "qa/model/error.h"

namespace fitgate {
namespace {

Path body_named(const SuiteEntry& entry, const JsonValue& made_for) {
    if (Path folder = entry.folder / made_for.text(); std::filesystem::is_directory(folder))
        return from_working_folder(folder);
    const std::vector<Path> files = entry.files(made_for);
    made_for.require(files.size() == 1, "one body");
    return files[0];
}

}  // namespace

std::vector<std::shared_ptr<const ModelledGarment>> read_try_on(const SuiteEntry& entry, const PlayPlan& plan) {
    const JsonValue said = entry.own["try_on"];
    if (!said.is_given()) return {};
    std::vector<Path> files;
    std::vector<Path> bodies;
    for (const JsonValue& item : said.items()) {
        item.require_keys({"garment", "made_for"});
        const Path body = body_named(entry, item["made_for"]);
        for (const Path& file : entry.files(item["garment"])) {
            files.push_back(file);
            bodies.push_back(body);
        }
    }
    if (files.empty()) said.refuse("the list is empty", R"(Give {"garment": FILE, "made_for": BODY})");
    entry.note("Each modelled garment is refitted to each body by itself, and judged as it is then.");

    const std::vector<RigFamily> families =
        plan.families ? *plan.families : load_rig_families({}, canonical_skeleton());
    const std::vector<std::string> labels = labels_of_files(files);
    std::vector<std::shared_ptr<const ModelledGarment>> garments;
    for (std::size_t i = 0; i < files.size(); ++i) {
        try {
            garments.push_back(std::make_shared<ModelledGarment>(labels[i], files[i], bodies[i], families));
        } catch (const InputError& error) {
            entry.add(broken_subject(entry.named(files[i].generic_string()), error.what()));
        }
    }
    return garments;
}

}  // namespace fitgate
