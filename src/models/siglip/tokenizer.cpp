#include "models/siglip/tokenizer.h"

#include <algorithm>

#include <fmt/format.h>
#include <unicode/locid.h>
#include <unicode/unistr.h>

#include "base/utf8.h"
#include "models/plugins/plugin.h"
#include "shoebox/error.h"

namespace shoebox {
namespace {

constexpr int padding_id = 0;
constexpr int end_id = 1;
/// Longer than any piece, so text beyond this many bytes an id could never be used.
constexpr std::size_t max_bytes_per_id = 256;

/// Bytes that are not UTF-8 become U+FFFD.
std::string lower_case(std::string_view text) {
  std::string lowered;
  icu::UnicodeString::fromUTF8(text).toLower(icu::Locale::getRoot()).toUTF8String(lowered);
  return lowered;
}

}  // namespace

Tokenizer::Tokenizer(const std::filesystem::path& path)
    : pieces_(plugin<SentencePiecePlugin>().load(path)) {
  if (!pieces_) {
    throw Error(ErrorKind::unsupported,
                fmt::format("{} is not a SentencePiece model. Replace the file with the maker's.",
                            escape_invalid_utf8(path.native())));
  }
}

std::vector<int> Tokenizer::encode(std::string_view text, std::size_t length) const {
  std::vector<int> ids = pieces_->encode(lower_case(text.substr(0, length * max_bytes_per_id)));
  ids.resize(std::min(ids.size(), length - 1));
  ids.push_back(end_id);
  ids.resize(length, padding_id);
  return ids;
}

}  // namespace shoebox
