#include "qa/armor/report/armor_picture.h"

#include "qa/armor/draft/palette.h"
#include "qa/report/pictures/contact_sheet.h"

namespace fitgate {

Image armor_picture(Character character, const Clip& pose) {
    // The renderer samples no textures, so the palette goes into vertex colours, and textured skin gets a plain tone.
    for (Part& part : character.parts) {
        Mesh& mesh = part.mesh;
        const float glow = armor::glow_of(mesh.materials[0]);
        if (glow >= 0) {
            mesh.colours.clear();
            for (const Vec2& uv : mesh.uvs) mesh.colours.emplace_back(armor::palette_colour(uv, glow).homogeneous());
        }
        for (Material& material : mesh.materials) {
            if (part.role == Role::skin && material.base_colour.isOnes()) material.base_colour = {0.6F, 0.4F, 0.28F, 1};
        }
    }
    return contact_sheet(
        {&character, 1},
        {.cell_height_px = 560, .azimuths_deg = {0, 35, 90, 160}, .clip = &pose, .clip_skeleton = &character.skeleton});
}

}  // namespace fitgate
