#include "qa/io/detail/glb_builder.h"
#include "qa/io/hash.h"

namespace fitgate {
namespace {

template <class Number>
std::string_view bytes_of(std::span<const Number> numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes()};
}

void append_word(std::string& bytes, std::size_t word) {
    for (unsigned shift = 0; shift < 32; shift += 8) bytes += static_cast<char>((word >> shift) & 0xFFU);
}

void pad_to_word(std::string& bytes, char filler) {
    bytes.append((4 - bytes.size() % 4) % 4, filler);
}

std::string compact_text(const nlohmann::json& json) {
    return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

int GlbBuilder::add(const char* list, nlohmann::json element) {
    json_[list].push_back(std::move(element));
    return static_cast<int>(json_[list].size()) - 1;
}

int GlbBuilder::add_once(const char* list, nlohmann::json element) {
    const auto [entry, is_new] = known_.try_emplace(list + compact_text(element));
    if (is_new) entry->second = add(list, std::move(element));
    return entry->second;
}

int GlbBuilder::add_view(std::string_view bytes, Use use) {
    pad_to_word(binary_, '\0');
    nlohmann::json view{{"buffer", 0}, {"byteOffset", binary_.size()}, {"byteLength", bytes.size()}};
    if (use != Use::data) view["target"] = static_cast<int>(use);
    binary_ += bytes;
    return add("bufferViews", std::move(view));
}

int GlbBuilder::add_accessor(std::string_view bytes, nlohmann::json accessor, std::size_t number_count, int width,
                             Use use) {
    accessor["count"] = number_count / width;
    accessor["type"] = width == 1 ? "SCALAR" : width == 16 ? "MAT4" : "VEC" + std::to_string(width);
    const auto [entry, is_new] =
        known_.try_emplace(content_hash(bytes) + std::to_string(static_cast<int>(use)) + compact_text(accessor));
    if (is_new) {
        accessor["bufferView"] = add_view(bytes, use);
        entry->second = add("accessors", std::move(accessor));
    }
    return entry->second;
}

int GlbBuilder::add_floats(std::span<const float> numbers, int width, Use use, bool with_bounds) {
    nlohmann::json accessor{{"componentType", 5126}};
    if (with_bounds) {
        std::vector<float> low(numbers.begin(), numbers.begin() + width);
        std::vector<float> high = low;
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            low[i % width] = std::min(low[i % width], numbers[i]);
            high[i % width] = std::max(high[i % width], numbers[i]);
        }
        accessor["min"] = low;
        accessor["max"] = high;
    }
    return add_accessor(bytes_of(numbers), std::move(accessor), numbers.size(), width, use);
}

int GlbBuilder::add_shorts(std::span<const std::uint16_t> numbers, int width, Use use) {
    return add_accessor(bytes_of(numbers), {{"componentType", 5123}}, numbers.size(), width, use);
}

int GlbBuilder::add_indices(std::span<const Triangle> triangles) {
    return add_accessor(bytes_of(triangles), {{"componentType", 5125}}, 3 * triangles.size(), 1, Use::indices);
}

int GlbBuilder::add_image(const Texture& texture) {
    const auto [image, is_new] = known_.try_emplace("image" + content_hash(texture.bytes));
    if (is_new) {
        image->second = add("images", {{"name", texture.name},
                                       {"mimeType", texture.mime_type},
                                       {"bufferView", add_view(texture.bytes, Use::data)}});
    }
    return image->second;
}

int GlbBuilder::add_material(const Material& material, Images images) {
    const Vec4& colour = material.base_colour;
    nlohmann::json entry{{"name", material.name}, {"doubleSided", material.double_sided}};
    nlohmann::json& pbr = entry["pbrMetallicRoughness"];
    pbr = {{"baseColorFactor", {colour[0], colour[1], colour[2], colour[3]}},
           {"metallicFactor", material.metallic},
           {"roughnessFactor", material.roughness}};
    if (material.alpha_mode == AlphaMode::blend) entry["alphaMode"] = "BLEND";
    if (material.alpha_mode == AlphaMode::mask) {
        entry["alphaMode"] = "MASK";
        entry["alphaCutoff"] = material.alpha_cutoff;
    }
    const auto add_texture = [&](const std::shared_ptr<const Texture>& texture, nlohmann::json& owner,
                                 const char* key) {
        if (!texture || texture->bytes.empty()) return;
        nlohmann::json source{{"source", images == Images::embedded ? add_image(*texture)
                                                                    : add_once("images", {{"uri", texture->name}})}};
        if (texture->mime_type == "image/webp") {
            source = {{"extensions", {{"EXT_texture_webp", source}}}};
            add_once("extensionsUsed", "EXT_texture_webp");
            add_once("extensionsRequired", "EXT_texture_webp");
        }
        constexpr int linear = 9729;
        constexpr int clamped = 33071;
        if (material.has_swatches)
            source["sampler"] = add_once(
                "samplers", {{"magFilter", linear}, {"minFilter", linear}, {"wrapS", clamped}, {"wrapT", clamped}});
        owner[key]["index"] = add_once("textures", std::move(source));
    };
    add_texture(material.base_colour_texture, pbr, "baseColorTexture");
    add_texture(material.metal_roughness_texture, pbr, "metallicRoughnessTexture");
    add_texture(material.emissive_texture, entry, "emissiveTexture");
    if (entry.contains("emissiveTexture"))
        entry["emissiveFactor"] = {material.emissive.x(), material.emissive.y(), material.emissive.z()};
    return add_once("materials", std::move(entry));
}

std::string GlbBuilder::finish() {
    pad_to_word(binary_, '\0');
    if (!binary_.empty()) add("buffers", {{"byteLength", binary_.size()}});
    std::string text = compact_text(json_);
    pad_to_word(text, ' ');

    std::string glb = "glTF";
    append_word(glb, 2);
    append_word(glb, 20 + text.size() + (binary_.empty() ? 0 : 8 + binary_.size()));
    append_word(glb, text.size());
    glb += "JSON" + text;
    if (binary_.empty()) return glb;
    append_word(glb, binary_.size());
    return glb + std::string("BIN\0", 4) + binary_;
}

}  // namespace fitgate
