#include "qa/suite/subjects/file_subjects.h"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/io/hash.h"
#include "qa/io/json.h"
#include "qa/io/text.h"
#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/motion/sampling.h"
#include "qa/outfit/assemble.h"
#include "qa/outfit/hide_masks.h"
#include "qa/suite/subjects/asset_cache.h"
#include "qa/suite/subjects/character_subject.h"
#include "qa/suite/subjects/published_files.h"
#include "qa/suite/subjects/replaced_parts.h"
#include "qa/suite/subjects/wear_slots.h"

namespace fitgate {
namespace {

/// What the outfits of one entry share.
struct EntryInputs {
    Selection selection;
    AssetCache cache;
    std::map<Path, Path> earlier_versions;
    std::map<std::string, std::string> labels;  ///< By file.
    std::string entry_text;
};

bool matches_anything(const std::string& glob, std::span<const Asset> assets) {
    for (const Asset& asset : assets) {
        for (const Part& part : asset.character.parts) {
            const auto matches = [&](const Material& material) { return glob_matches(glob, material.name); };
            if (glob_matches(glob, part.name) || glob_matches(glob, part.mesh_name) ||
                std::any_of(part.mesh.materials.begin(), part.mesh.materials.end(), matches))
                return true;
        }
    }
    return false;
}

void set_morph(Character& character, const std::string& name, float weight) {
    std::vector<std::string> names;
    for (const Part& part : character.parts) {
        for (const MorphTarget& morph : part.mesh.morphs) names.push_back(morph.name);
    }
    const auto is_target = [&](const std::string& wanted) { return std::ranges::count(names, wanted) > 0; };
    const auto expression = is_target(name) ? character.expressions.end()
                                            : std::ranges::find(character.expressions, name, &Expression::name);
    // An FBX shape may be given with its deformer's name before it.
    const std::string wanted = is_target(name) ? name : name.substr(name.rfind('.') + 1);
    for (Part& part : character.parts) {
        for (MorphTarget& morph : part.mesh.morphs) {
            if (expression == character.expressions.end()) {
                if (morph.name == wanted) morph.rest_weight = weight;
            } else if (const auto bound = expression->weights.find(morph.channel); bound != expression->weights.end()) {
                morph.rest_weight += weight * bound->second;
            }
        }
    }
    if (is_target(wanted) || expression != character.expressions.end()) return;
    throw InputError(
        fmt::format("{}: there is no morph target \"{}\" (nearest: \"{}\").\nCorrect the suite's \"morphs\".",
                    character.parts[0].file, name, nearest_name(name, names)));
}

class FileOutfit final : public CharacterSubject {
public:
    FileOutfit(std::shared_ptr<const PlayPlan> plan, Member member, std::shared_ptr<EntryInputs> inputs,
               std::vector<Path> files, std::vector<Replacement> replacements, MorphWeights morphs)
        : CharacterSubject(std::move(plan), {std::move(member)}),
          inputs_(std::move(inputs)),
          files_(std::move(files)),
          replacements_(std::move(replacements)),
          morphs_(std::move(morphs)) {}

    std::string inputs_key() const override {
        std::string key = settings_key() + inputs_->entry_text;
        for (const Path& file : files_) {
            key += inputs_->cache.stored_key(file) + file_hash(mask_sidecar_of(file));
            if (const Path& earlier = inputs_->earlier_versions.at(file); !earlier.empty())
                key += inputs_->cache.stored_key(earlier);
        }
        return content_hash(key);
    }

    std::optional<Character> portrait() const override { return make(0).character; }

    std::shared_ptr<OutfitRecipe> recipe() const override {
        return recipe_from({files_.begin(), files_.end()}, [this](std::span<const Asset> assets) {
            return put_together({assets.begin(), assets.end()});
        });
    }

private:
    bool has_recipe() const override { return true; }

    Outfit make(std::size_t /*member*/) const override { return assemble(files_); }

    std::shared_ptr<const Character> published(std::size_t /*member*/) const override {
        std::vector<Path> files = files_;
        for (Path& file : files) {
            if (const Path& earlier = inputs_->earlier_versions.at(file); !earlier.empty()) file = earlier;
        }
        return files == files_ ? nullptr : std::make_shared<Character>(dress(assemble(files)).character());
    }

    Outfit assemble(std::span<const Path> files) const {
        std::vector<Asset> assets;
        assets.reserve(files.size());
        for (const Path& file : files) assets.push_back(inputs_->cache.read(file));
        Outfit outfit = put_together(std::move(assets));
        wear_masks(outfit);
        return outfit;
    }

