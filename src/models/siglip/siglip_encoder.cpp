#include "models/siglip/siglip_encoder.h"

#include <future>

#include "models/arithmetic/choice.h"
#include "models/embedding/on_demand.h"
#include "models/siglip/image_tower.h"
#include "models/siglip/text_tower.h"
#include "models/siglip/tokenizer.h"

namespace shoebox {
namespace {

class SiglipEncoder final : public DualEncoder {
 public:
  SiglipEncoder(Checkpoint checkpoint, ModelSettings settings)
      : checkpoint_(std::move(checkpoint)), settings_(std::move(settings)) {}

  [[nodiscard]] EncoderFacts facts() const override {
    return {.name = checkpoint_.name,
            .kind = checkpoint_.is_first_siglip ? "SigLIP" : "SigLIP 2",
            .picture_side = checkpoint_.picture_side};
  }

  std::size_t dimensions() override { return checkpoint_.image.width; }

  PictureRunner picture_runner() override {
    const ImageTower& tower = image_.get(checkpoint_, arithmetic_candidates(), settings_);
    return [pass = std::make_shared<ImagePass>(tower)](auto pixels) { return pass->run(pixels); };
  }

  PhraseRunner phrase_runner(std::size_t cores) override {
    auto loading = std::async(std::launch::async, [this] {
      return &tokenizer_.get(checkpoint_.tokenizer, checkpoint_.is_first_siglip);
    });
    const TextTower& tower = text_.get(checkpoint_, arithmetic_candidates(), settings_);
    auto pass = std::make_shared<TextPass>(tower, cores);
    return [pass, tokenizer = loading.get(), length = tower.config.tokens](auto phrase) {
      return pass->run(tokenizer->encode(phrase, length));
    };
  }

 private:
  Checkpoint checkpoint_;
  ModelSettings settings_;
  OnDemand<ImageTower> image_;
  OnDemand<TextTower> text_;
  OnDemand<Tokenizer> tokenizer_;
};

}  // namespace

std::unique_ptr<DualEncoder> make_siglip_encoder(Checkpoint checkpoint,
                                                 const ModelSettings& settings) {
  return std::make_unique<SiglipEncoder>(std::move(checkpoint), settings);
}

}  // namespace shoebox
