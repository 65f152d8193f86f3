#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "qa/generate/script/detail/script.h"
#include "qa/model/names.h"

namespace fitgate::gen {
namespace {

struct ThingName {
    const char* noun;
    const char* how_to_make;
};

/// In the order of `Thing`.
constexpr std::array<ThingName, std::variant_size_v<Thing>> thing_names{{
    {"a station", "a station of the legs, trunk or head, such as waist or knee + 0.5. Nothing is measured in metres"},
    {"a station of the arm", "a station of the arm, such as elbow or wrist - 0.25. Nothing is measured in metres"},
    {"a region", "a region, such as above(hip) & in_front()"},
    {"cloth", "cloth, from cut"},
    {"an anchor", "an anchor, from on or centre"},
    {"a knot", "knots, from knot"},
    {"a point", "points, from point"},
    {"a knob", "knobs, from flag, number or choice"},
}};

}  // namespace

int ScriptValue::type() const {
    return index_ == 0 ? LUA_TNONE : lua_type(script_->lua(), index_);
}

Thing* ScriptValue::thing() const {
    return type() == LUA_TUSERDATA ? *static_cast<Thing**>(lua_touserdata(script_->lua(), index_)) : nullptr;
}

const char* ScriptValue::how_to_make(std::size_t index) {
    return thing_names.at(index).how_to_make;
}

void ScriptValue::refuse(std::string_view wanted) const {
    std::string given = "nothing";
    if (thing() != nullptr) {
        given = thing_names.at(thing()->index()).noun;
    } else if (type() == LUA_TNUMBER) {
        const double value = lua_tonumber(script_->lua(), index_);
        given = std::isnan(value) ? "NaN" : fmt::format("{:g}", value);
    } else if (is_given()) {
        given = fmt::format("a {}", lua_typename(script_->lua(), type()));
    }
    script_->refuse(fmt::format("{} cannot use {}{}", owner_, given,
                                argument_ > 0 ? fmt::format(" in argument {}", argument_) : ""),
                    fmt::format("Give {}", wanted));
}

double ScriptValue::number(double lowest, double highest) const {
    const double value = type() == LUA_TNUMBER ? lua_tonumber(script_->lua(), index_) : std::nan("");
    if (!(value >= lowest && value <= highest)) refuse(fmt::format("a number from {} to {}", lowest, highest));
    return value;
}

int ScriptValue::whole_number(int lowest, int highest) const {
    const double value = number(lowest, highest);
    if (value != std::floor(value)) refuse("a whole number");
    return static_cast<int>(value);
}

double ScriptValue::level() const {
    if (const Station* station = find<Station>()) return station->level;
    if (const ArmStation* station = find<ArmStation>()) return station->reach;
    return number();
}

bool ScriptValue::flag() const {
    if (type() != LUA_TBOOLEAN) refuse("true or false");
    return lua_toboolean(script_->lua(), index_) != 0;
}

std::string ScriptValue::text() const {
    if (type() != LUA_TSTRING) refuse("a word in quotes");
    return lua_tostring(script_->lua(), index_);
}

std::size_t ScriptValue::choice(std::span<const std::string> known, const char* kind) const {
    if (type() != LUA_TSTRING) refuse(fmt::format("a {}, in quotes: {}", kind, join(known)));
    const auto found = std::ranges::find(known, text());
    if (found == known.end()) require_one_of(text(), known, kind, script_->place());
    return found - known.begin();
}

std::vector<ScriptValue> ScriptValue::list(std::size_t fewest, std::size_t most) const {
    lua_State* lua = script_->lua();
    const std::size_t size = type() == LUA_TTABLE ? lua_rawlen(lua, index_) : most + 1;
    if (size < fewest || size > most || lua_checkstack(lua, static_cast<int>(size) + LUA_MINSTACK) == 0)
        refuse(fmt::format("a list in braces, of {} to {} entries", fewest, most));
    script_->spend(size, 0);
    std::vector<ScriptValue> entries;
    entries.reserve(size);
    for (std::size_t i = 1; i <= size; ++i) {
        lua_rawgeti(lua, index_, static_cast<lua_Integer>(i));
        entries.emplace_back(*script_, lua_gettop(lua), owner_, argument_);
    }
    return entries;
}

ScriptValue ScriptValue::operator[](const char* key) const {
    lua_State* lua = script_->lua();
    if (type() != LUA_TTABLE || lua_checkstack(lua, LUA_MINSTACK) == 0) refuse("a table in braces");
    lua_pushstring(lua, key);
    lua_rawget(lua, index_);
    return {*script_, lua_gettop(lua), key};
}

std::vector<std::string> ScriptValue::sorted_keys() const {
    lua_State* lua = script_->lua();
    if (type() != LUA_TTABLE) refuse("a table in braces");
    std::vector<std::string> keys;
    for (lua_pushnil(lua); lua_next(lua, index_) != 0; lua_pop(lua, 1)) {
        script_->spend(1, 0);
        if (lua_type(lua, -2) == LUA_TSTRING) keys.emplace_back(lua_tostring(lua, -2));
    }
    // Lua's own order changes from run to run.
    std::ranges::sort(keys);
    return keys;
}

void ScriptValue::require_keys(const std::vector<std::string>& known) const {
    for (const std::string& key : sorted_keys()) {
        if (std::ranges::count(known, key) == 0) require_one_of(key, known, "key", script_->place());
    }
}

int ScriptValue::kept_function() const {
    if (type() != LUA_TFUNCTION) refuse("a function");
    lua_pushvalue(script_->lua(), index_);
    return luaL_ref(script_->lua(), LUA_REGISTRYINDEX);
}

}  // namespace fitgate::gen
