#include "qa/generate/script/garment_script.h"

#include <algorithm>
#include <cctype>
#include <mutex>

#include <fmt/format.h>

#include "qa/generate/generator.h"
#include "qa/generate/script/detail/script.h"
#include "qa/io/hash.h"
#include "qa/io/text.h"
#include "qa/model/error.h"

namespace fitgate::gen {
namespace {

/// A script sees nothing but its knobs, so it runs once for each setting of them.
class Drafts {
public:
    Drafts(std::string place, std::string bytecode, std::vector<Knob> knobs)
        : place_(std::move(place)), bytecode_(std::move(bytecode)), knobs_(std::move(knobs)) {}

    std::shared_ptr<const Pattern> pattern_for(const Fitter& fitter) {
        constexpr std::size_t most_kept = 64;
        std::vector<KnobValue> values;
        values.reserve(knobs_.size());
        for (const Knob& knob : knobs_) values.push_back(fitter.value_of(knob.name));
        const std::scoped_lock lock(mutex_);
        if (const auto found = patterns_.find(values); found != patterns_.end()) return found->second;
        if (patterns_.size() == most_kept) patterns_.clear();
        auto pattern = std::make_shared<const Pattern>(Script(place_, bytecode_).draft(values));
        return patterns_[values] = std::move(pattern);
    }

private:
    std::string place_;
    std::string bytecode_;
    std::vector<Knob> knobs_;
    std::mutex mutex_;
    std::map<std::vector<KnobValue>, std::shared_ptr<const Pattern>> patterns_;
};

}  // namespace

bool is_plain_name(std::string_view name) {
    constexpr std::size_t longest = 60;
    const auto is_plain = [](unsigned char c) { return c >= 0x80 || std::isalnum(c) != 0 || c == '-' || c == '_'; };
    return !name.empty() && name.size() <= longest && std::ranges::all_of(name, is_plain) && printable(name) == name;
}

Garment read_garment_script(const Path& file) {
    constexpr std::uintmax_t largest_bytes = 100'000;
    const std::string place = printable(file.generic_string());
    const std::string name = file.stem().string();
    if (!is_plain_name(name) || name == face_part_name || name == ears_part_name) {
        throw InputError(
            fmt::format("{}: a garment cannot have this name.\nUse up to 60 letters, digits, - and _, other than "
                        "\"{}\" and \"{}\".",
                        place, face_part_name, ears_part_name));
    }
    std::error_code unreadable;
    if (std::filesystem::file_size(file, unreadable) > largest_bytes && !unreadable) {
        throw InputError(fmt::format("{}: the script is longer than {} kB.\nGive a modelled garment to try_on instead.",
                                     place, largest_bytes / 1000));
    }
    const std::string source = read_text(file);
    const std::string bytecode = Sandbox(place).compile(source);
    Garment garment = Script(place, bytecode).declared;
    garment.name = name;
    garment.key = content_hash(source);
    garment.make = [drafts = std::make_shared<Drafts>(place, bytecode, garment.knobs)](Fitter& fitter) {
        const std::shared_ptr<const Pattern> pattern = drafts->pattern_for(fitter);
        Sewing sewing{fitter};
        for (const PatternStep& step : *pattern) step(sewing);
    };
    return garment;
}

}  // namespace fitgate::gen
