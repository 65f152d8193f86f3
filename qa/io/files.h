#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace fitgate {

using Path = std::filesystem::path;

/// 2 GiB: the largest input that fitgate reads.
inline constexpr std::uintmax_t largest_file_bytes = std::uintmax_t{1} << 31U;

/// Throws `InputError` for a file that is missing, empty, too large, or only a Git LFS pointer.
std::string read_file(const Path& path);

/// The file holds either its old bytes or all the new ones, whenever the program stops. Creates missing folders.
/// Throws `EnvironmentError`.
void write_atomically(const Path& path, std::string_view bytes);

/// A name with everything but letters, digits and `._+-` replaced, short enough for any file system.
std::string safe_file_name(std::string_view name);

}  // namespace fitgate
