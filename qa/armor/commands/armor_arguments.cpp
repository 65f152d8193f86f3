#include "qa/armor/commands/armor_arguments.h"

#include <cstdlib>

#include <fmt/format.h>

#include "qa/model/error.h"

namespace fitgate {

void ArmorArguments::declare(Arguments& arguments, const std::string& files_help) {
    Selection& selection = outfit_files_.selection;
    arguments.required("FILE", outfit_files_.files, files_help);
    arguments.option("--suit", choice_.suit, "plain, raider, knight, or a suit of a --kit");
    arguments.option("--piece", choice_.pieces,
                     "A piece's name or manifest, worn in place of the suit's; may be repeated");
    arguments.option("--bare", choice_.bare, "A type of slot to leave empty, such as head; may be repeated");
    arguments.option("--kit", choice_.kits, "More pieces: a table, a manifest or a folder of them; may be repeated");
    arguments.option("--set", settings_,
                     "KNOB=VALUE, for bulk, bulk.REGION, follow, wear, grime, dust or glow; may be repeated");
    arguments.option("--clips", outfit_files_.clips, "FILE, FILE#NAME or builtin:NAME; may be repeated");
    arguments.option("--advisory", advisory_, "A glob for clips in which armour never fails (default: *death*)");
    arguments.option("--fps", fps_, 0.01, 1000, "Frames a second (default: 30)");
    gates_.declare(arguments);
    arguments.option("--body", selection.body, "A glob over node, mesh and material names: this is skin");
    arguments.option("--exclude", selection.exclude, "A glob: leave this out (long hair, a cape, other LODs)");
    arguments.option("--allow-through", selection.allow_through, "A glob: this may show through what is over it");
}

armor::Wearer ArmorArguments::wearer() const {
    OutfitFiles outfit_files = outfit_files_;
    outfit_files.play.fps = static_cast<float>(fps_);
    return armor::load_wearer(outfit_files);
}

armor::Loadout ArmorArguments::loadout() const {
    armor::Loadout loadout{choose_pieces(choice_), {}, advisory_};
    for (const std::string& setting : settings_) {
        const std::size_t equals = setting.find('=');
        const std::string number = equals == std::string::npos ? "" : setting.substr(equals + 1);
        char* end = nullptr;
        const double value = std::strtod(number.c_str(), &end);
        if (number.empty() || *end != '\0')
            throw InputError(fmt::format("--set: cannot read \"{}\".\nWrite KNOB=NUMBER, such as bulk=1.2.", setting));
        loadout.knobs.set(setting.substr(0, equals), value, "--set");
    }
    if (loadout.pieces.empty() && !settings_.empty())
        throw InputError("--set: its knobs are the armour's, and none is worn.\nAdd --suit or --piece.");
    return loadout;
}

std::vector<std::string> ArmorArguments::words() const {
    std::vector<std::string> words;
    for (const std::string& file : files()) words.push_back(file.starts_with('-') ? "./" + file : file);
    if (!choice_.suit.empty()) words.insert(words.end(), {"--suit", choice_.suit});
    const auto add = [&](const char* flag, const std::vector<std::string>& values) {
        for (const std::string& value : values) words.insert(words.end(), {flag, value});
    };
    add("--kit", choice_.kits);
    add("--piece", choice_.pieces);
    add("--bare", choice_.bare);
    add("--set", settings_);
    add("--clips", outfit_files_.clips);
    add("--advisory", advisory_);
    add("--limit", gates_.limits.texts);
    add("--body", outfit_files_.selection.body);
    add("--exclude", outfit_files_.selection.exclude);
    add("--allow-through", outfit_files_.selection.allow_through);
    if (fps_ != ArmorArguments().fps_) add("--fps", {fmt::format("{}", fps_)});
    return words;
}

}  // namespace fitgate
