#pragma once

#include <cstdint>
#include <span>

namespace shoebox {

/// Makes `mixed` the weighted sum of the rows that start at `rows`, each as long as it is.
void mix_rows(const std::uint8_t* rows, std::span<const float> weights,
              std::span<std::uint8_t> mixed);

}  // namespace shoebox
