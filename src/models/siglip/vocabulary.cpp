#include "models/siglip/vocabulary.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>

#include <fmt/format.h>
#include <xxhash.h>

#include "base/utf8.h"

namespace shoebox {
namespace {

constexpr std::size_t max_file_bytes = 64 << 20;
constexpr std::size_t max_piece_bytes = 256;
constexpr std::size_t byte_values = 256;
constexpr std::uint32_t empty_slot = std::numeric_limits<std::uint32_t>::max();

// The numbers of fields and values in sentencepiece_model.proto.
enum ModelField { model_piece = 1, model_trainer = 2, model_normalizer = 3 };
enum PieceField { piece_text = 1, piece_score = 2, piece_kind = 3 };
enum PieceKind { normal = 1, user_defined = 4, unused = 5, single_byte = 6 };
constexpr int trainer_algorithm = 3;
constexpr int trainer_unknown_id = 40;
constexpr int trainer_end_id = 42;
constexpr int unigram = 1;
constexpr int byte_pair_encoding = 2;
constexpr int normalizer_rules = 2;
constexpr int normalizer_adds_prefix = 3;
constexpr int normalizer_trims_spaces = 4;

void require(bool condition, const char* otherwise) {
  if (!condition) {
    throw std::domain_error(otherwise);
  }
}

/// A field of a Protocol Buffers message. It has a number or bytes.
struct Field {
  std::uint64_t key = 0;
  std::uint64_t number = 0;
  std::string_view bytes;
};

std::string_view take_bytes(std::string_view& message, std::uint64_t count) {
  require(count <= message.size(), "it is cut short");
  const std::string_view bytes = message.substr(0, count);
  message.remove_prefix(count);
  return bytes;
}

std::uint64_t take_number(std::string_view& message) {
  std::uint64_t number = 0;
  for (int shift = 0; shift < 64; shift += 7) {
    const std::uint64_t byte = static_cast<unsigned char>(take_bytes(message, 1).front());
    number |= (byte & 0x7f) << shift;
    if (byte < 0x80) {
      return number;
    }
  }
  throw std::domain_error("it is damaged");
}

Field take_field(std::string_view& message) {
  enum WireType { varint = 0, eight_bytes = 1, counted_bytes = 2, four_bytes = 5 };
  const std::uint64_t tag = take_number(message);
  const std::uint64_t key = tag / 8;
  switch (tag % 8) {
    case varint:
      return {.key = key, .number = take_number(message)};
    case eight_bytes:
      return {.key = key, .bytes = take_bytes(message, 8)};
    case counted_bytes:
      return {.key = key, .bytes = take_bytes(message, take_number(message))};
    case four_bytes:
      return {.key = key, .bytes = take_bytes(message, 4)};
    default:
      throw std::domain_error("it is damaged");
  }
}

Field field_or(std::string_view message, std::uint64_t key, std::uint64_t default_number) {
  while (!message.empty()) {
    if (const Field field = take_field(message); field.key == key) {
      return field;
    }
  }
  return {.key = key, .number = default_number};
}

std::size_t hash_of(std::string_view text) {
  return XXH3_64bits(text.data(), text.size());
}

}  // namespace

Vocabulary::Vocabulary(const std::filesystem::path& path) : file_(path) {
  try {
    require(file_.bytes().size() <= max_file_bytes, "it is over 64 MiB");
    read_model({reinterpret_cast<const char*>(file_.bytes().data()), file_.bytes().size()});
  } catch (const std::domain_error& problem) {
    throw Error(ErrorKind::unsupported,
                fmt::format("Cannot use the tokenizer in {}: {}. Replace it with the maker's.",
                            escape_invalid_utf8(path.native()), problem.what()));
  }
  build_table();
}

void Vocabulary::read_model(std::string_view message) {
  constexpr std::size_t usual_bytes_per_piece = 16;
  pieces_.reserve(message.size() / usual_bytes_per_piece);
  std::string_view trainer;
  std::string_view normalizer;
  for (int id = 0; !message.empty();) {
    const Field field = take_field(message);
    if (field.key == model_piece) {
      read_piece(field.bytes, id++);
    } else if (field.key == model_trainer) {
      trainer = field.bytes;
    } else if (field.key == model_normalizer) {
      normalizer = field.bytes;
    }
  }
  const std::uint64_t algorithm = field_or(trainer, trainer_algorithm, unigram).number;
  require(!pieces_.empty(), "it has no pieces");
  // These come last, and a file that ends after any piece is still a sound message.
  require(!trainer.empty() && !normalizer.empty(), "it is cut short");
  require(algorithm == unigram || algorithm == byte_pair_encoding,
          "it uses neither unigrams nor byte-pair encoding");
  require(byte_ids_.empty() || byte_ids_.size() == byte_values, "it lacks a piece for each byte");
  rules_ = {.is_unigram = algorithm == unigram,
            .character_map = field_or(normalizer, normalizer_rules, 0).bytes,
            .trims_spaces = field_or(normalizer, normalizer_trims_spaces, 1).number != 0,
            .starts_with_space = field_or(normalizer, normalizer_adds_prefix, 1).number != 0,
            .unknown_id = static_cast<int>(field_or(trainer, trainer_unknown_id, 0).number),
            .end_id = static_cast<int>(field_or(trainer, trainer_end_id, 2).number)};
}

void Vocabulary::read_piece(std::string_view message, int id) {
  Piece piece{.id = id};
  std::uint64_t kind = normal;
  while (!message.empty()) {
    const Field field = take_field(message);
    if (field.key == piece_text) {
      piece.text = field.bytes;
    } else if (field.key == piece_score && field.bytes.size() == sizeof piece.score) {
      std::memcpy(&piece.score, field.bytes.data(), sizeof piece.score);
    } else if (field.key == piece_kind) {
      kind = field.number;
    }
  }
  require(!piece.text.empty() && piece.text.size() <= max_piece_bytes,
          "a piece is empty or over 256 bytes");
  require(kind != unused, "it has disabled pieces");
  longest_piece_ = std::max(longest_piece_, piece.text.size());
  lowest_score_ = std::min(lowest_score_, piece.score);
  if (kind == single_byte) {
    require(piece.text == fmt::format("<0x{:02X}>", byte_ids_.size()),
            "its bytes are out of order");
    byte_ids_.push_back(id);
  } else if (kind == normal) {
    pieces_.push_back(piece);
  } else if (kind == user_defined) {
    piece.is_fixed = true;
    pieces_.push_back(piece);
    longest_fixed_piece_ = std::max(longest_fixed_piece_, piece.text.size());
  }
}

void Vocabulary::build_table() {
  slots_.assign(std::bit_ceil(4 * pieces_.size() + 1), empty_slot);
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t place = 0; place < pieces_.size(); ++place) {
    const std::string_view text = pieces_[place].text;
    std::size_t slot = hash_of(text) & mask;
    while (slots_[slot] != empty_slot && pieces_[slots_[slot]].text != text) {
      slot = (slot + 1) & mask;
    }
    slots_[slot] = place;
  }
}

const Piece* Vocabulary::find(std::string_view text) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t slot = hash_of(text) & mask; slots_[slot] != empty_slot;
       slot = (slot + 1) & mask) {
    if (const Piece& piece = pieces_[slots_[slot]]; piece.text == text) {
      return &piece;
    }
  }
  return nullptr;
}

}  // namespace shoebox
