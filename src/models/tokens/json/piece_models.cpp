#include <algorithm>
#include <limits>
#include <unordered_map>

#include <fmt/format.h>

#include "models/tokens/characters.h"
#include "models/tokens/json/stages.h"
#include "models/tokens/unigram.h"

namespace shoebox::tokens {
namespace {

/// What the models share: ids, and a way out for text that has none.
class ListedPieces : public PieceModel {
 public:
  [[nodiscard]] std::optional<int> id_of(std::string_view piece) const final {
    const auto found = ids_.find(std::string(piece));
    return found == ids_.end() ? std::nullopt : std::optional(found->second);
  }

 protected:
  explicit ListedPieces(const Json& model)
      : has_bytes_(value_or(model, "byte_fallback", false)),
        fuses_unknown_(value_or(model, "fuse_unk", model.at("vocab").is_array())) {
    const Json& vocabulary = model.at("vocab");
    ids_.reserve(vocabulary.size());
    if (vocabulary.is_array()) {
      for (int id = 0; const Json& entry : vocabulary) {
        ids_[entry.at(0).get<std::string>()] = id++;
      }
      unknown_ = value_or(model, "unk_id", -1);
    } else {
      for (const auto& [piece, id] : vocabulary.items()) {
        ids_[piece] = id.get<int>();
      }
      unknown_ = id_of(value_or<std::string>(model, "unk_token", "")).value_or(-1);
    }
  }

  void append_piece(std::string_view piece, std::vector<int>& ids) const {
    if (const auto id = id_of(piece)) {
      ids.push_back(*id);
    } else if (has_bytes_) {
      for (const unsigned char byte : piece) {
        ids.push_back(id_of(fmt::format("<0x{:02X}>", byte)).value_or(std::max(unknown_, 0)));
      }
    } else if (!fuses_unknown_ || ids.empty() || ids.back() != unknown_) {
      append_unknown(ids);
    }
  }

  void append_unknown(std::vector<int>& ids) const {
    if (unknown_ >= 0) {
      ids.push_back(unknown_);
    }
  }

 private:
  std::unordered_map<std::string, int> ids_;
  bool has_bytes_;
  bool fuses_unknown_;
  /// Below zero when there is none, and unknown text is dropped.
  int unknown_ = -1;
};

class BytePairs final : public ListedPieces {
 public:
  explicit BytePairs(const Json& model)
      : ListedPieces(model),
        word_ending_(value_or<std::string>(model, "end_of_word_suffix", "")),
        prefers_whole_words_(value_or(model, "ignore_merges", false)) {
    if (!value_or<std::string>(model, "continuing_subword_prefix", "").empty()) {
      throw lacking("byte-pair encoding", "continuing_subword_prefix");
    }
    ranks_.reserve(model.at("merges").size());
    for (const Json& merge : model.at("merges")) {
      // Older files write a pair as one text, with a space in it.
      ranks_.emplace(merge.is_string()
                         ? merge.get<std::string>()
                         : merge.at(0).get<std::string>() + " " + merge.at(1).get<std::string>(),
                     ranks_.size());
    }
  }

  void append_ids(std::string_view word, std::vector<int>& ids) const override {
    if (prefers_whole_words_ && id_of(word)) {
      append_piece(word, ids);
      return;
    }
    std::vector<Part> parts;
    for (; !word.empty(); word.remove_prefix(parts.back().text.size())) {
      parts.push_back({std::string(first_character(word))});
    }
    if (!parts.empty()) {
      parts.back().text += word_ending_;
      merge_all(parts);
    }
    for (const Part& part : parts) {
      append_piece(part.text, ids);
    }
  }

 private:
  static constexpr std::size_t never = std::numeric_limits<std::size_t>::max();

  struct Part {
    std::string text;
    /// Of merging it with the next. The lowest goes first.
    std::size_t rank = never;
  };

  void merge_all(std::vector<Part>& parts) const {
    const auto rank = [&](std::size_t left) {
      const auto found = left + 1 < parts.size()
                             ? ranks_.find(parts[left].text + " " + parts[left + 1].text)
                             : ranks_.end();
      parts[left].rank = found == ranks_.end() ? never : found->second;
    };
    for (std::size_t left = 0; left < parts.size(); ++left) {
      rank(left);
    }
    for (auto best = std::ranges::min_element(parts, {}, &Part::rank); best->rank != never;
         best = std::ranges::min_element(parts, {}, &Part::rank)) {
      const auto left = static_cast<std::size_t>(best - parts.begin());
      best->text += best[1].text;
      parts.erase(best + 1);
      rank(left);
      rank(left == 0 ? 0 : left - 1);
    }
  }

  std::string word_ending_;
  bool prefers_whole_words_;
  std::unordered_map<std::string, std::size_t> ranks_;
};

class Unigrams final : public ListedPieces {
 public:
  explicit Unigrams(const Json& model) : ListedPieces(model) {
    for (const Json& entry : model.at("vocab")) {
      scores_.push_back(entry.at(1).get<double>());
      lowest_ = std::min(lowest_, scores_.back());
      longest_piece_ = std::max(longest_piece_, entry.at(0).get_ref<const std::string&>().size());
    }
  }

  void append_ids(std::string_view word, std::vector<int>& ids) const override {
    const auto score_of = [this](std::string_view piece) {
      const auto id = id_of(piece);
      return id ? std::optional(scores_[*id]) : std::nullopt;
    };
    for (const auto piece : likeliest_pieces(word, {score_of, longest_piece_, lowest_})) {
      append_piece(piece, ids);
    }
  }

 private:
  std::vector<double> scores_;
  std::size_t longest_piece_ = 0;
  double lowest_ = 0;
};

class WordPieces final : public ListedPieces {
 public:
  explicit WordPieces(const Json& model)
      : ListedPieces(model),
        continuation_(value_or<std::string>(model, "continuing_subword_prefix", "##")),
        longest_word_(value_or(model, "max_input_chars_per_word", 100)) {}

  /// Takes the longest piece again and again. A word with any unknown part is unknown.
  void append_ids(std::string_view word, std::vector<int>& ids) const override {
    const auto starts_character = [](unsigned char byte) { return (byte & 0xc0) != 0x80; };
    if (std::ranges::count_if(word, starts_character) > longest_word_) {
      append_unknown(ids);
      return;
    }
    std::vector<int> found;
    for (std::size_t length = word.size(); length > 0;) {
      const std::string prefix = found.empty() ? "" : continuation_;
      if (const auto id = id_of(prefix + std::string(word.substr(0, length)))) {
        found.push_back(*id);
        word.remove_prefix(length);
        length = word.size();
      } else {
        --length;
      }
    }
    if (word.empty()) {
      ids.insert(ids.end(), found.begin(), found.end());
    } else {
      append_unknown(ids);
    }
  }

 private:
  std::string continuation_;
  int longest_word_;
};

/// Old files leave the type out.
std::string kind_of(const Json& model) {
  const char* const by_vocabulary = model.at("vocab").is_array() ? "Unigram" : "WordPiece";
  return value_or<std::string>(model, "type", model.contains("merges") ? "BPE" : by_vocabulary);
}

}  // namespace

std::unique_ptr<const PieceModel> read_piece_model(const Json& description) {
  const std::string kind = kind_of(description);
  if (kind == "BPE") {
    return std::make_unique<BytePairs>(description);
  }
  if (kind == "Unigram" && description.at("vocab").is_array()) {
    return std::make_unique<Unigrams>(description);
  }
  if (kind == "WordPiece") {
    return std::make_unique<WordPieces>(description);
  }
  throw lacking("model", kind);
}

}  // namespace shoebox::tokens
