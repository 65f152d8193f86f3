#include "qa/outfit/kind_words.h"

#include "qa/model/words.h"

namespace fitgate {

bool hints_at(std::string_view name, Hint hint) {
    switch (hint) {
        case Hint::skin:
            return has_word(name, {"skin"});
        case Hint::anatomy:
            return has_word(name, {"body", "torso", "head", "face", "neck", "arm", "arms", "hand", "hands", "leg",
                                   "legs", "foot", "feet"});
        case Hint::feature:
            return has_word(name, {"eye", "eyes", "brow", "brows", "eyebrow", "eyebrows", "lash", "lashes", "eyelash",
                                   "eyelashes", "teeth", "tongue", "face"});
        case Hint::hair:
            return has_word(name, {"hair", "beard", "moustache", "mustache", "ponytail", "braid", "bangs", "wig"});
        case Hint::headwear:
            return has_word(name, {"hat", "helmet", "helm", "hood", "headwear", "crown", "band", "headband", "glasses",
                                   "goggles", "patch", "eyepatch"});
        case Hint::garment:
            return has_word(
                name, {"armor",    "armour",    "acc",     "cloth", "clothes",  "outfit", "guard", "glove", "gloves",
                       "gauntlet", "gauntlets", "sleeve",  "shirt", "jacket",   "coat",   "suit",  "dress", "top",
                       "tops",     "bottom",    "bottoms", "pants", "trousers", "shoes",  "boots"});
    }
    return false;
}

}  // namespace fitgate
