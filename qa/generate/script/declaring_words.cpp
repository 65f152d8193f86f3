#include <algorithm>

#include <fmt/format.h>

#include "qa/generate/script/detail/script.h"
#include "qa/generate/script/garment_script.h"

namespace fitgate::gen {
namespace {

constexpr std::size_t most_knobs = 64;

int state_version(const Call& call) {
    const int version = call[1].whole_number(1, static_cast<int>(ScriptValue::largest));
    if (version > vocabulary_version) {
        call.script.refuse(
            fmt::format("the script uses vocabulary {}, and this fitgate knows {}", version, vocabulary_version),
            "Upgrade fitgate");
    }
    call.script.has_version = true;
    return 0;
}

std::string plain_word(const ScriptValue& value) {
    std::string word = value.text();
    if (!is_plain_name(word)) value.refuse("a name of up to 60 letters, digits, - and _");
    return word;
}

std::vector<Knob> read_knobs(const ScriptValue& list, Script& script) {
    std::vector<Knob> knobs;
    if (!list.is_given()) return knobs;
    if (!list.sorted_keys().empty()) list.refuse("a list without keys, such as { flag(\"open\", false) }");
    for (const ScriptValue& entry : list.list(0, most_knobs)) {
        const Knob& knob = entry.as<Knob>();
        if (knob.name == "name" || std::ranges::count(knobs, knob.name, &Knob::name) > 0)
            script.refuse(fmt::format("the key \"{}\" is taken", knob.name), "Give the knob another name");
        knobs.push_back(knob);
    }
    return knobs;
}

int declare_garment(const Call& call) {
    static const std::vector<std::string> keys{"slot", "layer", "on_hair", "knobs", "make"};
    static const std::vector<std::string> on_hair_names{"nothing", "presses", "encloses", "replaces"};
    if (call.script.has_garment())
        call.script.refuse("this is a second garment", "Give each garment a file of its own");
    const ScriptValue said = call[1];
    said.require_keys(keys);
    const Slot& slot = slots()[said["slot"].choice(slot_names(), "slot")];
    const std::size_t layer = said["layer"].is_given() ? said["layer"].choice(slot.layer_names, "layer") : 0;
    Garment garment{"", slot.name, slot.layers[layer], nullptr, read_knobs(said["knobs"], call.script)};
    if (said["on_hair"].is_given())
        garment.on_hair = static_cast<OnHair>(said["on_hair"].choice(on_hair_names, "effect on hair"));
    call.script.make_function = said["make"].kept_function();
    call.script.declared = std::move(garment);
    return 0;
}

int declare_flag(const Call& call) {
    return call.script.give(flag_knob(plain_word(call[1]), call[2].flag()));
}

int declare_number(const Call& call) {
    std::string name = plain_word(call[1]);
    const double lowest = call[3].number();
    const double highest = call[4].number(lowest);
    return call.script.give(number_knob(std::move(name), call[2].number(lowest, highest), lowest, highest));
}

int declare_choice(const Call& call) {
    std::string name = plain_word(call[1]);
    std::vector<std::string> choices;
    for (const ScriptValue& entry : call[2].list(1, most_knobs)) choices.push_back(plain_word(entry));
    call.script.spend(0, choices.size() * sizeof(std::string));
    return call.script.give(choice_knob(std::move(name), std::move(choices)));
}

}  // namespace

std::span<const Word> declaring_words() {
    static constexpr std::array<Word, 5> words{{
        {"vocabulary", 1, state_version},
        {"garment", 1, declare_garment},
        {"flag", 2, declare_flag},
        {"number", 4, declare_number},
        {"choice", 2, declare_choice},
    }};
    return words;
}

}  // namespace fitgate::gen
