#include "qa/io/detail/collada.h"

#include <algorithm>
#include <cstring>
#include <iterator>
#include <map>
#include <set>
#include <sstream>

#include <fmt/format.h>
#include <pugixml.hpp>

#include "qa/io/asset_file.h"
#include "qa/io/detail/readers.h"
#include "qa/io/numbers.h"

namespace fitgate {
namespace {

class ColladaScreen : public pugi::xml_tree_walker {
public:
    explicit ColladaScreen(std::size_t file_size) : file_size_(file_size) {}

    bool for_each(pugi::xml_node& node) override {
        require_within_limit(depth(), deepest_block, "levels of elements");
        const long long count = node.attribute("count").as_llong();
        require_room_for(static_cast<std::uint64_t>(count), file_size_, "things in a list");
        const std::string_view name = node.name();
        if (name == "p" || name == "v" || name == "vcount") screen_indices(name, node.child_value());
        return true;
    }

private:
    /// Assimp never gets past a word that is no whole number.
    void screen_indices(std::string_view name, const char* text) const {
        std::istringstream numbers(text);
        std::uint64_t sum = 0;
        for (int number = 0; numbers >> number;) sum += static_cast<unsigned>(number);
        if (!numbers.eof() || std::strpbrk(text, "+\v\f") != nullptr)
            throw DamagedFile(fmt::format("a <{}> holds something other than whole numbers", name));
        if (name == "vcount") require_room_for(sum, file_size_, "corners or weights");
    }

    std::size_t file_size_;
};

/// Whether the source that an `input` names has a word for which the test holds.
template <class Test>
bool lists_any(const pugi::xml_node& input, Test test) {
    const std::string id = std::string(input.attribute("source").value()).erase(0, 1);
    const pugi::xml_node source = input.parent().parent().find_child_by_attribute("source", "id", id.c_str());
    std::istringstream words(source.select_node("float_array|Name_array").node().child_value());
    return std::any_of(std::istream_iterator<std::string>(words), {}, test);
}

PreparedCollada::Morphs take_out_morphs(pugi::xml_document& document) {
    using Morphs = PreparedCollada::Morphs;
    Morphs morphs = Morphs::none;
    std::map<std::string, std::string> meshes;
    std::set<std::string> weight_lists;
    for (const pugi::xpath_node& found : document.select_nodes("/*/library_controllers/controller[morph]")) {
        const pugi::xml_node morph = found.node().child("morph");
        const pugi::xml_node weights =
            morph.child("targets").find_child_by_attribute("input", "semantic", "MORPH_WEIGHT");
        const bool is_applied = lists_any(weights, [](const std::string& word) { return parse_decimal(word) != 0; });
        morphs = std::max(morphs, is_applied ? Morphs::applied : Morphs::at_zero);
        meshes[std::string("#") + found.node().attribute("id").value()] = morph.attribute("source").value();
        weight_lists.insert(weights.attribute("source").value());
        found.parent().remove_child(found.node());
    }
    for (const pugi::xpath_node& use : document.select_nodes("//skin/@source|//instance_controller/@url")) {
        if (const auto mesh = meshes.find(use.attribute().value()); mesh != meshes.end())
            use.attribute().set_value(mesh->second.c_str());
    }
    for (const pugi::xpath_node& target : document.select_nodes("//channel/@target")) {
        // Such as "face-weights(2)".
        const std::string name = target.attribute().value();
        if (!weight_lists.contains("#" + name.substr(0, name.find('(')))) continue;
        morphs = std::max(morphs, Morphs::keyed);
        target.parent().parent().remove_child(target.parent());
    }
    return morphs;
}

}  // namespace

PreparedCollada prepare_collada(const std::string& content) {
    pugi::xml_document document;
    // Assimp 5.2 takes a blank before a list of weights for a number.
    const pugi::xml_parse_result parsed = document.load_buffer(
        content.data(), content.size(), pugi::parse_default | pugi::parse_trim_pcdata, pugi::encoding_utf8);
    if (!parsed) {
        const std::string_view before = std::string_view(content).substr(0, parsed.offset);
        throw DamagedFile(fmt::format("line {}: {}", 1 + std::ranges::count(before, '\n'), parsed.description()));
    }
    ColladaScreen screen(content.size());
    document.traverse(screen);

    PreparedCollada prepared;
    for (const pugi::xpath_node& input : document.select_nodes("//sampler/input[@semantic='INTERPOLATION']"))
        prepared.has_other_than_linear_keys |=
            lists_any(input.node(), [](const std::string& word) { return word != "LINEAR"; });
    prepared.morphs = take_out_morphs(document);
    // It is optional, but Assimp 5.2 then takes zeros.
    for (const pugi::xpath_node& skin : document.select_nodes("//skin[not(bind_shape_matrix)]"))
        skin.node().prepend_child("bind_shape_matrix").text() = "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1";
    std::ostringstream text;
    document.save(text, "", pugi::format_raw);
    prepared.text = std::move(text).str();
    return prepared;
}

}  // namespace fitgate
