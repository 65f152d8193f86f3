#pragma once

#include <functional>
#include <optional>

#include "qa/report/examination.h"

namespace fitgate {

// Evidence as bytes, for the cache and for shards. The files that its scene shares with others are stored apart, by
// their paths, so that each is stored once.

std::string pack_evidence(Evidence evidence,
                          const std::function<void(const std::string& path, const std::string& text)>& keep);

/// Nothing if a shared file is not found.
std::optional<Evidence> unpack_evidence(std::string bytes,
                                        const std::function<std::optional<std::string>(const std::string& path)>& find);

}  // namespace fitgate
