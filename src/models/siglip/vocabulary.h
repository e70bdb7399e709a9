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
  /// Of two pieces that neighbours could merge into, the higher goes first.
  float score = 0;
  /// Matched before any merging, and never merged further.
  bool is_fixed = false;
};

/// The pieces of a SentencePiece model, of the kind that SigLIP 2 has: byte-pair encoding, no
/// normalisation, and bytes for unknown characters. Any other kind is an Error. Thread-safe.
///
/// The SentencePiece library takes longer to load these 256,000 pieces than all the rest of a
/// search takes. Here they stay in the mapped file. The tests compare the two.
class Vocabulary {
 public:
  explicit Vocabulary(const std::filesystem::path& path);

  /// Null when no piece has this text. Marks such as "<eos>" are never found.
  [[nodiscard]] const Piece* find(std::string_view text) const;
  [[nodiscard]] int id_of_byte(unsigned char byte) const { return byte_ids_.at(byte); }
  [[nodiscard]] std::size_t longest_fixed_piece() const { return longest_fixed_piece_; }

 private:
  void read_model(std::string_view message);
  void read_piece(std::string_view message, int id);
  void build_table();

  MappedFile file_;
  std::vector<Piece> pieces_;
  std::vector<int> byte_ids_;
  std::size_t longest_fixed_piece_ = 0;
  /// An open hash table of places in `pieces_`. A map of nodes takes several times longer to fill.
  std::vector<std::uint32_t> slots_;
};

}  // namespace shoebox
