#include "qa/motion/humanoid/bone_words.h"

#include <algorithm>

#include "qa/model/names.h"

namespace fitgate {

bool BoneWords::is(std::initializer_list<std::string_view> names) const {
    return std::find(names.begin(), names.end(), join(words, "")) != names.end();
}

bool BoneWords::has(std::initializer_list<std::string_view> names) const {
    return std::find_first_of(words.begin(), words.end(), names.begin(), names.end()) != words.end();
}

BoneWords read_bone_name(std::string_view name) {
    name = bare_bone_name(name);
    const auto is_upper = [&](std::size_t i) { return i < name.size() && name[i] >= 'A' && name[i] <= 'Z'; };
    const auto is_lower = [&](std::size_t i) { return i < name.size() && name[i] >= 'a' && name[i] <= 'z'; };
    BoneWords read;
    for (std::size_t start = 0, end = 0; start < name.size(); start = std::max(end, start + 1)) {
        end = start;
        while (is_upper(end) && (end == start || !is_lower(end + 1))) ++end;
        while (is_lower(end)) ++end;
        const BoneWords word{{to_lower(name.substr(start, end - start))}};
        const bool is_prefix = read.words.empty() && word.is({"b", "base", "bip", "cc", "def", "j", "jnt", "org"});
        if (word.is({"l", "left"})) {
            read.side = 1;
        } else if (word.is({"r", "right"})) {
            read.side = -1;
        } else if (end > start && !is_prefix) {
            read.words.push_back(word.words[0]);
        }
    }
    return read;
}

}  // namespace fitgate
