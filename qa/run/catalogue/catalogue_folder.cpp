#include "qa/run/catalogue/catalogue_folder.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/analysis/catalogue/references.h"
#include "qa/io/text.h"
#include "qa/run/catalogue/game_json.h"
#include "qa/run/suite/file_glob.h"

namespace fitgate::catalogue {
namespace {

namespace fs = std::filesystem;

/// Lists `folder` to `depth` levels, and returns the folders directly in it.
std::vector<std::string> list_files(Catalogue& catalogue, const std::string& folder, int depth) {
    std::vector<std::string> folders;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(catalogue.root / folder, error)) {
        const std::string name = entry.path().filename().string();
        if (name.starts_with('.')) continue;
        if (name != printable(name)) {
            throw InputError(printable(entry.path().string()) + ": the name is not plain UTF-8 text.\nRename it.");
        }
        const std::string path = folder.empty() ? name : fmt::format("{}/{}", folder, name);
        if (entry.is_symlink(error)) catalogue.links.insert(path);
        if (entry.is_regular_file(error)) catalogue.files.insert(path);
        if (!entry.is_directory(error)) continue;
        folders.push_back(name);
        if (depth > 1) list_files(catalogue, path, depth - 1);
    }
    std::ranges::sort(folders);
    return folders;
}

Conventions read_conventions(const Path& path) {
    Conventions conventions;
    if (!fs::exists(path)) return conventions;
    const std::shared_ptr<const Json> document = read_json_document(path);
    const Field top(*document, path.string(), manual_page);
    top.require_version(conventions_schema);
    top.require_keys({"$schema", "schema", "bodies", "reference_body", "segments", "categories", "never_together",
                      "head_bone", "accessory_slots", "skin_tones", "require_albedo"});
    const auto read_list = [&](const std::string& key, std::vector<std::string>& list) {
        if (!top[key].is_given()) return;
        list = top[key].texts();
        if (list.empty() || std::set(list.begin(), list.end()).size() != list.size())
            top[key].refuse("the list is empty, or has a name twice", "Name each once");
    };
    read_list("bodies", conventions.bodies);
    read_list("segments", conventions.segments);
    read_list("categories", conventions.categories);
    conventions.bodies_are_declared = top["bodies"].is_given();
    if (std::ranges::count(conventions.bodies, conventions.reference_body) == 0)
        conventions.reference_body = conventions.bodies[0];
    if (const Field reference = top["reference_body"]; reference.is_given()) {
        if (conventions.bodies_are_declared) reference.choice(conventions.bodies);
        if (!fs::is_directory(path.parent_path() / "bodies" / reference.text()))
            reference.refuse("this body has no folder", "Name one under bodies/");
        conventions.reference_body = reference.text();
    }
    if (top["never_together"].is_given()) conventions.never_together.clear();
    for (const Field& group : top["never_together"].items()) {
        if (conventions.never_together.emplace_back(group.texts()).size() < 2)
            group.refuse("a group needs two names", R"(Give a list of lists, such as [["dress", "pants"]])");
    }
    if (top["head_bone"].is_given()) {
        for (auto& [slot, bone] : conventions.accessory_bones)
            bone = bone == conventions.head_bone ? top["head_bone"].text() : bone;
        conventions.head_bone = top["head_bone"].text();
    }
    for (const auto& [slot, bone] : top["accessory_slots"].members()) conventions.accessory_bones[slot] = bone.text();
    if (top["skin_tones"].is_given()) conventions.skin_tones = top["skin_tones"].whole_number(0, 1000);
    if (top["require_albedo"].is_given()) conventions.require_albedo = top["require_albedo"].flag();
    return conventions;
}

/// Reads the game's files, and keeps what is wrong with one from stopping the others.
class GameFiles {
public:
    explicit GameFiles(Catalogue& catalogue) : catalogue_(catalogue) {}

    void read_manifest() {
        read(manifest_file, [&](const Field& top) {
            const std::vector<std::pair<std::string, Field>> entries = listings_in(top);
            for (const std::pair<std::string, Field>& entry : entries) {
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
        read(coverage_file(name), [&](const Field& top) {
            item.hiding = read_hiding(top);
            note_slips(top, "", GameFile::coverage);
        });
        catalogue_.items.push_back(std::move(item));
    }

    void read_outfits() {
        read(outfits_file, [&](const Field& top) {
            const Field looks = top.is_object() && top["outfits"].is_given() ? top["outfits"] : top;
            if (!looks.is_object()) {
                for (const Field& look : looks.items()) read_outfit(look["name"].text(), look);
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
        std::shared_ptr<const Json> document;
        attempt(Flaw::Kind::unreadable, "", [&] { document = read_json_document(path); });
        if (document) attempt(Flaw::Kind::bad_entry, "", [&] { work(Field(*document, path.string(), manual_page)); });
    }

    void note_slips(const Field& field, const std::string& entry, GameFile kind) {
        if (!field.is_object()) return;
        for (const auto& [key, known] : misspelt_keys(field, kind)) {
            catalogue_.flaws.push_back({Flaw::Kind::misspelt_key, file_, entry,
                                        fmt::format("\"{}\" is ignored", printable(key)),
                                        fmt::format("Write \"{}\"", known)});
        }
    }

    /// Garments are found at any depth, so that one slip of a bracket does not also lose every slot.
    void find_listings(const Field& field, std::vector<std::pair<std::string, Field>>& found) const {
        for (const auto& [name, member] : field.members()) {
            if (!member.is_object()) continue;
            if (member["slot"].is_given() && fs::is_directory(catalogue_.root / "clothing" / name))
                found.emplace_back(name, member);
            find_listings(member, found);
        }
    }

    std::vector<std::pair<std::string, Field>> listings_in(const Field& top) {
        std::vector<std::pair<std::string, Field>> anywhere;
        find_listings(top, anywhere);
        const Field clothing = top["clothing"];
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

    void read_outfit(const std::string& given_name, const Field& field) {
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

bool is_catalogue(const Path& folder) {
    return !expand_glob(folder, "bodies/*/seg_*.glb").empty();
}

Catalogue read_catalogue(const Path& folder) {
    if (!is_catalogue(folder)) {
        throw InputError(
            fmt::format("{}: there is no bodies/<body>/seg_<segment>.glb here.\nName a catalogue's top folder. fitgate "
                        "segment starts "
                        "one, and fitgate example-catalogue makes a whole one.",
                        folder.string()));
    }
    Catalogue catalogue{folder, read_conventions(folder / conventions_file)};
    list_files(catalogue, "", 1);
    for (const char* own : {"skeleton", "animations", "skin_tones", head_folder, "hair", "facial_hair", "eyebrows",
                            "accessories", "logos"})
        list_files(catalogue, own, 1);
    catalogue.bodies = list_files(catalogue, "bodies", 2);
    Conventions& conventions = catalogue.conventions;
    std::ranges::stable_sort(catalogue.bodies, {}, [&](const std::string& body) {
        return body == conventions.reference_body
                   ? -1
                   : std::ranges::find(conventions.bodies, body) - conventions.bodies.begin();
    });
    conventions.reference_body = catalogue.bodies.at(0);

    GameFiles files(catalogue);
    files.read_manifest();
    for (const std::string& name : list_files(catalogue, "clothing", 2)) files.read_item(name);
    files.read_outfits();
    return catalogue;
}

}  // namespace fitgate::catalogue
