#include <cstring>

#include <draco/compression/decode.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>
#include <fmt/format.h>

#include "qa/io/asset_file.h"
#include "qa/io/detail/gltf_storage.h"
#include "qa/io/text.h"

namespace fitgate {
namespace {

int component_type_of(draco::DataType type) {
    static const std::map<draco::DataType, int> types{{draco::DT_INT8, TINYGLTF_COMPONENT_TYPE_BYTE},
                                                      {draco::DT_UINT8, TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE},
                                                      {draco::DT_INT16, TINYGLTF_COMPONENT_TYPE_SHORT},
                                                      {draco::DT_UINT16, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT},
                                                      {draco::DT_UINT32, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT},
                                                      {draco::DT_FLOAT32, TINYGLTF_COMPONENT_TYPE_FLOAT}};
    const auto found = types.find(type);
    if (found == types.end()) throw DamagedFile("a Draco attribute has a type that glTF does not");
    return found->second;
}

/// Returns the index of the new accessor.
int add_decoded_accessor(tinygltf::Accessor accessor, std::vector<unsigned char> bytes, tinygltf::Model& model) {
    accessor.bufferView = static_cast<int>(model.bufferViews.size());
    accessor.byteOffset = 0;
    accessor.sparse.isSparse = false;
    tinygltf::BufferView& view = model.bufferViews.emplace_back();
    view.buffer = static_cast<int>(model.buffers.size());
    view.byteLength = bytes.size();
    model.buffers.emplace_back().data = std::move(bytes);
    model.accessors.push_back(std::move(accessor));
    return static_cast<int>(model.accessors.size() - 1);
}

int add_draco_attribute(const draco::Mesh& mesh, std::uint32_t id, tinygltf::Accessor accessor,
                        tinygltf::Model& model) {
    const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(id);
    if (attribute == nullptr || attribute->num_components() != tinygltf::GetNumComponentsInType(accessor.type))
        throw DamagedFile(fmt::format("Draco attribute {} is missing, or not as wide as its accessor", id));
    accessor.componentType = component_type_of(attribute->data_type());
    accessor.count = mesh.num_points();
    const auto size = static_cast<std::size_t>(attribute->byte_stride());
    require_room_in_buffers(model, size * accessor.count);
    std::vector<unsigned char> bytes(size * accessor.count);
    for (std::uint32_t point = 0; point < mesh.num_points(); ++point) {
        const draco::AttributeValueIndex value = attribute->mapped_index(draco::PointIndex(point));
        if (value.value() >= attribute->size()) throw DamagedFile("a Draco vertex has no value");
        std::memcpy(&bytes[point * size], attribute->GetAddress(value), size);
    }
    return add_decoded_accessor(std::move(accessor), std::move(bytes), model);
}

int add_draco_indices(const draco::Mesh& mesh, tinygltf::Model& model) {
    tinygltf::Accessor accessor;
    accessor.sparse = {};  // TinyGLTF leaves most of it unset.
    accessor.type = TINYGLTF_TYPE_SCALAR;
    accessor.componentType = TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    accessor.count = std::size_t{3} * mesh.num_faces();
    std::vector<unsigned char> bytes(sizeof(Triangle) * mesh.num_faces());
    for (std::uint32_t face = 0; face < mesh.num_faces(); ++face) {
        const draco::Mesh::Face& corners = mesh.face(draco::FaceIndex(face));
        const Triangle triangle{corners[0].value(), corners[1].value(), corners[2].value()};
        std::memcpy(&bytes[face * sizeof triangle], triangle.data(), sizeof triangle);
    }
    return add_decoded_accessor(std::move(accessor), std::move(bytes), model);
}

/// Draco makes room for the vertices and faces that its header claims before it looks for them.
void require_believable_draco_header(std::string_view bytes) {
    constexpr std::size_t flags_at = 9;
    constexpr std::size_t method_at = 8;
    if (bytes.size() <= flags_at + 2 || !bytes.starts_with("DRACO\x02\x02\x01"))
        throw DamagedFile("a Draco mesh does not start as version 2.2 does");
    draco::DecoderBuffer rest;
    rest.Init(bytes.data() + flags_at + 2, bytes.size() - flags_at - 2);
    draco::GeometryMetadata metadata;
    const bool has_metadata = (bytes[flags_at + 1] & 0x80) != 0;
    if (has_metadata && !draco::MetadataDecoder().DecodeGeometryMetadata(&rest, &metadata))
        throw DamagedFile("a Draco mesh's metadata does not decode");
    if (std::uint8_t traversal = 0; bytes[method_at] == draco::MESH_EDGEBREAKER_ENCODING) rest.Decode(&traversal);
    // A flat, regular grid packs best, into some dozens of faces a byte.
    const std::size_t most = std::min(most_triangles_per_file, 1000 * bytes.size());
    for (int i = 0; i < 2; ++i) {
        std::uint32_t count = 0;
        if (!draco::DecodeVarint(&count, &rest) || count > most)
            throw DamagedFile(fmt::format("a Draco mesh of {} bytes claims {} vertices or faces", bytes.size(), count));
    }
}

}  // namespace

std::vector<DracoPrimitive> take_draco_primitives(GltfJson& json) {
    std::vector<DracoPrimitive> packed;
    if (!json.contains("meshes")) return packed;
    GltfJson& meshes = json["meshes"];
    for (std::size_t mesh = 0; mesh < meshes.size(); ++mesh) {
        if (!meshes[mesh].contains("primitives")) continue;
        GltfJson& primitives = meshes[mesh]["primitives"];
        for (std::size_t i = 0; i < primitives.size(); ++i) {
            GltfJson& primitive = primitives[i];
            if (!primitive.contains("extensions") || !primitive["extensions"].contains(draco_extension)) continue;
            const GltfJson& packing = primitive["extensions"][draco_extension];
            packed.push_back({mesh, i, packing.at("bufferView").get<int>(),
                              packing.at("attributes").get<std::map<std::string, std::uint32_t>>()});
            primitive.erase("extensions");
            primitive.erase("indices");
        }
    }
    return packed;
}

void decode_draco_primitives(std::span<const DracoPrimitive> primitives, tinygltf::Model& model) {
    for (const DracoPrimitive& packed : primitives) {
        const std::string_view bytes = view_bytes(model, packed.view);
        require_believable_draco_header(bytes);
        draco::DecoderBuffer buffer;
        buffer.Init(bytes.data(), bytes.size());
        const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        if (!decoded.ok())
            throw DamagedFile("a Draco mesh does not decode (" + printable(decoded.status().error_msg_string()) + ")");

        tinygltf::Primitive& primitive = model.meshes.at(packed.mesh).primitives.at(packed.primitive);
        primitive.mode = TINYGLTF_MODE_TRIANGLES;
        primitive.indices = add_draco_indices(*decoded.value(), model);
        for (auto& [name, accessor] : primitive.attributes) {
            const auto id = packed.attribute_ids.find(name);
            if (id == packed.attribute_ids.end()) continue;
            accessor = add_draco_attribute(*decoded.value(), id->second,
                                           referenced(model.accessors, accessor, "accessor"), model);
        }
    }
}

}  // namespace fitgate
