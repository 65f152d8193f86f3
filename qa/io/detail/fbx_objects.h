#pragma once

#include <deque>
#include <string>

#include "qa/io/detail/fbx_records.h"
#include "qa/model/math.h"

namespace fitgate {

/// A node, a mesh, a deformer, a curve or the like, with what is connected to it.
struct FbxObject {
    struct Link {
        const FbxObject* object;
        std::string_view property;  ///< Of the destination; empty if the link is to the whole of it.
    };

    const FbxRecord& record;
    const FbxRecord& defaults;  ///< The file's template for its type.
    std::string name;
    std::vector<Link> sources = {};
    std::vector<Link> destinations = {};

    /// Such as "Deformer" and "Skin".
    bool is(std::string_view type, std::string_view subtype = {}) const;
    std::vector<const FbxObject*> sources_of(std::string_view type, std::string_view subtype = {}) const;

    double number(std::string_view property, double fallback) const;
    std::int64_t integer(std::string_view property, std::int64_t fallback) const;
    Eigen::Vector3d vector(std::string_view property, const Eigen::Vector3d& fallback) const;
};

struct FbxObjects {
    /// The file must outlive this.
    explicit FbxObjects(const FbxFile& parsed);
    FbxObjects(const FbxObjects&) = delete;
    FbxObjects& operator=(const FbxObjects&) = delete;

    std::vector<const FbxObject*> all_of(std::string_view type) const;

    const FbxFile& file;
    FbxObject settings;
    std::deque<FbxObject> objects;
};

}  // namespace fitgate
