#include "qa/suite/subjects/published_files.h"

namespace fitgate {
namespace {

int folders_in_common(Path a, Path b) {
    int count = 0;
    for (a = a.parent_path(), b = b.parent_path(); a.has_filename() && a.filename() == b.filename(); ++count) {
        a = a.parent_path();
        b = b.parent_path();
    }
    return count;
}

}  // namespace

PublishedFiles::PublishedFiles(const SuiteEntry& entry) : field_(entry.own["published"]) {
    if (!field_.is_given()) return;
    for (const Path& file : entry.files(field_)) by_stem_.emplace(file.stem(), file);
}

Path PublishedFiles::earlier_version_of(const Path& file) {
    Path best;
    for (auto [earlier, end] = by_stem_.equal_range(file.stem()); earlier != end; ++earlier) {
        if (earlier->second == file) continue;
        if (best.empty() || folders_in_common(earlier->second, file) > folders_in_common(best, file))
            best = earlier->second;
    }
    is_used_ = is_used_ || !best.empty();
    return best;
}

void PublishedFiles::require_some_used() const {
    if (field_.is_given() && !is_used_)
        field_.refuse("none of these has the name of one of the entry's files", "Name each like its present version");
}

}  // namespace fitgate
