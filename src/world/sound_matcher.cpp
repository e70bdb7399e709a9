#include "world/sound_matcher.h"

#include <array>
#include <cmath>

#include "base/utf8.h"
#include "world/world_file.h"

namespace shoebox {
namespace {

using namespace world_format;

constexpr std::size_t fewest_characters = 2;
constexpr std::size_t most_characters = 10;
constexpr std::size_t most_letters = 28;
constexpr std::size_t most_letters_per_sound = 2;
constexpr std::size_t longest_spelling = 4;

// Evidence is the logarithm of how much likelier the letters are as a spelling of the sounds than
// as any name at all.
constexpr float evidence_per_letter = 2.6F;
/// For a letter that no sound explains.
constexpr float stray_letter = -5;
/// The logarithm of the chance below which a name's first letter rules it out.
constexpr float unlikely_start = -4.5F;
/// An alignment that falls this low is given up.
constexpr float hopeless = -7;
/// Closeness is one half at this evidence, and rises along a logistic curve of this width.
constexpr float even_evidence = 5;
constexpr float evidence_scale = 2.5F;
/// The mean oddness of characters above which they are an ordinary word.
constexpr float most_oddness = 3;

/// The best evidence so far, by the number of letters used.
using Alignments = std::array<float, most_letters + 1>;

Alignments no_alignments() {
  Alignments alignments;
  alignments.fill(hopeless);
  return alignments;
}

std::uint32_t bit_of(char letter) {
  return letter >= 'a' && letter <= 'z' ? 1U << (letter - 'a') : 0;
}

std::uint32_t likely_first_letters(std::span<const std::span<const Spelling>> sounds) {
  std::uint32_t letters = 0;
  float silence_so_far = 0;
  for (const auto spellings : sounds) {
    float silence = unlikely_start;
    for (const Spelling& spelling : spellings) {
      if (spelling.letters == 0) {
        silence = spelling.log_chance;
      } else if (silence_so_far + spelling.log_chance > unlikely_start) {
        letters |= bit_of(static_cast<char>(spelling.letters & 0xFF));
      }
    }
    silence_so_far += silence;
  }
  return letters;
}

/// Extends each live alignment by one sound.
Alignments advance(const Alignments& before, std::span<const Spelling> spellings,
                   std::string_view letters) {
  Alignments after = no_alignments();
  for (std::size_t start = 0; start <= letters.size(); ++start) {
    if (before[start] <= hopeless) {
      continue;
    }
    std::uint32_t packed = 0;
    for (std::size_t length = 0; length <= longest_spelling && start + length <= letters.size();
         ++length) {
      if (length > 0) {
        packed |= static_cast<std::uint32_t>(letters[start + length - 1]) << (8 * (length - 1));
      }
      const auto found = std::ranges::lower_bound(spellings, packed, {}, &Spelling::letters);
      if (found != spellings.end() && found->letters == packed) {
        const float gain = found->log_chance + evidence_per_letter * static_cast<float>(length);
        after[start + length] = std::max(after[start + length], before[start] + gain);
      }
    }
  }
  for (std::size_t used = 1; used <= letters.size(); ++used) {
    after[used] = std::max(after[used], after[used - 1] + stray_letter);
  }
  return after;
}

}  // namespace

std::optional<SoundMatcher> SoundMatcher::of(std::string_view key) {
  const WorldFile& file = WorldFile::get();
  SoundMatcher matcher;
  std::size_t count = 0;
  for (std::size_t offset = 0; offset < key.size(); ++count) {
    const auto code = next_character(key, offset);
    const Character* character = code ? file.character(*code) : nullptr;
    if (character == nullptr || character->final.count == 0 || count == most_characters) {
      return std::nullopt;
    }
    matcher.oddness_ += character->oddness;
    for (const Range sound : {character->initial, character->final}) {
      matcher.sounds_.push_back(file.records<Spelling>(Section::spellings, sound));
    }
  }
  if (count < fewest_characters || matcher.oddness_ > most_oddness * static_cast<float>(count)) {
    return std::nullopt;
  }
  matcher.first_letters_ = likely_first_letters(matcher.sounds_);
  return matcher;
}

float SoundMatcher::closeness(std::string_view latin_key) const {
  if (latin_key.empty() || (first_letters_ & bit_of(latin_key.front())) == 0) {
    return 0;
  }
  std::array<char, most_letters> buffer{};
  std::size_t length = 0;
  for (const char letter : latin_key) {
    if (letter == ' ') {
      continue;
    }
    if (bit_of(letter) == 0 || length == most_letters) {
      return 0;
    }
    buffer[length++] = letter;
  }
  if (length > most_letters_per_sound * sounds_.size() + 1 || 2 * length < sounds_.size()) {
    return 0;
  }
  Alignments alignments = no_alignments();
  alignments[0] = 0;
  for (const auto spellings : sounds_) {
    alignments = advance(alignments, spellings, {buffer.data(), length});
    if (std::ranges::max(alignments) <= hopeless) {
      return 0;
    }
  }
  const float evidence = alignments[length] - oddness_;
  return 1 / (1 + std::exp((even_evidence - evidence) / evidence_scale));
}

}  // namespace shoebox
