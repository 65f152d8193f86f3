#include "qa/io/hash.h"

#define XXH_INLINE_ALL
#include <fmt/format.h>
#include <xxhash.h>

#include "qa/io/files.h"
#include "qa/model/error.h"

namespace fitgate {

std::string content_hash(std::string_view bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string file_hash(const Path& file) {
    try {
        return content_hash(read_file(file));
    } catch (const InputError&) {
        return {};
    }
}

}  // namespace fitgate
