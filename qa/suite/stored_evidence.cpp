#include "qa/suite/stored_evidence.h"

#include <utility>

#include "qa/suite/detail/archive.h"

namespace fitgate {

std::string pack_evidence(Evidence evidence,
                          const std::function<void(const std::string& path, const std::string& text)>& keep) {
    for (auto& file : evidence.scene.shared) keep(file.first, std::exchange(file.second, {}));
    return pack(evidence);
}

std::optional<Evidence> unpack_evidence(
    std::string bytes, const std::function<std::optional<std::string>(const std::string& path)>& find) {
    Evidence evidence;
    unpack(std::move(bytes), evidence);
    for (auto& [path, text] : evidence.scene.shared) {
        std::optional<std::string> found = find(path);
        if (!found) return std::nullopt;
        text = std::move(*found);
    }
    return evidence;
}

}  // namespace fitgate
