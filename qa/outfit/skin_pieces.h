#pragma once

#include "qa/outfit/pieces.h"

namespace fitgate {

/// Finds the skin among pieces that have no kind yet. It starts from the face and the hands, which nearly every
/// character shows, and follows materials and seams from there.
class SkinFinder {
public:
    /// `face` may be null. `size` is that of the figure, 1 for a human's.
    SkinFinder(std::span<Piece> body, std::span<Piece> worn, const Piece* face, const Landmarks& landmarks, float size)
        : body_(body), worn_(worn), face_(face), landmarks_(landmarks), size_(size) {}

    void mark_skin_of_body();
    /// For a file that was given as the body: what is under its garments is skin too.
    void mark_skin_under_garments();
    void mark_skin_that_garments_bring();
    /// If nothing else is.
    void mark_likeliest_skin();

private:
    void mark_hands(std::span<Piece> pieces, bool needs_colour);
    void follow_materials();
    void follow_seams();
    bool may_be_skin(const Piece& piece) const;
    bool is_over(const Piece& outer, const Piece& inner, float least_share) const;
    bool is_atlas(const Piece& piece) const;
    /// Nothing if either colour is unknown.
    std::optional<bool> has_colour_of_face(const Piece& piece, bool of_hands);

    std::span<Piece> body_;  ///< Those of the first file.
    std::span<Piece> worn_;
    const Piece* face_;
    const Landmarks& landmarks_;
    float size_;
    TextureCache textures_;
};

}  // namespace fitgate
