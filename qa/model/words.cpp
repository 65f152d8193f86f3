#include "qa/model/words.h"

#include <algorithm>
#include <cctype>
#include <string>

namespace fitgate {

bool has_word(std::string_view name, std::initializer_list<std::string_view> wanted) {
    std::string word;
    for (std::size_t i = 0; i <= name.size(); ++i) {
        const unsigned char letter = i < name.size() ? name[i] : ' ';
        const bool starts_word =
            std::isupper(letter) != 0 && i > 0 && std::islower(static_cast<unsigned char>(name[i - 1])) != 0;
        if (std::isalpha(letter) == 0 || starts_word) {
            if (std::find(wanted.begin(), wanted.end(), word) != wanted.end()) return true;
            word.clear();
        }
        if (std::isalpha(letter) != 0) word += static_cast<char>(std::tolower(letter));
    }
    return false;
}

}  // namespace fitgate
