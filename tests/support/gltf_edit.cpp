#include "tests/support/gltf_edit.h"

#include <cstdlib>
#include <cstring>

#include "qa/report/quoting.h"

namespace fitgate::testing {

GltfEdit::GltfEdit(const std::string& glb) {
    std::uint32_t text_size = 0;
    std::memcpy(&text_size, &glb.at(12), sizeof text_size);
    json = nlohmann::json::parse(glb.substr(20, text_size));
    binary = glb.substr(28 + text_size);
}

std::string GltfEdit::bytes_of(int accessor) const {
    const nlohmann::json& view = json["bufferViews"][json["accessors"][accessor]["bufferView"].get<int>()];
    return binary.substr(view.value("byteOffset", 0), view["byteLength"]);
}

int GltfEdit::add_view(std::string_view bytes) {
    binary.resize((binary.size() + 3) / 4 * 4);
    json["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", binary.size()}, {"byteLength", bytes.size()}});
    binary += bytes;
    json["buffers"][0]["byteLength"] = binary.size();
    return static_cast<int>(json["bufferViews"].size() - 1);
}

std::string GltfEdit::glb() const {
    return pack_glb(json.dump(), binary);
}

std::string pack_glb(std::string text, std::string binary) {
    text.resize((text.size() + 3) / 4 * 4, ' ');
    binary.resize((binary.size() + 3) / 4 * 4);
    const auto word = [](std::size_t value) {
        return std::string(raw_bytes(std::vector{static_cast<std::uint32_t>(value)}));
    };
    return "glTF" + word(2) + word(28 + text.size() + binary.size()) + word(text.size()) + "JSON" + text +
           word(binary.size()) + std::string("BIN\0", 4) + binary;
}

std::string repacked(const std::string& glb, const std::string& tool) {
    const ScratchFolder folder;
    const std::vector<std::string> words{"-i", folder.write("in.glb", glb), "-o", folder / "out.glb"};
    if (std::system((tool + " " + shell_command(words) + " >/dev/null 2>&1").c_str()) != 0)
        throw std::runtime_error(tool + " failed");
    return read_file(words.back());
}

bool has_packing_tools() {
    return std::system("command -v gltfpack >/dev/null && command -v draco_transcoder >/dev/null") == 0;
}

}  // namespace fitgate::testing
