#pragma once

#include <functional>

#include "qa/outfit/outfit.h"
#include "qa/repair/mend/mend.h"

namespace fitgate::repair {

/// What one file should hold after a repair.
struct Revision {
    /// With the same bones, parts, vertices and triangles as the file. A mesh may have more joints.
    Asset asset;
    HiddenFaces hidden;
    /// Hidden faces stay in the file as culled skin, which no engine draws and the gates judge.
    bool keeps_hidden = true;
};

/// The morph target that holds a push.
inline constexpr const char* push_morph_name = "fitgate_fit";

/// Puts the meshes back as they are in `original`, and gives each that has moved a morph target that is on.
void move_push_to_morphs(const Asset& original, Revision& revision);

/// Files put together as one character, and the way back from that character to each file.
class Workpiece {
public:
    /// `assemble` must keep the numbers of the vertices and faces from which its parts come.
    Workpiece(std::vector<Asset> assets, const std::function<Outfit(std::span<const Asset>)>& assemble);

    const Outfit& outfit() const { return outfit_; }
    const std::vector<Asset>& assets() const { return assets_; }

    /// The file, and the part of it, that a part of the outfit is or was cut from.
    std::pair<std::size_t, std::size_t> origin_of(std::size_t part) const;

    /// One for each file.
    std::vector<Revision> revisions(const Mended& mended) const;

private:
    void declare_skin(Revision& revision) const;

    std::vector<Asset> assets_;
    /// Every skinned mesh has a joint for each bone that its file shares with the body, so that it can take any
    /// weights.
    std::vector<Asset> widened_;
    /// The vertices of all files are numbered through; this holds the origin of each number.
    std::vector<std::pair<std::size_t, std::size_t>> origins_;
    Outfit outfit_;
};

}  // namespace fitgate::repair
