#pragma once

#include <exception>
#include <memory_resource>
#include <string>

#include <lua.hpp>

namespace fitgate::gen {

/// What one run of a script may use.
inline constexpr std::size_t most_script_steps = 2'000'000;
inline constexpr std::size_t most_script_bytes = 32'000'000;
/// Comparing two strings or looking up a key is one step, however large they are.
inline constexpr std::size_t largest_script_block_bytes = 256'000;

/// A Lua state that starts empty, and counts its steps and its memory. Every mistake comes out as an `InputError`
/// that names the file and the line.
///
/// Lua raises errors with longjmp, which would skip destructors. So no allocation ever fails, C++ uses only the raw
/// accessors, and an exception is turned into Lua's error only once it has left all C++ frames.
class Sandbox {
public:
    explicit Sandbox(std::string file);
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;

    static Sandbox& of(lua_State* lua) { return **static_cast<Sandbox**>(lua_getextraspace(lua)); }
    lua_State* lua() const { return lua_; }

    /// Takes text only, since Lua does not verify bytecode.
    std::string compile(std::string_view source);
    /// Pushes the function that `compile` made.
    void load(std::string_view bytecode);
    /// As `lua_call`.
    void call(int arguments, int results);

    /// Counts work that C++ does for the script.
    void spend(std::size_t steps, std::size_t bytes);

    /// The file, and the line that is running if one is.
    std::string place() const;
    [[noreturn]] void refuse(std::string_view problem, std::string_view remedy) const;

    /// A C++ function that may throw, in the form in which Lua calls one.
    template <int (*Function)(Sandbox&)>
    static int guarded(lua_State* lua) {
        const int results = of(lua).attempt(Function);
        return results < 0 ? lua_error(lua) : results;
    }

private:
    /// Negative if it threw.
    int attempt(int (*function)(Sandbox&));
    static void* allocate(void* sandbox, void* block, std::size_t old_size, std::size_t size) noexcept;
    static void count_steps(lua_State* lua, lua_Debug* event);
    static int take_turn(Sandbox& sandbox);
    static int describe_error(Sandbox& sandbox);

    static constexpr std::size_t usual_bytes = 16'000;

    std::string file_;
    std::size_t steps_ = 0;
    std::size_t bytes_ = 0;  ///< All that were ever asked for, since none is given back.
    std::exception_ptr mistake_;
    /// Nothing in the state has a finaliser, so it is not closed: it goes with this.
    std::pmr::monotonic_buffer_resource memory_{usual_bytes};
    lua_State* lua_ = nullptr;
};

}  // namespace fitgate::gen
