#pragma once

#include <set>

#include "qa/io/detail/glb_builder.h"
#include "qa/io/detail/gltf_document.h"

namespace fitgate {

/// A glTF file on its way to becoming one GLB. Whatever is not edited in between comes out as it went in, with the
/// same numbers, known to fitgate or not; only compression is undone.
class GltfCopy {
public:
    /// `folder` is where the copy will be.
    GltfCopy(const Path& source, const Path& folder);

    const GltfDocument& document() const { return document_; }
    GlbBuilder& glb() { return glb_; }

    /// Leaves out the data that edits have replaced.
    std::string finish();

private:
    void take_in_images(const Path& source, const Path& folder);
    void reuse_accessor_numbers();
    void copy_old_views(nlohmann::json& element);

    GltfDocument document_;
    GlbBuilder glb_;
    nlohmann::json old_views_;
    std::map<int, int> new_view_of_;
    std::set<int> old_geometry_;
    std::size_t old_accessor_count_ = 0;
};

}  // namespace fitgate
