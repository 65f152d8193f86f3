#pragma once

#include <random>
#include <string>

namespace fitgate::testing {

/// The bytes after one to three random injuries: numbers, words and lines in text, and single bytes or whole words in
/// binary data. A GLB mostly stays a well-formed container, so that the injury reaches what is inside.
std::string damaged(std::string bytes, std::mt19937& random);

}  // namespace fitgate::testing
