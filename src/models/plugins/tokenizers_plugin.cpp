#include "models/plugins/tokenizers_plugin.h"

#include <algorithm>
#include <map>

#include "models/tokens/json/stages.h"

namespace shoebox::tokens {
namespace {

const Json& part_of(const Json& file, const char* key) {
  static const Json absent;
  return file.contains(key) ? file.at(key) : absent;
}

/// The ids that go around a phrase's own.
struct Marks {
  std::vector<int> opening;
  std::vector<int> closing;
};

void read_template(const Json& step, Marks& marks) {
  std::vector<int>* side = &marks.opening;
  for (const Json& item : step.at("single")) {
    if (item.contains("Sequence")) {
      side = &marks.closing;
      continue;
    }
    const auto name = item.at("SpecialToken").at("id").get<std::string>();
    for (const Json& id : step.at("special_tokens").at(name).at("ids")) {
      side->push_back(id.get<int>());
    }
  }
}

Marks read_marks(const Json& description) {
  Marks marks;
  for (const Json* step : steps_of(description, "processors")) {
    const auto kind = step->at("type").get<std::string>();
    if (kind == "TemplateProcessing") {
      read_template(*step, marks);
    } else if (kind == "RobertaProcessing" || kind == "BertProcessing") {
      marks = {{step->at("cls").at(1).get<int>()}, {step->at("sep").at(1).get<int>()}};
    } else if (kind != "ByteLevel") {
      throw lacking("post-processor", kind);
    }
  }
  return marks;
}

class Pipeline final : public PhraseTokenizer {
 public:
  Pipeline(const Json& file, const std::string& padding_token)
      : normalize_(read_normalizer(part_of(file, "normalizer"))),
        split_(read_splitter(part_of(file, "pre_tokenizer"))),
        model_(read_piece_model(file.at("model"))),
        marks_(read_marks(part_of(file, "post_processor"))),
        padding_(model_->id_of(padding_token)
                     .value_or(value_or(part_of(file, "padding"), "pad_id", 0))) {
    for (const Json& added : part_of(file, "added_tokens")) {
      const auto text = added.at("content").get<std::string>();
      // As in `tokenizers`, the vocabulary's id counts where the two differ.
      const int id = model_->id_of(text).value_or(added.at("id").get<int>());
      padding_ = text == padding_token ? id : padding_;
      // A phrase that spells a mark, such as the end's, means only its letters.
      if (!value_or(added, "special", false) && !text.empty()) {
        whole_tokens_.emplace(text, id);
      }
    }
  }

  [[nodiscard]] TokenIds tokenize(std::string_view text, std::size_t length) const override {
    if (length <= marks_.opening.size() + marks_.closing.size()) {
      throw std::domain_error("its marks leave no room for a phrase");
    }
    std::vector<int> ids = marks_.opening;
    std::size_t plain = 0;
    while (plain < text.size()) {
      const auto whole = std::ranges::find_if(whole_tokens_, [&](const auto& token) {
        return text.substr(plain).starts_with(token.first);
      });
      if (whole == whole_tokens_.end()) {
        ++plain;
        continue;
      }
      append_plain(text.substr(0, plain), ids);
      ids.push_back(whole->second);
      text.remove_prefix(std::exchange(plain, 0) + whole->first.size());
    }
    append_plain(text, ids);

    ids.resize(std::min(ids.size(), length - marks_.closing.size()));
    ids.insert(ids.end(), marks_.closing.begin(), marks_.closing.end());
    const std::size_t used = ids.size();
    ids.resize(length, padding_);
    return {std::move(ids), used};
  }

 private:
  void append_plain(std::string_view text, std::vector<int>& ids) const {
    for (const std::string& word : split_(normalize_(std::string(text)))) {
      model_->append_ids(word, ids);
    }
  }

  Normalizer normalize_;
  Splitter split_;
  std::unique_ptr<const PieceModel> model_;
  Marks marks_;
  int padding_;
  /// Matched before anything else. Each comes before those that it starts with.
  std::map<std::string, int, std::greater<>> whole_tokens_;
};

class Tokenizers final : public TokenizersPlugin {
 public:
  [[nodiscard]] std::unique_ptr<const PhraseTokenizer> load(
      std::string_view json, const std::string& padding_token) const override {
    try {
      return std::make_unique<Pipeline>(Json::parse(json), padding_token);
    } catch (const Json::exception&) {
      throw std::domain_error("it is damaged");
    }
  }
};

}  // namespace

extern "C" const void* shoebox_plugin() {
  static const Tokenizers tokenizers;
  return static_cast<const TokenizersPlugin*>(&tokenizers);
}

}  // namespace shoebox::tokens
