#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

namespace shoebox {

struct UnigramScores {
  /// The logarithm of a piece's chance. Empty for text that is no piece.
  std::function<std::optional<double>(std::string_view)> of;
  std::size_t longest_piece = 0;
  double lowest = 0;
};

/// Cuts UTF-8 into the pieces whose scores have the highest sum. A character that is in no piece
/// comes out alone.
std::vector<std::string_view> likeliest_pieces(std::string_view text, const UnigramScores& scores);

}  // namespace shoebox
