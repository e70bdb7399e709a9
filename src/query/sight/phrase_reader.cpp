#include "query/sight/phrase_reader.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include "query/sight/arithmetic.h"
#include "query/sight/word_lists.h"

namespace shoebox::sight {
namespace {

// How much of each is taken from a phrase's vector. Refit the edge after changing these.
constexpr float centre_weight = 0.6F;
constexpr float sibling_weight = 0.2F;
constexpr float rival_weight = 0.3F;
constexpr float accent_weight = 0.8F;

/// The nearest words are likely to be the phrase itself, a synonym or a parent; the next ones are
/// what it gets mistaken for.
constexpr std::size_t synonym_count = 2;
constexpr std::size_t sibling_count = 10;

struct Relative {
  float likeness = 0;
  const Embedding* offset = nullptr;
};

/// The cosine between two offsets from the centre.
float likeness(const Embedding& first, const Embedding& second) {
  const float lengths = std::sqrt(dot(first, first) * dot(second, second));
  return lengths > 0 ? dot(first, second) / lengths : 0;
}

/// The nearest first.
std::vector<Relative> relatives_of(const Embedding& offset, const Vocabulary& vocabulary) {
  std::vector<Relative> relatives;
  relatives.reserve(vocabulary.offsets.size());
  for (const Embedding& word : vocabulary.offsets) {
    relatives.push_back({.likeness = likeness(offset, word), .offset = &word});
  }
  std::ranges::stable_sort(relatives, std::ranges::greater(), &Relative::likeness);
  relatives.resize(std::min(relatives.size(), synonym_count + sibling_count));
  return relatives;
}

}  // namespace

const float PhraseReader::centre_kept = 1 - centre_weight - sibling_weight;

PhraseReader::PhraseReader(Vocabulary vocabulary, Glossary glossary, EmbedPhrase embed)
    : vocabulary_(std::move(vocabulary)),
      glossary_(std::move(glossary)),
      embed_(std::move(embed)) {}

PhraseReader PhraseReader::for_model(const EmbeddingModel& model,
                                     const OnPreparation& on_progress) {
  const auto embedder = std::make_shared<PhraseEmbedder>(model);
  Vocabulary vocabulary = load_vocabulary(
      shipped_vocabulary(), user_cache_for(model),
      [&](std::span<const std::string> phrases) { return embedder->embed(phrases); }, on_progress);
  return {std::move(vocabulary), Glossary(shipped_glossary(), shipped_dictionary()),
          [embedder](std::string_view phrase) { return embedder->embed(phrase); }};
}

Description PhraseReader::describe(const std::string& phrase, std::span<const std::string> rivals) {
  Embedding direction = recall_or_embed(phrase);
  const float generality = dot(direction, vocabulary_.centre);
  const Embedding offset = difference(direction, vocabulary_.centre);
  const std::vector<Relative> relatives = relatives_of(offset, vocabulary_);

  // The siblings are held as offsets, so their share of the centre is taken here too.
  add_scaled(direction, -(centre_weight + sibling_weight), vocabulary_.centre);
  for (std::size_t rank = synonym_count; rank < relatives.size(); ++rank) {
    add_scaled(direction, -sibling_weight / sibling_count, *relatives[rank].offset);
  }
  for (const std::string& rival : rivals) {
    const Embedding rival_offset = difference(recall_or_embed(rival), vocabulary_.centre);
    const float share = std::max(0.0F, likeness(offset, rival_offset)) / rivals.size();
    add_scaled(direction, -rival_weight * share, rival_offset);
  }
  return {.direction = std::move(direction),
          .generality = generality,
          .familiarity = relatives.front().likeness};
}

Embedding PhraseReader::recall_or_embed(const std::string& phrase) {
  const auto known = std::ranges::find(recent_, phrase, &Remembered::first);
  if (known != recent_.end()) {
    recent_.splice(recent_.begin(), recent_, known);
  } else {
    recent_.emplace_front(phrase, embed_as_english(phrase));
    if (recent_.size() > remembered_phrases) {
      recent_.pop_back();
    }
  }
  return recent_.front().second;
}

Embedding PhraseReader::embed_as_english(const std::string& phrase) const {
  if (!has_chinese(phrase)) {
    return embed_(phrase);
  }
  if (const auto english = glossary_.translate(phrase)) {
    return embed_(*english);
  }
  Embedding vector = embed_(phrase);
  add_scaled(vector, -accent_weight, vocabulary_.chinese_accent);
  return with_unit_length(std::move(vector));
}

}  // namespace shoebox::sight
