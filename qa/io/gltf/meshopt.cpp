#include <meshoptimizer.h>

#include "qa/io/detail/gltf_storage.h"
#include "qa/io/detail/meshopt_streams.h"

namespace fitgate {
namespace {

std::vector<unsigned char> decompress(const GltfJson& packing, const tinygltf::Model& model) {
    const std::vector<unsigned char>& source =
        referenced(model.buffers, packing.at("buffer").get<int>(), "buffer").data;
    const auto offset = packing.value("byteOffset", std::size_t{0});
    const auto length = packing.at("byteLength").get<std::size_t>();
    const auto stride = packing.at("byteStride").get<std::size_t>();
    const auto count = packing.at("count").get<std::size_t>();
    const std::string mode = packing.at("mode");
    const std::string filter = packing.value("filter", "NONE");

    constexpr std::size_t best_ratio = 1024;  // Two bits for 256 bytes.
    // meshoptimizer asserts these instead of reporting them.
    const bool is_vertices = mode == "ATTRIBUTES";
    const bool stride_fits = is_vertices ? stride > 0 && stride <= 256 && stride % 4 == 0 : stride == 2 || stride == 4;
    const bool filter_fits =
        filter == "NONE" || (is_vertices && (filter == "EXPONENTIAL" || stride == 8 ||
                                             ((filter == "OCTAHEDRAL" || filter == "COLOR") && stride == 4)));
    if (offset > source.size() || length > source.size() - offset || !stride_fits || !filter_fits ||
        count > best_ratio * length / stride || (mode == "TRIANGLES" && count % 3 != 0)) {
        throw DamagedFile("a meshopt buffer view has impossible sizes");
    }

    require_room_in_buffers(model, count * stride);
    std::vector<unsigned char> plain(count * stride);
    using Decoder = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
    Decoder decode = meshopt_decodeVertexBuffer;
    if (!is_vertices)
        decode = mode == "TRIANGLES" ? Decoder{meshopt_decodeIndexBuffer} : Decoder{meshopt_decodeIndexSequence};
    if (is_vertices && length > 0 && source[offset] == meshopt_version_1_header) {
        plain = decode_meshopt_version_1(std::span(source).subspan(offset, length), count, stride);
    } else if (decode(plain.data(), count, stride, source.data() + offset, length) != 0) {
        throw DamagedFile("a meshopt buffer view does not decode");
    }
    if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(plain.data(), count, stride);
    if (filter == "QUATERNION") meshopt_decodeFilterQuat(plain.data(), count, stride);
    if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(plain.data(), count, stride);
    if (filter == "COLOR") decode_meshopt_colours(plain, stride);
    return plain;
}

}  // namespace

const GltfJson* meshopt_packing(const GltfJson& holder) {
    for (const char* extension : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
        if (holder.contains("extensions") && holder["extensions"].contains(extension))
            return &holder["extensions"][extension];
    }
    return nullptr;
}

void decompress_views(const GltfJson& views, tinygltf::Model& model) {
    for (std::size_t i = 0; i < std::min(views.size(), model.bufferViews.size()); ++i) {
        const GltfJson* packing = meshopt_packing(views[i]);
        if (packing == nullptr) continue;
        std::vector<unsigned char> plain = decompress(*packing, model);
        model.bufferViews[i].buffer = static_cast<int>(model.buffers.size());
        model.bufferViews[i].byteOffset = 0;
        model.buffers.emplace_back().data = std::move(plain);
    }
}

}  // namespace fitgate
