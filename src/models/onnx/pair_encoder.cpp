#include "models/onnx/pair_encoder.h"

#include <algorithm>
#include <numeric>

#include <fmt/ranges.h>

#include "base/cores.h"
#include "base/utf8.h"
#include "models/cache_folder.h"
#include "models/embedding/on_demand.h"
#include "models/plugins/onnx_plugin.h"
#include "models/plugins/plugin.h"
#include "models/tokens/phrase_tokenizer.h"
#include "models/weights/packed_file.h"

namespace shoebox {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_phrase_threads = 4;

/// A network, and which of its outputs is the embedding.
class PairHalf {
 public:
  PairHalf(const fs::path& file, TowerOptions options, bool is_siglip)
      : name_(escape_invalid_utf8(file.native())),
        network_(plugin<OnnxPlugin>().load_tower(file, name_, options)),
        output_(choose_output(is_siglip)) {}

  [[nodiscard]] const TowerNetwork& network() const { return *network_; }

  [[nodiscard]] std::vector<float> run(std::span<const FloatTensor> inputs) const {
    FloatTensor result = network_->run(inputs, output_);
    require(!result.shape.empty() && result.shape.back() == std::ssize(result.values) &&
                result.values.size() <= ConfigFile::max_size,
            fmt::format("{} has the shape {}, and is not one vector", output_, result.shape));
    return std::move(result.values);
  }

  void require(bool condition, std::string_view otherwise) const {
    if (!condition) {
      throw Error(ErrorKind::unsupported,
                  fmt::format("Cannot use the model {}: {}. Export each tower with its projection, "
                              "as Immich and Optimum do.",
                              name_, otherwise));
    }
  }

 private:
  [[nodiscard]] std::string choose_output(bool is_siglip) const {
    const std::vector<std::string>& names = network_->output_names();
    // CLIP's pooler_output comes before its projection, and so lies in a space of its own.
    const auto found = std::ranges::find_if(names, [&](const std::string& name) {
      return name == "image_embeds" || name == "text_embeds" ||
             (name == "pooler_output" ? is_siglip : names.size() == 1);
    });
    require(found != names.end(), "none of its outputs is image_embeds or text_embeds");
    return *found;
  }

  std::string name_;
  std::unique_ptr<const TowerNetwork> network_;
  std::string output_;
};

class PictureHalf {
 public:
  explicit PictureHalf(const OnnxPair& pair)
      : recipe_(pair.recipe), half_(pair.picture_network, {.tries_cuda = true}, pair.is_siglip) {
    const std::vector<NetworkInput>& inputs = half_.network().inputs();
    half_.require(inputs.size() == 1, "it takes more than a picture");
    takes_pixels_as_they_are_ = inputs.front().takes_bytes;
  }

  [[nodiscard]] const TowerNetwork& network() const { return half_.network(); }

  [[nodiscard]] std::vector<float> run(std::span<const std::uint8_t> pixels) const {
    const std::size_t area = recipe_.side * recipe_.side;
    if (pixels.size() != area * colours) {
      throw Error(ErrorKind::bad_input,
                  fmt::format("The model cannot take a picture of {} bytes. Give it RGB, {} pixels "
                              "a side.",
                              pixels.size(), recipe_.side));
    }
    const auto side = static_cast<std::int64_t>(recipe_.side);
    FloatTensor input{{1, side, side, colours}, {pixels.begin(), pixels.end()}};
    if (!takes_pixels_as_they_are_) {
      input.shape = {1, colours, side, side};
      for (std::size_t place = 0; place < pixels.size(); ++place) {
        const std::size_t colour = place % colours;
        input.values[colour * area + place / colours] =
            (pixels[place] - recipe_.mean[colour]) / recipe_.deviation[colour];
      }
    }
    return half_.run({&input, 1});
  }

 private:
  static constexpr int colours = 3;

