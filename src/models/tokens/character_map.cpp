#include "models/tokens/character_map.h"

#include <cstdint>
#include <cstring>

#include "models/tokens/characters.h"

// A map is the size of a trie, the trie, and then replacements that each end in a zero byte. The
// trie is a double array of 32-bit units in the format of darts-clone.
namespace shoebox {
namespace {

constexpr std::uint32_t holds_value = 1U << 31;
constexpr std::uint32_t ends_a_key = 1U << 8;
constexpr std::uint32_t has_wide_offset = 1U << 9;

/// Beyond the end lies a unit that matches no byte.
std::uint32_t unit_at(std::string_view units, std::size_t place) {
  std::uint32_t unit = holds_value;
  if (place < units.size() / sizeof unit) {
    std::memcpy(&unit, &units[place * sizeof unit], sizeof unit);
  }
  return unit;
}

std::size_t offset_of(std::uint32_t unit) {
  return std::size_t{unit >> 10} << ((unit & has_wide_offset) != 0 ? 8 : 0);
}

struct CharacterRule {
  std::size_t length = 0;
  std::size_t replacement = 0;
};

CharacterRule longest_rule(std::string_view trie, std::string_view text) {
  CharacterRule rule;
  std::size_t place = offset_of(unit_at(trie, 0));
  for (std::size_t length = 1; length <= text.size(); ++length) {
    const auto byte = static_cast<unsigned char>(text[length - 1]);
    place ^= byte;
    const std::uint32_t unit = unit_at(trie, place);
    if ((unit & (holds_value | 0xff)) != byte) {
      break;
    }
    place ^= offset_of(unit);
    if ((unit & ends_a_key) != 0) {
      rule = {length, unit_at(trie, place) & ~holds_value};
    }
  }
  return rule;
}

}  // namespace

std::string apply_character_map(std::string_view map, std::string_view text) {
  const std::size_t trie_bytes = unit_at(map, 0);
  if (sizeof(std::uint32_t) + trie_bytes > map.size()) {
    return std::string(text);
  }
  const std::string_view trie = map.substr(sizeof(std::uint32_t), trie_bytes);
  const std::string_view replacements = map.substr(sizeof(std::uint32_t) + trie_bytes);
  std::string mapped;
  while (!text.empty()) {
    const CharacterRule rule = longest_rule(trie, text);
    if (rule.length > 0 && rule.replacement < replacements.size()) {
      const std::string_view rest = replacements.substr(rule.replacement);
      mapped += rest.substr(0, rest.find('\0'));
      text.remove_prefix(rule.length);
    } else {
      mapped += first_character(text);
      text.remove_prefix(first_character(text).size());
    }
  }
  return mapped;
}

}  // namespace shoebox
