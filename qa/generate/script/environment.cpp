#include "qa/generate/script/detail/environment.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/generate/script/garment_script.h"
#include "qa/io/text.h"
#include "qa/model/names.h"

namespace fitgate::gen {
namespace {

/// All that is offered of Lua's own. The rest reaches outside, catches errors, has an order or an address that changes
/// from run to run, or loops in C, where no step is counted.
const std::vector<std::string> borrowed_names{"assert", "error", "ipairs", "math", "type"};

using Meaning = std::variant<const Word*, Station, ArmStation>;

const std::map<std::string_view, Meaning>& meanings() {
    static const auto all = [] {
        std::map<std::string_view, Meaning> by_name;
        for (const auto part : {declaring_words, region_words, cloth_words, solid_words}) {
            for (const Word& word : part()) by_name.emplace(word.name, &word);
        }
        for (std::size_t i = 0; i < station_names.size(); ++i)
            by_name.emplace(station_names[i], Station{static_cast<float>(i)});
        for (std::size_t i = 0; i < arm_station_names.size(); ++i)
            by_name.emplace(arm_station_names[i], ArmStation{static_cast<float>(i)});
        return by_name;
    }();
    return all;
}

int call_word(Sandbox& sandbox) {
    constexpr std::size_t steps_per_word = 10;
    lua_State* lua = sandbox.lua();
    const Word& word = *static_cast<const Word*>(lua_touserdata(lua, lua_upvalueindex(1)));
    const Call call{static_cast<Script&>(sandbox), word.name, lua_gettop(lua)};
    if (call.count > word.most_arguments) {
        sandbox.refuse(fmt::format("{} takes at most {} arguments, not {}", word.name, word.most_arguments, call.count),
                       "Join regions with &, and put lists in braces");
    }
    sandbox.spend(steps_per_word, 0);
    return word.act(call);
}

[[noreturn]] void refuse_withheld(Sandbox& sandbox, std::string_view name) {
    sandbox.refuse(fmt::format("{} is not offered, since a script has no files, clock, randomness or system", name),
                   fmt::format("Of Lua's own, use {}", join(borrowed_names)));
}

int refuse_randomness(Sandbox& sandbox) {
    refuse_withheld(sandbox, "math.random");
}

/// Pushes the value that Lua's standard libraries have under this name, or nil. The script never sees their table.
void push_standard(Script& script, const std::string& name) {
    lua_State* lua = script.lua();
    if (name == LUA_MATHLIBNAME) {
        luaL_requiref(lua, LUA_MATHLIBNAME, luaopen_math, 0);
        for (const char* key : {"random", "randomseed"}) {
            lua_pushcfunction(lua, Sandbox::guarded<refuse_randomness>);
            lua_setfield(lua, -2, key);
        }
        return;
    }
    luaL_requiref(lua, LUA_GNAME, luaopen_base, 0);
    lua_getfield(lua, -1, name.c_str());
}

[[noreturn]] void refuse_unknown(Script& script, const std::string& name) {
    constexpr std::array libraries{"coroutine", "debug", "io", "os", "package", "require", "string", "table", "utf8"};
    push_standard(script, name);
    if (!lua_isnil(script.lua(), -1) || std::ranges::count(libraries, name) > 0) refuse_withheld(script, name);
    const std::string shown = printable(name.substr(0, 60));
    script.refuse(fmt::format("unknown word \"{}\" (nearest: \"{}\")", shown, nearest_name(shown, vocabulary_names())),
                  "Use a station or a word of docs/garments.md, or declare it with local. Forms, zones and rungs go "
                  "in quotes");
}

int look_up(Sandbox& sandbox) {
    auto& script = static_cast<Script&>(sandbox);
    lua_State* lua = script.lua();
    const std::string name = ScriptValue(script, 2, "a global").text();
    if (!script.has_version && name != "vocabulary") {
        script.refuse("the script does not say which vocabulary it uses",
                      fmt::format("Start it with vocabulary({})", vocabulary_version));
    }
    if (const auto found = meanings().find(name); found == meanings().end()) {
        if (std::ranges::count(borrowed_names, name) == 0) refuse_unknown(script, name);
        push_standard(script, name);
    } else if (const Word* const* word = std::get_if<const Word*>(&found->second)) {
        lua_pushlightuserdata(lua, const_cast<Word*>(*word));
        lua_pushcclosure(lua, Sandbox::guarded<call_word>, 1);
    } else if (const Station* station = std::get_if<Station>(&found->second)) {
        script.give(*station);
    } else {
        script.give(std::get<ArmStation>(found->second));
    }
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, 1);
    return 1;
}

Call operands(Sandbox& sandbox, const char* sign) {
    return {static_cast<Script&>(sandbox), sign, 2};
}

int shift_station(const Call& call, float direction) {
    const ArmStation* on_arm = call[1].find<ArmStation>();
    if (on_arm == nullptr && call[1].find<Station>() == nullptr)
        call[1].refuse("a station first, as in waist + 0.5. In a formula, write waist.level or elbow.reach");
    const float stations = direction * static_cast<float>(call[2].number());
    return call.script.give(on_arm != nullptr ? Thing(*on_arm + stations) : Thing(call[1].as<Station>() + stations));
}

int add_to_station(Sandbox& sandbox) {
    return shift_station(operands(sandbox, "+"), 1);
}

int take_from_station(Sandbox& sandbox) {
    return shift_station(operands(sandbox, "-"), -1);
}

int join_regions(Sandbox& sandbox) {
    constexpr std::size_t most_bounds = 64;
    const Call call = operands(sandbox, "&");
    Region joined = call[1].as<Region>() & call[2].as<Region>();
    if (joined.fields.size() > most_bounds)
        sandbox.refuse(fmt::format("the region has more than {} bounds", most_bounds), "Cut it in several steps");
    sandbox.spend(0, joined.fields.size() * sizeof(ChartFunction));
    return call.script.give(std::move(joined));
}

template <class Comparison>
int compare_levels(Sandbox& sandbox) {
    const Call call = operands(sandbox, "a comparison");
    lua_pushboolean(sandbox.lua(), Comparison()(call[1].level(), call[2].level()));
    return 1;
}

int is_same_station(Sandbox& sandbox) {
    const Call call = operands(sandbox, "==");
    const auto both_are = [&]<class Type>(Type) { return call[1].find<Type>() && call[2].find<Type>(); };
    lua_pushboolean(sandbox.lua(),
                    (both_are(Station{}) || both_are(ArmStation{})) && call[1].level() == call[2].level());
    return 1;
}

int read_station(Sandbox& sandbox) {
    const Call call = operands(sandbox, "a field");
    const bool is_on_arm = call[1].find<ArmStation>() != nullptr;
    if (!is_on_arm && call[1].find<Station>() == nullptr)
        sandbox.refuse("only a station has a field, and nothing has methods",
                       "Write dye(cloth, ...), not cloth:dye(...)");
    call[2].choice(std::array<std::string, 1>{is_on_arm ? "reach" : "level"}, "field");
    lua_pushnumber(sandbox.lua(), call[1].level());
    return 1;
}

}  // namespace

