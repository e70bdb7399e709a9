#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

#include "base/files.h"

namespace shoebox {

struct Piece {
  std::string_view text;
  int id = 0;
  /// The higher, the likelier.
  float score = 0;
  /// Matched before any merging, and never merged further.
  bool is_fixed = false;
};

/// How a SentencePiece model reads text.
struct PieceRules {
  /// Otherwise it is byte-pair encoding.
  bool is_unigram = false;
  /// See apply_character_map().
  std::string_view character_map;
  bool trims_spaces = false;
  bool starts_with_space = false;
  int unknown_id = 0;
  int end_id = 0;
};

/// The pieces of a SentencePiece model. Thread-safe.
///
/// The SentencePiece library takes longer to load these 256,000 pieces than all the rest of a
/// search takes. Here they stay in the mapped file. The tests compare the two.
class Vocabulary {
 public:
  explicit Vocabulary(const std::filesystem::path& path);

  /// Null when no piece has this text. Marks such as "<eos>" are never found.
  [[nodiscard]] const Piece* find(std::string_view text) const;
  [[nodiscard]] const PieceRules& rules() const { return rules_; }
  /// Whether text that is no piece can be spelt in bytes.
  [[nodiscard]] bool has_bytes() const { return !byte_ids_.empty(); }
  [[nodiscard]] int id_of_byte(unsigned char byte) const { return byte_ids_.at(byte); }
  [[nodiscard]] std::size_t longest_fixed_piece() const { return longest_fixed_piece_; }
  [[nodiscard]] std::size_t longest_piece() const { return longest_piece_; }
  [[nodiscard]] float lowest_score() const { return lowest_score_; }

 private:
  void read_model(std::string_view message);
  void read_piece(std::string_view message, int id);
  void build_table();

  MappedFile file_;
  std::vector<Piece> pieces_;
  std::vector<int> byte_ids_;
  PieceRules rules_;
  std::size_t longest_fixed_piece_ = 0;
  std::size_t longest_piece_ = 0;
  float lowest_score_ = 0;
  /// An open hash table of places in `pieces_`. A map of nodes takes several times longer to fill.
  std::vector<std::uint32_t> slots_;
};

}  // namespace shoebox
