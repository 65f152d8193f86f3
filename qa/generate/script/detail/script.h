#pragma once

#include <deque>

#include "qa/generate/script/detail/sandbox.h"
#include "qa/generate/wardrobe/pattern.h"

namespace fitgate::gen {

/// Cloth on the dress form, between its cut and its sewing.
struct Piece {
    Sheet sheet;
    std::size_t cut_number = 0;
    bool is_free_from_knees = false;
    bool is_finished = false;
};

struct AnchorNumber {
    std::size_t number = 0;
};

/// A place by an anchor, in its axes and its unit.
struct Offset {
    AnchorNumber anchor;
    Vec3 from_anchor = Vec3::Zero();
};

struct KnotOffset {
    Offset centre;
    float radius = 0;
};

/// What a script holds by a handle, and cannot make up out of numbers.
using Thing = std::variant<Station, ArmStation, Region, Piece, AnchorNumber, KnotOffset, Offset, Knob>;

template <class Type, std::size_t Index = 0>
constexpr std::size_t thing_index() {
    if constexpr (std::is_same_v<Type, std::variant_alternative_t<Index, Thing>>) {
        return Index;
    } else {
        return thing_index<Type, Index + 1>();
    }
}

class Script;

/// Something on Lua's stack, or the lack of it. Asking for the wrong type refuses the script, and says what to give.
class ScriptValue {
public:
    /// `owner` is what it was given to or came from: a word, or a key. `argument` counts from 1, if it is one.
    ScriptValue(Script& script, int index, const char* owner, int argument = 0)
        : script_(&script), index_(index), owner_(owner), argument_(argument) {}

    int type() const;
    bool is_given() const { return type() > LUA_TNIL; }
    /// Null unless it is a thing of that type.
    template <class Type>
    Type* find() const {
        return std::get_if<Type>(thing());
    }
    template <class Type>
    Type& as() const {
        if (find<Type>() == nullptr) refuse(how_to_make(thing_index<Type>()));
        return *find<Type>();
    }

    /// No number of the vocabulary has any business beyond this.
    static constexpr double largest = 1000;
    double number(double lowest = -largest, double highest = largest) const;
    double number_or(double fallback) const { return is_given() ? number() : fallback; }
    int whole_number(int lowest, int highest) const;
    Zone zone() const { return static_cast<Zone>(choice(zone_names(), "zone")); }
    /// A number, or a station's level or reach.
    double level() const;
    bool flag() const;
    std::string text() const;
    /// The position of its text in `known`. `kind` says what those are: "rung".
    std::size_t choice(std::span<const std::string> known, const char* kind) const;

    std::vector<ScriptValue> list(std::size_t fewest, std::size_t most) const;
    ScriptValue operator[](const char* key) const;
    /// Of a table, whose numbered entries are not looked at.
    std::vector<std::string> sorted_keys() const;
    void require_keys(const std::vector<std::string>& known) const;

    /// Keeps a function for as long as the script runs, and returns its number in Lua's registry.
    int kept_function() const;

    /// `wanted` follows "Give".
    [[noreturn]] void refuse(std::string_view wanted) const;

private:
    Thing* thing() const;
    static const char* how_to_make(std::size_t index);

    Script* script_;
    int index_;
    const char* owner_;
    int argument_;
};

/// One call of a word of the vocabulary.
struct Call {
    Script& script;
    const char* word;
    int count;

    /// From 1.
    ScriptValue operator[](int argument) const { return {script, argument <= count ? argument : 0, word, argument}; }
};

struct Word {
    const char* name;
    int most_arguments;
    /// Returns how many results it has pushed.
    int (*act)(const Call& call);
};

/// Each of these is one part of the vocabulary.
std::span<const Word> declaring_words();
std::span<const Word> region_words();
std::span<const Word> cloth_words();
std::span<const Word> solid_words();

/// One run of a garment's script. Each starts from nothing, so that none can affect another.
class Script : public Sandbox {
public:
    /// Runs the top level, which declares the garment.
    Script(std::string file, std::string_view bytecode);

    /// Calls the garment's `make`, with a value for each of its knobs.
    Pattern draft(std::span<const KnobValue> knob_values);

    /// The pattern so far, as made up on the model. Refuses the script unless `make` is running, outside `evaluate`.
    const Sewing& trial() const;
    /// Tries the step on the model, so that what cannot be made is refused at its line, and adds it to the pattern.
    void record(PatternStep step);

    /// Pushes a handle to it, and returns 1 as a word does.
    int give(Thing thing);

    /// Calls a kept function on a place of the body, or on a number.
    float evaluate(int function, const Chart& at);
    float evaluate(int function, double argument);

    bool has_garment() const { return make_function != LUA_NOREF; }

    bool has_version = false;
    Garment declared{};  ///< Without a name or a `make`.
    int make_function = LUA_NOREF;

private:
    /// Pushes a table that names the nearest key when one is misspelt.
    void push_strict_table();
    float finish_evaluation();

    std::deque<Thing> things_;
    int thing_operators_ = LUA_NOREF;
    int chart_table_ = LUA_NOREF;
    Sewing* trial_ = nullptr;
    Pattern pattern_;
    bool is_evaluating_ = false;
};

}  // namespace fitgate::gen
