#pragma once

#include <span>

#include <nlohmann/json.hpp>

#include "tests/support/harness.h"

namespace fitgate::testing {

/// A GLB taken apart, to be stored in another way.
struct GltfEdit {
    explicit GltfEdit(const std::string& glb);

    /// Of an accessor that has a tightly packed view of its own.
    std::string bytes_of(int accessor) const;
    /// Returns the new buffer view.
    int add_view(std::string_view bytes);

    std::string glb() const;

    nlohmann::json json;
    std::string binary;
};

template <class Number>
std::string_view raw_bytes(const std::vector<Number>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

/// A GLB of any text and bytes.
std::string pack_glb(std::string text, std::string binary);

/// Has another maker's tool save a GLB again: `gltfpack` with flags, or `draco_transcoder`. Throws if that fails.
std::string repacked(const std::string& glb, const std::string& tool);

bool has_packing_tools();

}  // namespace fitgate::testing

#define SKIP_WITHOUT_PACKING_TOOLS() \
    if (!fitgate::testing::has_packing_tools()) GTEST_SKIP() << "Install gltfpack and draco_transcoder."
