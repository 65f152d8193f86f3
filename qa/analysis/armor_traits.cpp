#include "qa/analysis/armor_traits.h"

#include "qa/motion/takes/bone_words.h"

namespace fitgate {

bool is_armor_of_other_side(const Skeleton& skeleton, const Part& part, BoneIndex bone) {
    if (!is_armor(part) || bone == no_bone) return false;
    const std::string& slot = part.declared.traits.at(armor_slot_trait);
    return read_bone_name(slot).side * read_bone_name(skeleton[bone].name).side < 0;
}

}  // namespace fitgate
