#include "qa/armor/wearer.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/generate/config_file.h"
#include "qa/generate/generator.h"
#include "qa/model/canonical_rig.h"
#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/model/traits.h"

namespace fitgate::armor {
namespace {

bool names_a_json_file(const std::string& path) {
    return to_lower(path).ends_with(".json");
}

Kit gather_kits(std::span<const std::string> paths) {
    Kit kit = read_kit(builtin_kit_table());
    for (const std::string& path : paths) {
        for (Piece& piece : read_kit(path)) {
            std::erase_if(kit, [&](const Piece& known) { return known.name == piece.name; });
            kit.push_back(std::move(piece));
        }
    }
    return kit;
}

std::vector<std::string> distinct_words(const Kit& kit, std::string Piece::*word) {
    std::vector<std::string> words;
    for (const Piece& piece : kit) {
        if (!(piece.*word).empty() && std::ranges::find(words, piece.*word) == words.end())
            words.push_back(piece.*word);
    }
    return words;
}

void add_armor(const Loadout& loadout, ArmoredSubject& armored) {
    Character& character = armored.subject.outfit.character;
    std::vector<std::string>& notes = armored.subject.outfit.notes;
    if (std::erase_if(character.parts, is_armor) > 0) notes.emplace_back("The armour that it came in was taken off.");
    const std::vector<Slot> slots = measure_slots(character);
    for (const Slot& slot : slots) {
        if (slot.size_m.isZero() &&
            std::ranges::find(loadout.pieces, slot.id.type, &Piece::slot) != loadout.pieces.end())
            notes.push_back(fmt::format("The slot {} has no skin, and was left empty.", to_string(slot.id)));
    }
    armored.placements = place_pieces(loadout.pieces, slots);
    std::vector<Part> parts = draft_armor(character.skeleton, slots, armored.placements, loadout.knobs);
    armored.figures = measure_pieces(character, slots, armored.placements, parts);
    for (Part& part : parts) {
        part.file = character.parts[0].file;
        part.declared.traits[advisory_trait] =
            loadout.advisory_clips.empty() ? default_advisory_clips : join(loadout.advisory_clips, ",");
    }
    // A GLB gives culled skin back last, and should give back the same order.
    const auto culled = std::ranges::find_if(character.parts, [](const Part& part) { return part.declared.culled; });
    character.parts.insert(culled, parts.begin(), parts.end());
}

}  // namespace

Wearer load_wearer(const OutfitFiles& outfit_files) {
    Wearer wearer{.files = outfit_files.files, .fps = outfit_files.play.fps};
    const Selection& selection = outfit_files.selection;
    if (!names_a_json_file(outfit_files.files[0])) {
        wearer.outfit = load_outfit(outfit_files.files, selection);
    } else if (outfit_files.files.size() == 1 && selection.is_empty()) {
        regenerate(wearer, read_config(outfit_files.files[0]));
    } else {
        throw InputError(fmt::format(
            "{}: a config takes no other files, --body, --exclude or --allow-through.\nTo use those, make it a GLB "
            "with fitgate build.",
            outfit_files.files[0]));
    }
    // So that a GLB of the result need not guess again.
    for (Part& part : wearer.outfit.character.parts) {
        // No role says hair or feature.
        if (part.kind != Kind::hair && part.kind != Kind::feature) part.declared.role = part.role;
    }
    for (const std::string& argument : outfit_files.clips) wearer.clips.push_back(read_clip_file(argument));
    return wearer;
}

void regenerate(Wearer& wearer, const Config& config) {
    wearer.config = config;
    wearer.outfit.character = build_character(config);
    for (Part& part : wearer.outfit.character.parts) part.file = wearer.files[0];
}

Kit choose_pieces(const PieceChoice& choice) {
    const Kit kit = gather_kits(choice.kits);
    std::map<SlotType, Piece> worn;
    if (!choice.suit.empty()) require_one_of(choice.suit, distinct_words(kit, &Piece::suit), "suit", "--suit");
    for (const Piece& piece : kit) {
        if (!choice.suit.empty() && piece.suit == choice.suit) worn[piece.slot] = piece;
    }
    for (const std::string& name : choice.pieces) {
        if (names_a_json_file(name)) {
            for (const Piece& piece : read_kit(name)) worn[piece.slot] = piece;
            continue;
        }
        const auto piece = std::ranges::find(kit, name, &Piece::name);
        if (piece == kit.end()) require_one_of(name, distinct_words(kit, &Piece::name), "piece", "--piece");
        worn[piece->slot] = *piece;
    }
    for (const std::string& type : choice.bare) {
        require_one_of(type, slot_type_names(), "slot", "--bare");
        std::erase_if(worn, [&](const auto& entry) { return to_string(entry.first) == type; });
    }
    Kit pieces;
    for (auto& [type, piece] : worn) pieces.push_back(std::move(piece));
    return pieces;
}

std::vector<Placement> place_pieces(const Kit& pieces, std::span<const Slot> slots) {
    std::vector<Placement> placements;
    for (const Slot& slot : slots) {
        const auto piece = std::ranges::find(pieces, slot.id.type, &Piece::slot);
        if (piece != pieces.end() && !slot.size_m.isZero()) placements.push_back({&*piece, slot.id});
    }
    return placements;
}

ArmoredSubject put_on(const Wearer& wearer, const Loadout& loadout) {
    ArmoredSubject armored{{wearer.outfit, wearer.files}};
    if (!loadout.pieces.empty()) add_armor(loadout, armored);
    Outfit& outfit = armored.subject.outfit;
    armored.subject.playlist =
        make_playlist(outfit.character, wearer.clips, {wearer.fps, Proportions::from_body}, outfit.notes);
    return armored;
}

}  // namespace fitgate::armor
