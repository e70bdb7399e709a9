#include "models/tokens/json/pattern.h"

namespace shoebox::tokens {
namespace {

/// In ICU's steps, which take about a millisecond each.
constexpr int longest_match_time = 1000;

}  // namespace

Pattern::Pattern(const std::string& expression, bool is_plain) {
  UErrorCode status = U_ZERO_ERROR;
  compiled_.reset(icu::RegexPattern::compile(icu::UnicodeString::fromUTF8(expression),
                                             is_plain ? UREGEX_LITERAL : 0, status));
  if (U_FAILURE(status)) {
    throw std::domain_error("one of its regular expressions cannot be read");
  }
}

Pattern Pattern::read(const Json& description) {
  const bool is_plain = description.contains("String");
  return Pattern(description.at(is_plain ? "String" : "Regex").get<std::string>(), is_plain);
}

std::vector<Stretch> Pattern::divide(const std::string& text) const {
  const icu::UnicodeString wide = icu::UnicodeString::fromUTF8(text);
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<icu::RegexMatcher> matcher(compiled_->matcher(wide, status));
  matcher->setTimeLimit(longest_match_time, status);
  std::vector<Stretch> stretches;
  int done = 0;
  const auto take_until = [&](int end, bool is_match) {
    if (end > done) {
      stretches.push_back({to_utf8(wide.tempSubStringBetween(done, end)), is_match});
      done = end;
    }
  };
  while (matcher->find(status)) {
    take_until(matcher->start(status), false);
    take_until(matcher->end(status), true);
  }
  if (U_FAILURE(status)) {
    throw std::domain_error("one of its regular expressions takes too long");
  }
  take_until(wide.length(), false);
  return stretches;
}

std::string Pattern::replace(const std::string& text, const std::string& replacement) const {
  std::string replaced;
  for (const Stretch& stretch : divide(text)) {
    replaced += stretch.is_match ? replacement : stretch.text;
  }
  return replaced;
}

}  // namespace shoebox::tokens
