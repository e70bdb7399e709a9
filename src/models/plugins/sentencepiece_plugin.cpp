#include "models/plugins/sentencepiece_plugin.h"

#include <sentencepiece_processor.h>

namespace shoebox {
namespace {

struct Processor final : PieceModel {
  [[nodiscard]] std::vector<int> encode(std::string_view text) const override {
    return processor.EncodeAsIds(text);
  }

  sentencepiece::SentencePieceProcessor processor;
};

class SentencePiece final : public SentencePiecePlugin {
 public:
  [[nodiscard]] std::unique_ptr<PieceModel> load(const std::string& path) const override {
    auto model = std::make_unique<Processor>();
    if (!model->processor.Load(path).ok()) {
      return nullptr;
    }
    return model;
  }
};

}  // namespace

extern "C" const void* shoebox_plugin() {
  static const SentencePiece sentence_piece;
  return static_cast<const SentencePiecePlugin*>(&sentence_piece);
}

}  // namespace shoebox
