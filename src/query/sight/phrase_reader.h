#pragma once

#include <functional>
#include <list>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "perceive/embedder.h"
#include "query/sight/glossary.h"
#include "query/sight/vocabulary.h"

namespace shoebox::sight {

/// A phrase, ready to be looked for.
struct Description {
  /// Its dot product with a picture's embedding is the evidence that the picture shows the phrase
  /// rather than something else.
  Embedding direction;
  /// The phrase's dot product with the vocabulary's centre. General phrases gather less evidence.
  float generality = 0;
  /// How like its nearest word of the vocabulary it is, up to 1.
  float familiarity = 0;
  /// Added to every picture's evidence.
  float bias = 0;
};

/// Turns phrases into descriptions, with one pass of the text tower for each new phrase.
class PhraseReader {
 public:
  using EmbedPhrase = std::function<Embedding(std::string_view)>;
  static constexpr std::size_t remembered_phrases = 256;
  /// The share of the vocabulary's centre that stays in a direction.
  static const float centre_kept;

  PhraseReader(Vocabulary vocabulary, Glossary glossary, EmbedPhrase embed);

  /// With the shipped word lists, and their vectors from the user's cache folder.
  static PhraseReader for_model(const EmbeddingModel& model, const OnPreparation& on_progress);

  /// Each rival counts against a picture in proportion to how like the phrase it is: "ducks"
  /// against "birds" does, "umbrellas" against "beach" hardly.
  [[nodiscard]] Description describe(const std::string& phrase,
                                     std::span<const std::string> rivals);

  [[nodiscard]] const Vocabulary& vocabulary() const { return vocabulary_; }

 private:
  using Remembered = std::pair<std::string, Embedding>;

  Embedding recall_or_embed(const std::string& phrase);
  [[nodiscard]] Embedding embed_as_english(const std::string& phrase) const;

  Vocabulary vocabulary_;
  Glossary glossary_;
  EmbedPhrase embed_;
  /// The most recently used first.
  std::list<Remembered> recent_;
};

}  // namespace shoebox::sight
