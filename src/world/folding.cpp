#include "world/folding.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include "base/utf8.h"
#include "world/world_file.h"

namespace shoebox {
namespace {

using world_format::Character;

bool is_ascii(char byte) {
  return static_cast<unsigned char>(byte) < 0x80;
}

char lower_case(char byte) {
  return byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
}

/// Appends one form of the character at `offset`, and moves past it. Bytes that are not UTF-8 stay.
void append_form(std::string_view text, std::size_t& offset, world_format::Text Character::* form,
                 std::string& result) {
  const WorldFile& file = WorldFile::get();
  const std::size_t start = offset;
  const auto code = next_character(text, offset);
  const Character* character = code ? file.character(*code) : nullptr;
  result += character != nullptr ? file.text(character->*form) : text.substr(start, offset - start);
}

std::u32string characters_of(std::string_view text) {
  std::u32string characters;
  for (std::size_t offset = 0; offset < text.size();) {
    characters += next_character(text, offset).value_or(U'\uFFFD');
  }
  return characters;
}

}  // namespace

std::string fold(std::string_view text) {
  std::string folded;
  folded.reserve(text.size());
  for (std::size_t offset = 0; offset < text.size();) {
    if (is_ascii(text[offset])) {
      folded += lower_case(text[offset++]);
    } else {
      append_form(text, offset, &Character::folded, folded);
    }
  }
  return folded;
}

std::string name_key(std::string_view name) {
  std::string key;
  for (std::size_t offset = 0; offset < name.size();) {
    const char letter = lower_case(name[offset]);
    if (letter >= 'a' && letter <= 'z') {
      key += letter;
      ++offset;
    } else {
      append_form(name, offset, &Character::key, key);
    }
  }
  const auto are_spaces = [](char left, char right) { return left == ' ' && right == ' '; };
  key.erase(std::ranges::unique(key, are_spaces).begin(), key.end());
  key.erase(key.find_last_not_of(' ') + 1);
  return key.erase(0, key.find_first_not_of(' '));
}

int edit_distance(std::string_view first, std::string_view second) {
  const std::u32string from = characters_of(first);
  const std::u32string to = characters_of(second);
  std::vector<int> current(to.size() + 1);
  std::iota(current.begin(), current.end(), 0);
  std::vector<int> previous = current;
  std::vector<int> earlier = current;
  for (std::size_t row = 1; row <= from.size(); ++row) {
    std::swap(earlier, previous);
    std::swap(previous, current);
    current[0] = static_cast<int>(row);
    for (std::size_t column = 1; column <= to.size(); ++column) {
      const int change = from[row - 1] == to[column - 1] ? 0 : 1;
      current[column] =
          std::min({previous[column] + 1, current[column - 1] + 1, previous[column - 1] + change});
      const bool is_swap = row > 1 && column > 1 && from[row - 1] == to[column - 2] &&
                           from[row - 2] == to[column - 1];
      if (is_swap) {
        current[column] = std::min(current[column], earlier[column - 2] + 1);
      }
    }
  }
  return current.back();
}

}  // namespace shoebox
