#include "qa/catalogue/files/game_files.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/catalogue/files/game_json.h"
#include "qa/catalogue/references.h"
#include "qa/io/text.h"

namespace fitgate::catalogue {
namespace {

class GameFiles {
public:
    explicit GameFiles(Catalogue& catalogue) : catalogue_(catalogue) {}

    void read_manifest() {
        read(manifest_file, [&](const JsonValue& top) {
            const std::vector<std::pair<std::string, JsonValue>> entries = listings_in(top);
            for (const std::pair<std::string, JsonValue>& entry : entries) {
                const std::string name = printable(entry.first);
                attempt(Flaw::Kind::bad_entry, name, [&] { catalogue_.manifest[name] = read_listing(entry.second); });
                note_slips(entry.second, name, GameFile::listing);
            }
        });
    }

    void read_item(const std::string& name) {
        Item item{name};
        for (const std::string& category : catalogue_.conventions.categories) {
            if (name.starts_with(category + "_") && category.size() > item.category.size()) item.category = category;
        }
        if (catalogue_.manifest.contains(name)) item.listing = catalogue_.manifest[name];
        read(coverage_file(name), [&](const JsonValue& top) {
            item.hiding = read_hiding(top);
            note_slips(top, "", GameFile::coverage);
        });
        catalogue_.items.push_back(std::move(item));
    }

    void read_outfits() {
        read(outfits_file, [&](const JsonValue& top) {
            const JsonValue looks = top.is_object() && top["outfits"].is_given() ? top["outfits"] : top;
            if (!looks.is_object()) {
                for (const JsonValue& look : looks.items()) read_outfit(look["name"].text(), look);
                return;
            }
            for (const auto& [name, look] : looks.members()) {
                // At the top, a version or a comment may stand among the looks.
                if (look.is_object() || top["outfits"].is_given()) read_outfit(name, look);
            }
        });
    }

private:
    template <class Work>
    void attempt(Flaw::Kind kind, const std::string& entry, Work work) {
        try {
            work();
        } catch (const InputError& error) {
            const auto [problem, remedy] = problem_and_remedy(error, catalogue_.root / file_);
            catalogue_.flaws.push_back({kind, file_, entry, problem, remedy});
        }
    }

    template <class Work>
    void read(const std::string& file, Work work) {
        if (!catalogue_.has(file)) return;
        file_ = file;
        const Path path = catalogue_.root / file;
        std::optional<JsonValue> document;
        attempt(Flaw::Kind::unreadable, "", [&] { document.emplace(path, manual_page); });
        if (document) attempt(Flaw::Kind::bad_entry, "", [&] { work(*document); });
    }

    void note_slips(const JsonValue& field, const std::string& entry, GameFile kind) {
        if (!field.is_object()) return;
        for (const auto& [key, known] : misspelt_keys(field, kind)) {
            catalogue_.flaws.push_back({Flaw::Kind::misspelt_key, file_, entry,
                                        fmt::format("\"{}\" is ignored", printable(key)),
                                        fmt::format("Write \"{}\"", known)});
        }
    }

    /// Garments are found at any depth, so that one slip of a bracket does not also lose every slot.
    void find_listings(const JsonValue& field, std::vector<std::pair<std::string, JsonValue>>& found) const {
        for (const auto& [name, member] : field.members()) {
            if (!member.is_object()) continue;
            if (member["slot"].is_given() && std::filesystem::is_directory(catalogue_.root / "clothing" / name))
                found.emplace_back(name, member);
            find_listings(member, found);
        }
    }

    std::vector<std::pair<std::string, JsonValue>> listings_in(const JsonValue& top) {
        std::vector<std::pair<std::string, JsonValue>> anywhere;
        find_listings(top, anywhere);
        const JsonValue clothing = top["clothing"];
        const auto astray = std::ranges::find_if(
            anywhere, [&](const auto& entry) { return !clothing.is_object() || !clothing[entry.first].is_given(); });
        if (astray == anywhere.end() && (clothing.is_object() || !clothing.is_given())) return clothing.members();
        attempt(Flaw::Kind::wrongly_nested, "", [&] {
            (astray == anywhere.end() ? clothing : astray->second)
                .refuse("each garment belongs directly under \"clothing\", by its name",
                        R"(Write {"clothing": {"shirt_plain": {...}}})");
        });
        return anywhere;
    }

    void read_outfit(const std::string& given_name, const JsonValue& field) {
        const std::string name = printable(given_name);
        attempt(Flaw::Kind::bad_entry, name, [&] {
            if (std::ranges::count(catalogue_.outfits, name, &Descriptor::name) > 0)
                field.refuse("the name is taken", "Rename it");
            Descriptor look = read_look(field, catalogue_);
            if (look.clothing.empty() && mounts_of(catalogue_, look).empty())
                field.refuse("the look wears nothing", R"(Give it "items" or "clothing_slots")");
            look.name = name;
            look.file = (catalogue_.root / file_).string();
            catalogue_.outfits.push_back(std::move(look));
        });
        note_slips(field, name, GameFile::look);
    }

    Catalogue& catalogue_;
    std::string file_;
};

}  // namespace

void read_game_files(Catalogue& catalogue, std::span<const std::string> garments) {
    GameFiles files(catalogue);
    files.read_manifest();
    for (const std::string& name : garments) files.read_item(name);
    files.read_outfits();
}

std::pair<std::string, std::string> problem_and_remedy(const InputError& error, const Path& file) {
    std::string message = error.what();
    if (message.starts_with(file.string() + ": ")) message.erase(0, file.string().size() + 2);
    const auto sentence = [](const std::string& text) {
        return printable(text.substr(0, text.find_last_not_of('.') + 1));
    };
    const std::size_t line_end = message.find('\n');
    return {sentence(message.substr(0, line_end)),
            line_end == std::string::npos ? "Correct it" : sentence(message.substr(line_end + 1))};
}

}  // namespace fitgate::catalogue
