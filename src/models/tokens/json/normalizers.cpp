#include <unicode/locid.h>
#include <unicode/normalizer2.h>

#include "models/tokens/character_map.h"
#include "models/tokens/json/pattern.h"
#include "models/tokens/json/stages.h"

namespace shoebox::tokens {
namespace {

/// Far beyond any phrase, but replacements can multiply a text without end.
constexpr std::size_t longest_normalized = 1 << 20;

Normalizer chained(std::vector<Normalizer> steps) {
  return [steps = std::move(steps)](std::string text) {
    for (const Normalizer& step : steps) {
      text = step(text);
      if (text.size() > longest_normalized) {
        throw std::domain_error("it makes a phrase longer than 1 MiB");
      }
    }
    return text;
  };
}

Normalizer unicode_form(const std::string& form) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normalizer = icu::Normalizer2::getInstance(
      nullptr, form.starts_with("NFK") ? "nfkc" : "nfc",
      form.ends_with('C') ? UNORM2_COMPOSE : UNORM2_DECOMPOSE, status);
  if (U_FAILURE(status)) {
    throw lacking("normalizer", form);
  }
  return [normalizer](const std::string& text) {
    UErrorCode ignored = U_ZERO_ERROR;
    return to_utf8(normalizer->normalize(icu::UnicodeString::fromUTF8(text), ignored));
  };
}

Normalizer replacing(const Pattern& pattern, const std::string& replacement) {
  return [=](const std::string& text) { return pattern.replace(text, replacement); };
}

std::string lowered(const std::string& text) {
  return to_utf8(icu::UnicodeString::fromUTF8(text).toLower(icu::Locale::getRoot()));
}

std::string from_base64(const std::string& text) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string bytes;
  std::size_t bits = 0;
  int bit_count = 0;
  for (const char digit : text) {
    if (const std::size_t value = digits.find(digit); value != std::string_view::npos) {
      bits = bits << 6 | value;
      bit_count += 6;
    }
    if (bit_count >= 8) {
      bit_count -= 8;
      bytes.push_back(static_cast<char>(bits >> bit_count));
    }
  }
  return bytes;
}

Normalizer stripping(const Json& step) {
  std::vector<Normalizer> sides;
  if (value_or(step, "strip_left", true)) {
    sides.push_back(replacing(Pattern(R"(\A\s+)"), ""));
  }
  if (value_or(step, "strip_right", true)) {
    sides.push_back(replacing(Pattern(R"(\s+\z)"), ""));
  }
  return chained(std::move(sides));
}

Normalizer as_for_bert(const Json& step) {
  std::vector<Normalizer> steps;
  if (value_or(step, "clean_text", true)) {
    steps.push_back(replacing(Pattern(R"([\t\n\r\p{Z}])"), " "));
    steps.push_back(replacing(Pattern(R"([\p{Cc}\p{Cf}\p{Co}\x{fffd}])"), ""));
  }
  if (value_or(step, "handle_chinese_chars", true)) {
    const Pattern ideograph(R"([\x{3400}-\x{4dbf}\x{4e00}-\x{9fff}\x{f900}-\x{faff})"
                            R"(\x{20000}-\x{2ceaf}\x{2f800}-\x{2fa1f}])");
    steps.emplace_back([ideograph](const std::string& text) {
      std::string spaced;
      for (const Stretch& stretch : ideograph.divide(text)) {
        spaced += stretch.is_match ? " " + stretch.text + " " : stretch.text;
      }
      return spaced;
    });
  }
  const bool lowers = value_or(step, "lowercase", true);
  if (value_or(step, "strip_accents", lowers)) {
    steps.push_back(unicode_form("NFD"));
    steps.push_back(replacing(Pattern(R"(\p{Mn})"), ""));
  }
  if (lowers) {
    steps.emplace_back(lowered);
  }
  return chained(std::move(steps));
}

Normalizer read_one_normalizer(const Json& step) {
  const auto kind = step.at("type").get<std::string>();
  if (kind == "NFC" || kind == "NFD" || kind == "NFKC" || kind == "NFKD") {
    return unicode_form(kind);
  }
  if (kind == "Lowercase") {
    return lowered;
  }
  if (kind == "Replace") {
    return replacing(Pattern::read(step.at("pattern")), step.at("content").get<std::string>());
  }
  if (kind == "Strip") {
    return stripping(step);
  }
  if (kind == "StripAccents") {
    return replacing(Pattern(R"(\p{M})"), "");
  }
  if (kind == "Prepend") {
    return [prefix = step.at("prepend").get<std::string>()](const std::string& text) {
      return text.empty() ? text : prefix + text;
    };
  }
  if (kind == "Precompiled") {
    return [map = from_base64(value_or<std::string>(step, "precompiled_charsmap", ""))](
               const std::string& text) { return apply_character_map(map, text); };
  }
  if (kind == "BertNormalizer") {
    return as_for_bert(step);
  }
  throw lacking("normalizer", kind);
}

}  // namespace

Normalizer read_normalizer(const Json& description) {
  std::vector<Normalizer> steps;
  for (const Json* step : steps_of(description, "normalizers")) {
    steps.push_back(read_one_normalizer(*step));
  }
  return chained(std::move(steps));
}

}  // namespace shoebox::tokens
