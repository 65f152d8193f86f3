#include <algorithm>

#include "qa/io/detail/fbx_parts.h"
#include "qa/io/detail/readers.h"
#include "qa/io/text.h"

namespace fitgate {
namespace {

std::string_view file_named_by(const FbxObject& texture) {
    for (const char* key : {"RelativeFilename", "FileName", "Filename"}) {
        if (const std::string_view file = texture.record[key].value().text; !file.empty()) return file;
    }
    return {};
}

class FbxTextures {
public:
    FbxTextures(const FbxObjects& scene, Path folder, Asset& asset)
        : is_binary_(scene.file.is_binary), folder_(std::move(folder)), asset_(asset) {
        // Where several name one file, only one holds it.
        for (const FbxObject* video : scene.all_of("Video")) {
            const FbxRecord& content = video->record["Content"];
            if (!content.value().text.empty())
                embedded_.emplace(exporters_path(file_named_by(*video)).filename(), &content);
        }
    }

    /// The texture on the first of these properties that has one.
    std::shared_ptr<const Texture> of(const FbxObject& material, std::initializer_list<std::string_view> properties) {
        for (const std::string_view property : properties) {
            for (const FbxObject::Link& link : material.sources) {
                if (link.property != property) continue;
                if (link.object->is("Texture")) return read(*link.object);
                if (const auto layers = link.object->sources_of("Texture"); !layers.empty()) return read(*layers[0]);
            }
        }
        return nullptr;
    }

private:
    std::shared_ptr<const Texture> read(const FbxObject& object) {
        const Path file = exporters_path(file_named_by(object));
        std::shared_ptr<const Texture>& known = textures_[file];
        if (known) return known;
        Texture texture{printable(file.filename().string())};
        if (const auto content = embedded_.find(file.filename()); content != embedded_.end()) {
            for (const FbxValue& piece : content->second->values)
                texture.bytes += is_binary_ ? std::string(piece.text) : decode_base64(std::string(piece.text));
            texture.mime_type = texture.bytes.starts_with("\x89PNG") ? "image/png" : "image/jpeg";
        } else {
            texture = read_external_texture(folder_, file);
        }
        return known = asset_.textures.emplace_back(std::make_shared<Texture>(std::move(texture)));
    }

    bool is_binary_;
    Path folder_;
    Asset& asset_;
    std::map<Path, const FbxRecord*> embedded_;
    std::map<Path, std::shared_ptr<const Texture>> textures_;
};

}  // namespace

std::map<const FbxObject*, Material> read_fbx_materials(const FbxObjects& scene, const Path& folder, Asset& asset) {
    FbxTextures textures(scene, folder, asset);
    std::map<const FbxObject*, Material> materials;
    for (const FbxObject* source : scene.all_of("Material")) {
        Material& material = materials[source];
        material.name = source->name;
        const Eigen::Vector3d colour =
            source->number("DiffuseFactor", 1) * source->vector("DiffuseColor", Eigen::Vector3d::Ones());
        if (colour.allFinite()) material.base_colour.head<3>() = colour.cwiseMax(0).cwiseMin(1).cast<float>();
        material.base_colour_texture = textures.of(*source, {"DiffuseColor", "Maya|DiffuseTexture", "Maya|baseColor",
                                                             "Maya|TEX_color_map", "3dsMax|Parameters|base_color_map"});
        // These are only listed.
        textures.of(*source, {"NormalMap", "Maya|NormalTexture"});
        textures.of(*source, {"SpecularColor", "SpecularFactor", "Maya|SpecularTexture"});
        // FBX has no alpha modes. Exporters write a cut-out as one image for both colour and opacity.
        const std::shared_ptr<const Texture> opacity = textures.of(*source, {"TransparentColor", "TransparencyFactor"});
        if (opacity && opacity == material.base_colour_texture) material.alpha_mode = AlphaMode::mask;
    }
    return materials;
}

}  // namespace fitgate