    Outfit put_together(std::vector<Asset> assets) const {
        const std::vector<std::string> replaced = leave_out_replaced(assets, replacements_);
        // Not every outfit of an entry has the horns or the spare sword.
        Selection selection = inputs_->selection;
        for (std::vector<std::string>* globs : {&selection.body, &selection.exclude, &selection.allow_through})
            std::erase_if(*globs, [&](const std::string& glob) { return !matches_anything(glob, assets); });
        std::erase_if(selection.roles, [&](const GivenKind& given) { return !matches_anything(given.glob, assets); });
        Outfit outfit = assemble_outfit(assets, selection);
        // Two files of one name are told apart even where only one is worn.
        for (Part& part : outfit.character.parts) {
            if (const auto label = inputs_->labels.find(part.file);
                label != inputs_->labels.end() && !part.garment.empty())
                part.garment = label->second;
        }
        outfit.notes.insert(outfit.notes.end(), replaced.begin(), replaced.end());
        for (const auto& [name, weight] : morphs_) set_morph(outfit.character, name, weight);
        return outfit;
    }

    std::shared_ptr<EntryInputs> inputs_;
    std::vector<Path> files_;
    std::vector<Replacement> replacements_;
    MorphWeights morphs_;
};

std::vector<GivenKind> read_roles(const JsonValue& roles) {
    std::vector<GivenKind> given;
    for (const auto& [glob, name] : roles.members()) {
        const std::optional<Kind> kind = kind_named(name.text());
        if (!kind) name.refuse(fmt::format("there is no kind \"{:.80}\"", name.text()), "Choose from: " + kind_names());
        given.push_back({glob, kind.value_or(Kind::cloth)});
    }
    return given;
}

std::map<Path, std::string> labels_by_file(std::span<const WearSlot> slots) {
    std::vector<Path> files;
    for (const WearSlot& slot : slots) files.insert(files.end(), slot.choices.begin(), slot.choices.end());
    const std::vector<std::string> labels = labels_of_files(files);
    std::map<Path, std::string> by_file;
    for (std::size_t i = 0; i < files.size(); ++i) by_file[files[i]] = labels[i];
    return by_file;
}

CharacterSubject::Member describe_outfit(const std::string& family, const MorphWeights& morphs) {
    Variant variant{family};
    std::vector<std::string> settings;
    for (const auto& [name, weight] : morphs) {
        variant.axes.push_back({printable(name) + " weights", fmt::format("{}", weight)});
        variant.oddness += std::abs(weight);
        settings.push_back(fmt::format("{}={}", printable(name), weight));
    }
    if (settings.empty()) return {family, variant};
    variant.row = join(std::span(settings).first(settings.size() - 1));
    variant.column = settings.back();
    return {family + ":" + join(settings, ","), variant};
}

}  // namespace

void add_file_subjects(const SuiteEntry& entry) {
    entry.require_keys(
        with_play_keys({"body", "wear", "morphs", "skin", "exclude", "allow_through", "roles", "published"}));
    const std::shared_ptr<const PlayPlan> plan = read_play_plan(entry, Proportions::from_clip);
    const auto inputs = std::make_shared<EntryInputs>();
    inputs->selection = {entry.own["skin"].texts(), entry.own["exclude"].texts(), entry.own["allow_through"].texts(),
                         read_roles(entry.own["roles"])};

    inputs->entry_text = to_line(entry.own.json());
    const std::vector<WearSlot> slots = read_wear_slots(entry, inputs->cache);
    const std::map<Path, std::string> labels = labels_by_file(slots);
    PublishedFiles published(entry);
    for (const auto& [file, label] : labels) {
        inputs->earlier_versions[file] = published.earlier_version_of(file);
        inputs->labels[file.string()] = label;
    }
    published.require_some_used();

    std::vector<std::size_t> sizes;
    sizes.reserve(slots.size());
    for (const WearSlot& slot : slots) sizes.push_back(slot.choices.size());
    std::vector<std::pair<std::string, std::vector<double>>> morph_axes;
    for (const auto& [name, range] : entry.own["morphs"].members()) {
        constexpr double greatest_weight = 100;
        sizes.push_back(
            morph_axes.emplace_back(name, read_numbers(range, -greatest_weight, greatest_weight)).second.size());
    }

    std::set<std::string> taken;
    for (const Combination& row : entry.combinations(sizes)) {
        std::vector<Path> files;
        std::vector<Replacement> replacements;
        std::vector<std::string> names;
        for (std::size_t slot = 0; slot < slots.size(); ++slot) {
            const Path& file = slots[slot].choices[row[slot]];
            if (file.empty()) continue;
            const std::size_t number = std::ranges::find(files, file) - files.begin();
            if (!slots[slot].replaces.empty()) replacements.push_back({number, slots[slot].replaces});
            if (number < files.size()) continue;
            files.push_back(file);
            names.push_back(labels.at(file));
        }
        MorphWeights morphs;
        for (std::size_t axis = 0; axis < morph_axes.size(); ++axis)
            morphs[morph_axes[axis].first] = static_cast<float>(morph_axes[axis].second[row[slots.size() + axis]]);
        CharacterSubject::Member member = describe_outfit(entry.named(join(names, "+")), morphs);
        const bool is_undressed = slots.size() > 1 && files.size() == 1;
        if (is_undressed || !taken.insert(member.name).second) continue;
        entry.add(std::make_unique<FileOutfit>(plan, std::move(member), inputs, std::move(files),
                                               std::move(replacements), std::move(morphs)));
    }
}

}  // namespace fitgate
