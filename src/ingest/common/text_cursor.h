#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string_view>

#include "ingest/common/ascii.h"

namespace shoebox {

/// Reads text from left to right. A call that finds nothing does not move; copy it to look ahead.
class TextCursor {
 public:
  explicit TextCursor(std::string_view text) : rest_(text) {}

  [[nodiscard]] std::string_view rest() const { return rest_; }
  [[nodiscard]] bool is_at_end() const { return rest_.empty(); }

  [[nodiscard]] std::size_t digits_ahead() const {
    return std::ranges::find_if_not(rest_, is_ascii_digit) - rest_.begin();
  }

  /// The next `count` digits, at most nine, even when more follow.
  std::optional<int> take_digits(std::size_t count) {
    if (digits_ahead() < count) {
      return std::nullopt;
    }
    int number = 0;
    for (const char digit : take(count)) {
      number = number * 10 + (digit - '0');
    }
    return number;
  }

  /// A whole run of digits, if it has a length in this range.
  std::optional<int> take_number(std::size_t shortest, std::size_t longest) {
    const std::size_t count = digits_ahead();
    return count >= shortest && count <= longest ? take_digits(count) : std::nullopt;
  }

  std::string_view take_until_digit() {
    return take(std::ranges::find_if(rest_, is_ascii_digit) - rest_.begin());
  }

  /// Skips the first of `choices` that comes next.
  bool skip(std::initializer_list<std::string_view> choices) {
    for (const std::string_view choice : choices) {
      if (rest_.starts_with(choice)) {
        take(choice.size());
        return true;
      }
    }
    return false;
  }

  void skip_digits() { take(digits_ahead()); }

 private:
  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view rest_;
};

}  // namespace shoebox
