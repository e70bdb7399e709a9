#pragma once

#include <cstddef>

namespace shoebox {

/// The most ids, or other values, that a page or a model may give for one parameter.
inline constexpr std::size_t longest_list = 100'000;

}  // namespace shoebox
