#include "qa/generate/script/detail/sandbox.h"

#include <cstring>
#include <utility>

#include <fmt/format.h>

#include "qa/generate/cloth/sheet.h"
#include "qa/io/text.h"
#include "qa/model/error.h"

static_assert(LUA_VERSION_NUM == 504);

namespace fitgate::gen {
namespace {

constexpr int steps_per_turn = 1000;
/// With this name, Lua's messages start with ":LINE: ".
constexpr const char* nameless_chunk = "=";
constexpr const char* lua_remedy = "Correct the script; docs/garments.md describes what it may hold";

std::string shortened(std::string_view message) {
    constexpr std::size_t longest = 300;
    return printable(message.substr(0, longest));
}

}  // namespace

Sandbox::Sandbox(std::string file) : file_(std::move(file)) {
    lua_ = lua_newstate(allocate, this);
    *static_cast<Sandbox**>(lua_getextraspace(lua())) = this;
    lua_gc(lua(), LUA_GCSTOP);
    lua_sethook(lua(), count_steps, LUA_MASKCOUNT, steps_per_turn);
}

void* Sandbox::allocate(void* sandbox, void* block, std::size_t old_size, std::size_t size) noexcept {
    if (size == 0) return nullptr;
    Sandbox& self = *static_cast<Sandbox*>(sandbox);
    self.bytes_ += size > largest_script_block_bytes ? most_script_bytes + 1 : size;
    // The script ends at its next step. One step cannot ask for much, since it has only small things to join.
    if (self.bytes_ > most_script_bytes) lua_sethook(self.lua(), count_steps, LUA_MASKCOUNT, 1);
    void* fresh = self.memory_.allocate(size);
    return block == nullptr ? fresh : std::memcpy(fresh, block, std::min(old_size, size));
}

void Sandbox::count_steps(lua_State* lua, lua_Debug* /*event*/) {
    guarded<take_turn>(lua);
}

int Sandbox::take_turn(Sandbox& sandbox) {
    sandbox.spend(steps_per_turn, 0);
    return 0;
}

void Sandbox::spend(std::size_t steps, std::size_t bytes) {
    if ((bytes_ += bytes) > most_script_bytes) {
        refuse(fmt::format("the script asks for more than {} MB, or for {} kB in one piece",
                           most_script_bytes / 1'000'000, largest_script_block_bytes / 1000),
               "Look for a list or a text that keeps growing, or a function that keeps calling itself");
    }
    if ((steps_ += steps) > most_script_steps)
        refuse(fmt::format("the script takes more than {} steps", most_script_steps), "Look for an endless loop");
}

int Sandbox::attempt(int (*function)(Sandbox&)) {
    try {
        try {
            return function(*this);
        } catch (const Unmakeable& error) {
            throw InputError(place() + ": " + error.what());
        }
    } catch (...) {
        mistake_ = std::current_exception();
    }
    lua_pushnil(lua());
    return -1;
}

/// Runs where the error was raised, while the line is still known.
int Sandbox::describe_error(Sandbox& sandbox) {
    if (sandbox.mistake_) return 1;
    const bool is_text = lua_type(sandbox.lua(), 1) == LUA_TSTRING;
    std::string_view message = is_text ? lua_tostring(sandbox.lua(), 1) : "the script raised an error";
    if (const std::size_t end = message.find(": "); message.starts_with(':') && end != std::string_view::npos)
        message.remove_prefix(end + 2);
    sandbox.mistake_ = std::make_exception_ptr(
        InputError(fmt::format("{}: {}.\n{}.", sandbox.place(), shortened(message), lua_remedy)));
    return 1;
}

std::string Sandbox::compile(std::string_view source) {
    if (luaL_loadbufferx(lua(), source.data(), source.size(), nameless_chunk, "t") != LUA_OK) {
        const std::string message = shortened(lua_tostring(lua(), -1));
        throw InputError(fmt::format("{}{}{}.\n{}.", file_, message.starts_with(':') ? "" : ": ", message, lua_remedy));
    }
    const lua_Writer append = [](lua_State*, const void* bytes, std::size_t size, void* text) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), size);
        return 0;
    };
    std::string bytecode;
    lua_dump(lua(), append, &bytecode, 0);
    return bytecode;
}

void Sandbox::load(std::string_view bytecode) {
    if (luaL_loadbufferx(lua(), bytecode.data(), bytecode.size(), nameless_chunk, "b") != LUA_OK)
        throw std::logic_error(file_ + ": its bytecode does not load");
}

void Sandbox::call(int arguments, int results) {
    const int handler = lua_gettop(lua()) - arguments;
    lua_pushcfunction(lua(), guarded<describe_error>);
    lua_insert(lua(), handler);
    const int status = lua_pcall(lua(), arguments, results, handler);
    if (mistake_) std::rethrow_exception(mistake_);
    if (status != LUA_OK) refuse("functions call one another too deeply", lua_remedy);
    lua_remove(lua(), handler);
}

std::string Sandbox::place() const {
    lua_Debug frame{};
    for (int level = 0; lua_getstack(lua(), level, &frame) != 0; ++level) {
        if (lua_getinfo(lua(), "l", &frame) != 0 && frame.currentline > 0)
            return fmt::format("{}:{}", file_, frame.currentline);
    }
    return file_;
}

void Sandbox::refuse(std::string_view problem, std::string_view remedy) const {
    throw InputError(fmt::format("{}: {}.\n{}.", place(), problem, remedy));
}

}  // namespace fitgate::gen
