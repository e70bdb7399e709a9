#include "models/tokens/phrase_tokenizer.h"

#include <fmt/format.h>

#include "base/files.h"
#include "base/utf8.h"
#include "models/embedding/config_file.h"
#include "models/plugins/plugin.h"
#include "models/plugins/tokenizers_plugin.h"
#include "models/tokens/cleaning.h"

namespace shoebox {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_tokenizer_bytes = 128 << 20;

/// Empty when neither file names one.
std::string padding_token_in(const fs::path& folder) {
  for (const char* name : {"tokenizer_config.json", "special_tokens_map.json"}) {
    const ConfigFile config = ConfigFile::or_empty(folder / name);
    const char* const key = config.has("/pad_token/content") ? "/pad_token/content" : "/pad_token";
    if (config.has(key)) {
      return config.text(key, "");
    }
  }
  return "";
}

template <typename Action>
auto blaming_tokenizer(const fs::path& file, const Action& action) {
  try {
    return action();
  } catch (const std::domain_error& problem) {
    throw Error(ErrorKind::unsupported,
                fmt::format("Cannot use the tokenizer in {}: {}. Replace it with the maker's file, "
                            "or choose another model.",
                            escape_invalid_utf8(file.native()), problem.what()));
  }
}

class CleaningTokenizer final : public PhraseTokenizer {
 public:
  CleaningTokenizer(fs::path file, bool is_canonical)
      : file_(std::move(file)), is_canonical_(is_canonical) {
    const MappedFile mapped(file_);
    if (mapped.bytes().size() > max_tokenizer_bytes) {
      throw std::domain_error("it is over 128 MiB");
    }
    pipeline_ = plugin<TokenizersPlugin>().load(
        {reinterpret_cast<const char*>(mapped.bytes().data()), mapped.bytes().size()},
        padding_token_in(file_.parent_path()));
  }

  [[nodiscard]] TokenIds tokenize(std::string_view text, std::size_t length) const override {
    text = text.substr(0, length * max_bytes_per_id);
    const std::string clean =
        is_canonical_ ? canonical_text(text) : with_single_spaces(in_lower_case(text));
    return blaming_tokenizer(file_, [&] { return pipeline_->tokenize(clean, length); });
  }

 private:
  fs::path file_;
  bool is_canonical_;
  std::unique_ptr<const PhraseTokenizer> pipeline_;
};

}  // namespace

std::unique_ptr<const PhraseTokenizer> load_tokenizer_json(const fs::path& file,
                                                           bool is_canonical) {
  return blaming_tokenizer(file,
                           [&] { return std::make_unique<CleaningTokenizer>(file, is_canonical); });
}

}  // namespace shoebox
