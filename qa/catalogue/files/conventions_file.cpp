#include "qa/catalogue/files/conventions_file.h"

#include <algorithm>
#include <set>

#include "qa/catalogue/files/game_json.h"

namespace fitgate::catalogue {

Conventions read_conventions(const Path& path) {
    Conventions conventions;
    if (!std::filesystem::exists(path)) return conventions;
    const JsonValue top(path, manual_page);
    top.require_version(conventions_schema);
    top.require_keys({"$schema", "schema", "bodies", "reference_body", "segments", "categories", "never_together",
                      "head_bone", "accessory_slots", "skin_tones", "require_albedo"});
    const auto read_list = [&](const std::string& key, std::vector<std::string>& list) {
        if (!top[key].is_given()) return;
        list = top[key].texts();
        if (list.empty() || std::set(list.begin(), list.end()).size() != list.size())
            top[key].refuse("the list is empty, or has a name twice", "Name each once");
    };
    read_list("bodies", conventions.bodies);
    read_list("segments", conventions.segments);
    read_list("categories", conventions.categories);
    conventions.bodies_are_declared = top["bodies"].is_given();
    if (std::ranges::count(conventions.bodies, conventions.reference_body) == 0)
        conventions.reference_body = conventions.bodies[0];
    if (const JsonValue reference = top["reference_body"]; reference.is_given()) {
        if (conventions.bodies_are_declared) reference.choice(conventions.bodies);
        if (!std::filesystem::is_directory(path.parent_path() / "bodies" / reference.text()))
            reference.refuse("this body has no folder", "Name one under bodies/");
        conventions.reference_body = reference.text();
    }
    if (top["never_together"].is_given()) conventions.never_together.clear();
    for (const JsonValue& group : top["never_together"].items()) {
        if (conventions.never_together.emplace_back(group.texts()).size() < 2)
            group.refuse("a group needs two names", R"(Give a list of lists, such as [["dress", "pants"]])");
    }
    if (top["head_bone"].is_given()) {
        for (auto& [slot, bone] : conventions.accessory_bones)
            bone = bone == conventions.head_bone ? top["head_bone"].text() : bone;
        conventions.head_bone = top["head_bone"].text();
    }
    for (const auto& [slot, bone] : top["accessory_slots"].members()) conventions.accessory_bones[slot] = bone.text();
    if (top["skin_tones"].is_given()) conventions.skin_tones = top["skin_tones"].whole_number(0, 1000);
    if (top["require_albedo"].is_given()) conventions.require_albedo = top["require_albedo"].flag();
    return conventions;
}

}  // namespace fitgate::catalogue
