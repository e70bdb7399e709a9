#include <array>

#include "models/tokens/json/pattern.h"
#include "models/tokens/json/stages.h"

namespace shoebox::tokens {
namespace {

Splitter one_after_another(std::vector<Splitter> steps) {
  return [steps = std::move(steps)](const std::string& text) {
    Words words = text.empty() ? Words{} : Words{text};
    for (const Splitter& step : steps) {
      Words finer;
      for (const std::string& word : words) {
        std::ranges::move(step(word), std::back_inserter(finer));
      }
      words = std::move(finer);
    }
    return words;
  };
}

/// `behaviour` says what becomes of a delimiter: a match, or what lies between them if inverted.
Splitter splitting(const Pattern& pattern, const std::string& behaviour, bool is_inverted = false) {
  const bool removes = behaviour == "Removed";
  const bool joins_previous = behaviour == "MergedWithPrevious";
  const bool joins_next = behaviour == "MergedWithNext";
  if (!removes && !joins_previous && !joins_next && behaviour != "Isolated") {
    throw lacking("split", behaviour);
  }
  return [=](const std::string& text) {
    Words words;
    bool follows_delimiter = false;
    for (const Stretch& stretch : pattern.divide(text)) {
      const bool is_delimiter = stretch.is_match != is_inverted;
      const bool is_joined =
          is_delimiter ? joins_previous && !follows_delimiter : joins_next && follows_delimiter;
      if (is_joined && !words.empty()) {
        words.back() += stretch.text;
      } else if (!is_delimiter || !removes) {
        words.push_back(stretch.text);
      }
      follows_delimiter = is_delimiter;
    }
    return words;
  };
}

/// A visible character for each byte: itself in Latin-1, or else the next one from U+0100 on.
std::array<std::string, 256> byte_alphabet() {
  std::array<std::string, 256> alphabet;
  UChar32 spare = 0x100;
  for (UChar32 byte = 0; byte < 256; ++byte) {
    const bool is_visible = (byte > ' ' && byte <= '~') || (byte > 0xa0 && byte != 0xad);
    alphabet.at(byte) = to_utf8(icu::UnicodeString(is_visible ? byte : spare++));
  }
  return alphabet;
}

Splitter by_bytes(const Json& step) {
  std::vector<Splitter> steps;
  if (value_or(step, "add_prefix_space", true)) {
    steps.emplace_back(
        [](const std::string& text) { return Words{text.starts_with(' ') ? text : " " + text}; });
  }
  if (value_or(step, "use_regex", true)) {
    // GPT-2's words, which the format takes as known.
    steps.push_back(splitting(
        Pattern(R"('(?:[stmd]|re|ve|ll)| ?(?:\p{L}+|\p{N}+|[^\s\p{L}\p{N}]+)|\s+(?!\S)|\s+)"),
        "Isolated"));
  }
  steps.emplace_back([alphabet = byte_alphabet()](const std::string& word) {
    std::string spelt;
    for (const unsigned char byte : word) {
      spelt += alphabet.at(byte);
    }
    return Words{spelt};
  });
  return one_after_another(std::move(steps));
}

Splitter marking_spaces(const Json& step) {
  const auto mark = step.at("replacement").get<std::string>();
  const bool prepends = value_or(step, "add_prefix_space", true) &&
                        value_or<std::string>(step, "prepend_scheme", "always") != "never";
  std::vector<Splitter> steps{[=, space = Pattern(" ")](const std::string& text) {
    const std::string marked = space.replace(text, mark);
    return Words{prepends && !marked.starts_with(mark) ? mark + marked : marked};
  }};
  if (value_or(step, "split", true)) {
    steps.push_back(splitting(Pattern(mark, true), "MergedWithNext"));
  }
  return one_after_another(std::move(steps));
}

Splitter read_one_splitter(const Json& step) {
  const auto kind = step.at("type").get<std::string>();
  if (kind == "Split") {
    return splitting(Pattern::read(step.at("pattern")), step.at("behavior").get<std::string>(),
                     value_or(step, "invert", false));
  }
  if (kind == "ByteLevel") {
    return by_bytes(step);
  }
  if (kind == "Metaspace") {
    return marking_spaces(step);
  }
  Splitter by_spaces = splitting(Pattern(R"(\s+)"), "Removed");
  if (kind == "WhitespaceSplit") {
    return by_spaces;
  }
  if (kind == "BertPreTokenizer") {
    const Pattern punctuation(R"([\p{P}\x21-\x2f\x3a-\x40\x5b-\x60\x7b-\x7e])");
    return one_after_another({by_spaces, splitting(punctuation, "Isolated")});
  }
  throw lacking("pre-tokenizer", kind);
}

}  // namespace

Splitter read_splitter(const Json& description) {
  std::vector<Splitter> steps;
  for (const Json* step : steps_of(description, "pretokenizers")) {
    steps.push_back(read_one_splitter(*step));
  }
  return one_after_another(std::move(steps));
}

}  // namespace shoebox::tokens