  PictureRecipe recipe_;
  PairHalf half_;
  bool takes_pixels_as_they_are_ = false;
};

class PhraseHalf {
 public:
  explicit PhraseHalf(const OnnxPair& pair)
      : tokenizer_(load_tokenizer_json(pair.tokenizer, pair.has_canonical_text)),
        half_(pair.text_network,
              {.threads = std::min<std::size_t>(usable_cores(), most_phrase_threads)},
              pair.is_siglip),
        length_(pair.context_length),
        attends_to_padding_(pair.is_siglip) {
    const std::vector<NetworkInput>& inputs = half_.network().inputs();
    half_.require(!inputs.empty() && inputs.front().shape.size() == 2 &&
                      inputs.front().shape.back() <= std::int64_t{ConfigFile::max_size},
                  "it does not take a row of tokens");
    if (const std::int64_t fixed = inputs.front().shape.back(); fixed > 0) {
      length_ = fixed;
    }
  }

  [[nodiscard]] std::vector<float> run(std::string_view phrase) const {
    const TokenIds tokens = tokenizer_->tokenize(phrase, length_);
    std::vector<FloatTensor> values;
    for (const NetworkInput& input : half_.network().inputs()) {
      values.push_back({{1, static_cast<std::int64_t>(length_)}, row_for(input.name, tokens)});
    }
    return half_.run(values);
  }

 private:
  [[nodiscard]] std::vector<float> row_for(const std::string& input, const TokenIds& tokens) const {
    std::vector<float> row(length_);
    if (input == "attention_mask") {
      std::fill_n(row.begin(), attends_to_padding_ ? length_ : tokens.used, 1);
    } else if (input == "position_ids") {
      std::iota(row.begin(), row.end(), 0);
    } else if (input != "token_type_ids") {
      half_.require(input == "input_ids" || input == half_.network().inputs().front().name,
                    "it takes an unknown input, " + input);
      row.assign(tokens.ids.begin(), tokens.ids.end());
    }
    return row;
  }

  std::unique_ptr<const PhraseTokenizer> tokenizer_;
  PairHalf half_;
  std::size_t length_;
  bool attends_to_padding_;
};

class PairEncoder final : public DualEncoder {
 public:
  explicit PairEncoder(OnnxPair pair) : pair_(std::move(pair)) {}

  [[nodiscard]] EncoderFacts facts() const override {
    return {pair_.name, "ONNX", pair_.recipe.side, pair_.recipe.crops};
  }

  /// Only a run tells for sure, so its answer is kept: most callers need no network.
  std::size_t dimensions() override {
    const fs::path kept = model_cache_folder() / (pair_.name + "-empty-phrase");
    if (const auto file = map_packed_file(kept)) {
      return PackReader(*file).next<float>().size();
    }
    const std::vector<float> vector = phrases_.get(pair_).run("");
    PackWriter writer;
    writer.add(vector);
    std::move(writer).save(kept);
    return vector.size();
  }

  PictureRunner picture_runner() override {
    return [half = &pictures_.get(pair_)](auto pixels) { return half->run(pixels); };
  }

  PhraseRunner phrase_runner(std::size_t /*cores*/) override {
    return [half = &phrases_.get(pair_)](auto phrase) { return half->run(phrase); };
  }

  std::string device_note() override {
    if (!plugin<OnnxPlugin>().has_cuda()) {
      return "";
    }
    const std::string& obstacle = pictures_.get(pair_).network().obstacle_to_cuda();
    return obstacle.empty() ? "Pictures are embedded on the graphics card, with CUDA."
                            : "CUDA cannot be used, so pictures are embedded on the processor. "
                              "ONNX Runtime says: " +
                                  obstacle;
  }

 private:
  OnnxPair pair_;
  OnDemand<PictureHalf> pictures_;
  OnDemand<PhraseHalf> phrases_;
};

}  // namespace

std::unique_ptr<DualEncoder> make_pair_encoder(OnnxPair pair) {
  return std::make_unique<PairEncoder>(std::move(pair));
}

}  // namespace shoebox
