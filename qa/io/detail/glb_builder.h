#pragma once

#include <map>
#include <span>

#include <nlohmann/json.hpp>

#include "qa/model/character.h"

namespace fitgate {

/// Collects the JSON and the binary chunk of a GLB.
class GlbBuilder {
public:
    enum class Use { data = 0, vertices = 34962, indices = 34963 };

    /// Returns the index of the new element of the top-level array `list`.
    int add(const char* list, nlohmann::json element);

    /// Each of these returns an accessor. Equal data is stored once.
    int add_floats(std::span<const float> numbers, int width, Use use, bool with_bounds = false);
    int add_shorts(std::span<const std::uint16_t> numbers, int width, Use use);
    int add_indices(std::span<const Triangle> triangles);

    template <class Vector>
    int add_vectors(const std::vector<Vector>& vectors, Use use, bool with_bounds = false) {
        constexpr std::size_t bytes_per_float = 4;
        constexpr int width = sizeof(Vector) / bytes_per_float;
        return add_floats({reinterpret_cast<const float*>(vectors.data()), vectors.size() * width}, width, use,
                          with_bounds);
    }

    /// The texture must have its bytes.
    int add_image(const Texture& texture);
    enum class Images { embedded, beside };
    int add_material(const Material& material, Images images = Images::embedded);

    /// Like `add`, but returns the index of an equal element if there is one.
    int add_once(const char* list, nlohmann::json element);

    nlohmann::json& json() { return json_; }
    std::string finish();

    int add_view(std::string_view bytes, Use use);

private:
    int add_accessor(std::string_view bytes, nlohmann::json accessor, std::size_t number_count, int width, Use use);

    nlohmann::json json_ = nlohmann::json::object();
    std::string binary_;
    std::map<std::string, int> known_;
};

/// Adds as many sets of `JOINTS_n` and `WEIGHTS_n` to a primitive's attributes as the mesh needs.
void write_influences(const Mesh& mesh, GlbBuilder& glb, nlohmann::json& attributes);

}  // namespace fitgate
