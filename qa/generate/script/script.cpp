#include "qa/generate/script/detail/script.h"

#include "qa/generate/script/detail/environment.h"
#include "qa/model/names.h"

namespace fitgate::gen {
namespace {

int refuse_missing_key(Sandbox& sandbox) {
    const Call call{static_cast<Script&>(sandbox), "a table", 2};
    const std::vector<std::string> keys = call[1].sorted_keys();
    if (keys.empty())
        sandbox.refuse("the garment has no knobs", "Declare them, as in knobs = { flag(\"open\", false) }");
    call[2].choice(keys, "key");
    return 0;
}

}  // namespace

Script::Script(std::string file, std::string_view bytecode) : Sandbox(std::move(file)) {
    push_thing_operators(*this);
    thing_operators_ = luaL_ref(lua(), LUA_REGISTRYINDEX);
    load(bytecode);
    push_environment(*this);
    lua_setupvalue(lua(), -2, 1);
    call(0, 0);
    if (!has_garment())
        refuse("the script declares no garment", "Call garment { slot = ..., make = function(knobs) ... end }");
}

Pattern Script::draft(std::span<const KnobValue> knob_values) {
    Dressing bare(model_body());
    const Worn unneeded;
    Fitter fitter(model_body(), bare, declared, unneeded);
    Sewing sewing{fitter};
    trial_ = &sewing;
    lua_rawgeti(lua(), LUA_REGISTRYINDEX, make_function);
    push_strict_table();
    for (std::size_t i = 0; i < knob_values.size(); ++i) {
        const KnobValue& value = knob_values[i];
        if (const bool* flag = std::get_if<bool>(&value)) lua_pushboolean(lua(), *flag);
        if (const double* number = std::get_if<double>(&value)) lua_pushnumber(lua(), *number);
        if (const std::string* word = std::get_if<std::string>(&value)) lua_pushstring(lua(), word->c_str());
        lua_setfield(lua(), -2, declared.knobs[i].name.c_str());
    }
    call(1, 0);
    trial_ = nullptr;
    if (fitter.solids().faces.empty())
        refuse("the garment comes out empty", "Give the cloth that it cuts to sew or hang");
    return std::move(pattern_);
}

const Sewing& Script::trial() const {
    if (trial_ == nullptr) refuse("there is no body here", "Cut cloth and place solids inside the garment's make");
    if (is_evaluating_) refuse("this function is to work out a number, and nothing else", "Move this line out of it");
    return *trial_;
}

void Script::record(PatternStep step) {
    // Every step is played again for each body, so it costs more than it does here.
    constexpr std::size_t steps_per_record = 1000;
    trial();
    spend(steps_per_record, 0);
    step(*trial_);
    pattern_.push_back(std::move(step));
}

int Script::give(Thing thing) {
    spend(0, sizeof thing);
    *static_cast<Thing**>(lua_newuserdatauv(lua(), sizeof(void*), 0)) = &things_.emplace_back(std::move(thing));
    lua_rawgeti(lua(), LUA_REGISTRYINDEX, thing_operators_);
    lua_setmetatable(lua(), -2);
    return 1;
}

void Script::push_strict_table() {
    lua_createtable(lua(), 0, 4);
    lua_createtable(lua(), 0, 1);
    lua_pushcfunction(lua(), guarded<refuse_missing_key>);
    lua_setfield(lua(), -2, "__index");
    lua_setmetatable(lua(), -2);
}

float Script::evaluate(int function, const Chart& at) {
    if (chart_table_ == LUA_NOREF) {
        push_strict_table();
        chart_table_ = luaL_ref(lua(), LUA_REGISTRYINDEX);
    }
    lua_rawgeti(lua(), LUA_REGISTRYINDEX, function);
    lua_rawgeti(lua(), LUA_REGISTRYINDEX, chart_table_);
    for (const auto& [key, value] : {std::pair("level", at.level), std::pair("reach", at.reach),
                                     std::pair("turn_deg", at.turn_deg), std::pair("across", at.across)}) {
        lua_pushnumber(lua(), value);
        lua_setfield(lua(), -2, key);
    }
    return finish_evaluation();
}

float Script::evaluate(int function, double argument) {
    lua_rawgeti(lua(), LUA_REGISTRYINDEX, function);
    lua_pushnumber(lua(), argument);
    return finish_evaluation();
}

float Script::finish_evaluation() {
    is_evaluating_ = true;
    call(1, 1);
    is_evaluating_ = false;
    const double result = ScriptValue(*this, lua_gettop(lua()), "this line's function, as its result,").number();
    lua_pop(lua(), 1);
    return static_cast<float>(result);
}

}  // namespace fitgate::gen
