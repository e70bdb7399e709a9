#include "models/tokens/unigram.h"

#include <algorithm>
#include <limits>

#include "models/tokens/characters.h"

namespace shoebox {
namespace {

/// How far an unknown character scores below the rarest piece, as in SentencePiece.
constexpr double unknown_penalty = 10;

/// The best way to cut the text up to some place.
struct BestCut {
  double score = -std::numeric_limits<double>::infinity();
  std::size_t last_piece_start = 0;
};

}  // namespace

std::vector<std::string_view> likeliest_pieces(std::string_view text, const UnigramScores& scores) {
  std::vector<BestCut> best{{.score = 0}};
  best.resize(text.size() + 1);
  const auto after_character = [text](std::size_t place) {
    return place + first_character(text.substr(place)).size();
  };
  const auto offer = [&best](std::size_t start, std::size_t end, double score) {
    if (best[start].score + score > best[end].score) {
      best[end] = {best[start].score + score, start};
    }
  };
  for (std::size_t start = 0; start < text.size(); start = after_character(start)) {
    std::size_t end = after_character(start);
    offer(start, end,
          scores.of(text.substr(start, end - start)).value_or(scores.lowest - unknown_penalty));
    while (end < text.size() && end - start < scores.longest_piece) {
      end = after_character(end);
      if (const auto score = scores.of(text.substr(start, end - start))) {
        offer(start, end, *score);
      }
    }
  }
  std::vector<std::string_view> pieces;
  for (std::size_t end = text.size(); end > 0; end = best[end].last_piece_start) {
    pieces.push_back(text.substr(0, end).substr(best[end].last_piece_start));
  }
  std::ranges::reverse(pieces);
  return pieces;
}

}  // namespace shoebox
