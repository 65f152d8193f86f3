#include <algorithm>
#include <cstring>
#include <limits>

#include <fmt/format.h>

#include "qa/io/detail/gltf_document.h"

namespace fitgate {
namespace {

/// Where elements lie in a buffer view, and how their numbers are stored.
struct ElementRun {
    int view = -1;
    std::size_t offset = 0;
    std::size_t count = 0;
    int width = 1;
    int component_type = 0;
    bool normalised = false;
};

template <class Stored, class Number>
void convert_run(const tinygltf::Model& model, const ElementRun& run, std::vector<Number>& numbers) {
    const std::string_view bytes = view_bytes(model, run.view);
    const std::size_t element_size = sizeof(Stored) * run.width;
    const std::size_t stride = std::max(model.bufferViews[run.view].byteStride, element_size);
    if (run.count > 0 &&
        (run.offset > bytes.size() || (run.count - 1) * stride + element_size > bytes.size() - run.offset)) {
        throw DamagedFile(
            fmt::format("an accessor of {} elements runs past the end of buffer view {}", run.count, run.view));
    }
    numbers.resize(run.count * run.width);
    for (std::size_t element = 0; element < run.count; ++element) {
        for (int i = 0; i < run.width; ++i) {
            Stored stored{};
            std::memcpy(&stored, bytes.data() + run.offset + element * stride + i * sizeof(Stored), sizeof(Stored));
            auto number = static_cast<Number>(+stored);
            if constexpr (std::is_integral_v<Stored> && std::is_floating_point_v<Number>) {
                if (run.normalised)
                    number = std::max(number / static_cast<Number>(std::numeric_limits<Stored>::max()), Number{-1});
            }
            numbers[element * run.width + i] = number;
        }
    }
}

template <class Number>
std::vector<Number> read_run(const tinygltf::Model& model, const ElementRun& run) {
    std::vector<Number> numbers;
    if (run.component_type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE) {
        convert_run<std::uint8_t>(model, run, numbers);
    } else if (run.component_type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT) {
        convert_run<std::uint16_t>(model, run, numbers);
    } else if (run.component_type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT) {
        convert_run<std::uint32_t>(model, run, numbers);
    } else if constexpr (std::is_integral_v<Number>) {
        throw DamagedFile(
            fmt::format("indices have component type {}, which is not an unsigned integer", run.component_type));
    } else if (run.component_type == TINYGLTF_COMPONENT_TYPE_BYTE) {
        convert_run<std::int8_t>(model, run, numbers);
    } else if (run.component_type == TINYGLTF_COMPONENT_TYPE_SHORT) {
        convert_run<std::int16_t>(model, run, numbers);
    } else if (run.component_type == TINYGLTF_COMPONENT_TYPE_FLOAT) {
        convert_run<float>(model, run, numbers);
    } else {
        throw DamagedFile(fmt::format("an accessor has the unknown component type {}", run.component_type));
    }
    return numbers;
}

template <class Number>
std::vector<Number> read_accessor(const tinygltf::Model& model, int index, int width) {
    const tinygltf::Accessor& accessor = referenced(model.accessors, index, "accessor");
    if (tinygltf::GetNumComponentsInType(accessor.type) != width) {
        throw DamagedFile(fmt::format("accessor {} should have {} numbers per element", index, width));
    }
    ElementRun run{accessor.bufferView,    accessor.byteOffset, accessor.count, width,
                   accessor.componentType, accessor.normalized};
    std::vector<Number> numbers = run.view < 0 ? std::vector<Number>(run.count * width) : read_run<Number>(model, run);
    if (!accessor.sparse.isSparse) return numbers;

    const auto& sparse = accessor.sparse;
    if (sparse.count < 0 || static_cast<std::size_t>(sparse.count) > accessor.count) {
        throw DamagedFile(fmt::format("accessor {} has more sparse values than elements", index));
    }
    run.view = sparse.values.bufferView;
    run.offset = sparse.values.byteOffset;
    run.count = sparse.count;
    const std::vector<Number> values = read_run<Number>(model, run);
    const std::vector<std::uint32_t> elements =
        read_run<std::uint32_t>(model, {sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset),
                                        run.count, 1, sparse.indices.componentType});
    for (std::size_t i = 0; i < elements.size(); ++i) {
        if (elements[i] >= accessor.count)
            throw DamagedFile(fmt::format("a sparse index of accessor {} is out of range", index));
        std::copy_n(&values[i * width], width, &numbers[std::size_t{elements[i]} * width]);
    }
    return numbers;
}

}  // namespace

std::string_view view_bytes(const tinygltf::Model& model, int view) {
    const tinygltf::BufferView& range = referenced(model.bufferViews, view, "buffer view");
    const std::vector<unsigned char>& data = referenced(model.buffers, range.buffer, "buffer").data;
    if (range.byteOffset > data.size() || range.byteLength > data.size() - range.byteOffset) {
        throw DamagedFile(fmt::format("buffer view {} runs past the end of its buffer", view));
    }
    return {reinterpret_cast<const char*>(data.data()) + range.byteOffset, range.byteLength};
}

std::vector<float> read_floats(const tinygltf::Model& model, int accessor, int width) {
    return read_accessor<float>(model, accessor, width);
}

std::vector<std::uint32_t> read_integers(const tinygltf::Model& model, int accessor, int width) {
    return read_accessor<std::uint32_t>(model, accessor, width);
}

}  // namespace fitgate
