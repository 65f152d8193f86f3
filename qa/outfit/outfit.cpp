#include "qa/outfit/outfit.h"

#include <algorithm>
#include <filesystem>
#include <map>

#include <fmt/format.h>

namespace fitgate {
namespace {

/// The file's stem, with more of its path the greater `detail` is.
std::string label_of(const std::filesystem::path& file, int detail) {
    std::string label = (detail % 2 == 0 ? file.stem() : file.filename()).string();
    std::filesystem::path folder = file.parent_path();
    for (int level = 0; level < detail / 2 && folder.has_filename(); ++level, folder = folder.parent_path()) {
        label.insert(0, folder.filename().string() + "~");
    }
    return label;
}

void number_repeats(std::span<std::string> names) {
    std::map<std::string, int> uses;
    for (std::string& name : names) {
        const std::string plain = name;
        for (int use = uses[plain]; uses[name]++ > 0;) name = fmt::format("{}#{}", plain, ++use);
    }
}

}  // namespace

std::vector<std::string> distinct_labels(std::span<const std::string> files) {
    std::vector<std::string> labels;
    for (const std::string& file : files) {
        const std::filesystem::path path = std::filesystem::path(file).lexically_normal();
        const auto is_distinct = [&](int detail) {
            return std::none_of(files.begin(), files.end(), [&](const std::string& other_file) {
                const std::filesystem::path other = std::filesystem::path(other_file).lexically_normal();
                return other != path && label_of(other, detail) == label_of(path, detail);
            });
        };
        constexpr int most_detail = 64;
        int detail = 0;
        while (detail < most_detail && !is_distinct(detail)) ++detail;
        labels.push_back(label_of(path, detail));
    }
    number_repeats(labels);
    return labels;
}

void name_parts_uniquely(std::vector<Part>& parts, std::span<const std::string> files,
                         std::span<const std::string> labels) {
    std::vector<std::string> names;
    for (const Part& part : parts) {
        const bool collides = std::any_of(parts.begin(), parts.end(), [&](const Part& other) {
            return other.name == part.name && other.file != part.file;
        });
        const std::string& label = labels[std::find(files.begin(), files.end(), part.file) - files.begin()];
        names.push_back(collides ? label + ":" + part.name : part.name);
    }
    number_repeats(names);
    for (std::size_t i = 0; i < parts.size(); ++i) parts[i].name = names[i];
}

}  // namespace fitgate