std::vector<std::string> vocabulary_names() {
    std::vector<std::string> names = borrowed_names;
    for (const auto& [name, meaning] : meanings()) names.emplace_back(name);
    return names;
}

void push_environment(Script& script) {
    constexpr int usual_globals = 32;
    lua_State* lua = script.lua();
    lua_createtable(lua, 0, usual_globals);
    lua_createtable(lua, 0, 1);
    lua_pushcfunction(lua, Sandbox::guarded<look_up>);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
}

void push_thing_operators(Script& script) {
    static constexpr std::array<luaL_Reg, 8> operators{{
        {"__add", Sandbox::guarded<add_to_station>},
        {"__sub", Sandbox::guarded<take_from_station>},
        {"__band", Sandbox::guarded<join_regions>},
        {"__lt", Sandbox::guarded<compare_levels<std::less<>>>},
        {"__le", Sandbox::guarded<compare_levels<std::less_equal<>>>},
        {"__eq", Sandbox::guarded<is_same_station>},
        {"__index", Sandbox::guarded<read_station>},
        {nullptr, nullptr},
    }};
    lua_State* lua = script.lua();
    lua_createtable(lua, 0, operators.size());
    luaL_setfuncs(lua, operators.data(), 0);
    lua_pushliteral(lua, "station, region or shape");
    lua_setfield(lua, -2, "__name");
}

}  // namespace fitgate::gen
