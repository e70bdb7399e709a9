#include "models/siglip/checkpoint.h"

#include <fmt/format.h>

#include "models/arithmetic/products.h"
#include "models/embedding/dual_encoder.h"
#include "models/embedding/model_files.h"
#include "models/embedding/picture_recipe.h"
#include "models/siglip/embedding_role.h"
#include "models/weights/safetensors.h"

namespace shoebox {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t head_width_multiple = 8;
/// SigLIP 2 has Gemma's tokenizer. SigLIP has 32,000 pieces, or 250,000 when it is multilingual.
constexpr double gemma_pieces = 256'000;

/// config.json leaves out whatever equals the default of the `transformers` library.
EncoderConfig read_encoder(const ConfigFile& file, const std::string& section, const char* tower,
                           std::size_t tokens) {
  const std::size_t hidden_width = file.size(section + "intermediate_size", 3072);
  EncoderConfig config{
      .tower = tower,
      .tokens = tokens,
      .width = file.size(section + "hidden_size", 768),
      .hidden_width = (hidden_width + block_length - 1) / block_length * block_length,
      .heads = file.size(section + "num_attention_heads", 12),
      .layers = file.size(section + "num_hidden_layers", 12),
      .epsilon = static_cast<float>(file.number(section + "layer_norm_eps", 1e-6)),
      .stored_hidden_width = hidden_width};
  file.require(file.text(section + "hidden_act", "gelu_pytorch_tanh") == "gelu_pytorch_tanh",
               "hidden_act is not gelu_pytorch_tanh");
  file.require(config.width % block_length == 0,
               fmt::format("hidden_size is not a multiple of {}", block_length));
  file.require(
      config.width % (config.heads * head_width_multiple) == 0,
      fmt::format("its heads do not divide its width into multiples of {}", head_width_multiple));
  file.require(tokens >= 1 && tokens <= ConfigFile::max_size,
               fmt::format("it needs 1 to {} tokens", ConfigFile::max_size));
  return config;
}

void read_sizes(const ConfigFile& file, Checkpoint& checkpoint) {
  const std::string type = file.text("/model_type", "");
  file.require(type != "siglip2", "it is a NaFlex model, which takes pictures of any shape");
  file.require(type == "siglip",
               "model_type is not siglip, and other models run only when exported to ONNX");
  checkpoint.picture_side = file.size("/vision_config/image_size", 224);
  checkpoint.patch_side = file.size("/vision_config/patch_size", 16);
  file.require(checkpoint.picture_side <= max_picture_side,
               fmt::format("image_size is over {}", max_picture_side));
  // What whole patches leave over at the right and the bottom is not looked at.
  const std::size_t patches = checkpoint.picture_side / checkpoint.patch_side;
  checkpoint.image = read_encoder(file, "/vision_config/", "vision_model", patches * patches);
  checkpoint.text = read_encoder(file, "/text_config/", "text_model",
                                 file.size("/text_config/max_position_embeddings", 64));
  file.require(
      file.size("/text_config/projection_size", checkpoint.text.width) == checkpoint.image.width,
      "its towers give vectors of different lengths");
}

/// The image tower takes a squashed picture, with levels from −1 to 1.
void check_recipe(const fs::path& folder) {
  const ConfigFile file = ConfigFile::or_empty(folder / "preprocessor_config.json");
  const PictureRecipe recipe = read_transformers_recipe(file, true);
  file.require(recipe == PictureRecipe{.side = recipe.side},
               "it prepares pictures in another way than SigLIP does");
}

fs::path checkpoint_folder(const ModelSettings& settings) {
  if (auto own = own_embedding_folder(settings)) {
    return std::move(*own);
  }
  return find_model(embedding_role(), settings).front().parent_path();
}

}  // namespace

ModelRole embedding_role() {
  const std::string repository = "google/siglip2-base-patch16-224";
  const std::string revision = "75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2";
  return {"embedding",
          {{repository, revision, "config.json", 253,
            "fe8b5fe6d5734360678fd71c11c21e1ea3364bd8598d34295d9206335973ffd7",
            "c8cd2a20e58a738f44f267ae19f9568ff1095698"},
           {repository, revision, "tokenizer.model", 4'241'003,
            "61a7b147390c64585d6c3543dd6fc636906c9af3865a5548f27f31aee1d4c8e2"},
           {repository, revision, "model.safetensors", 1'500'800'904,
            "612923381c76ec5a9bed335d1c48827e3f2e506ac31b044b63b2031fadee6a0b"}}};
}

Checkpoint find_checkpoint(const ModelSettings& settings) {
  const fs::path folder = checkpoint_folder(settings);
  const ConfigFile config(needed_file_in(folder, {"config.json"}));
  Checkpoint checkpoint{
      .weights = needed_file_in(folder, {"model.safetensors", "model.safetensors.index.json"})};
  read_sizes(config, checkpoint);
  check_recipe(folder);
  checkpoint.tokenizer =
      needed_file_in(folder, {"tokenizer.model", "spiece.model", "tokenizer.json"});
  checkpoint.is_first_siglip =
      checkpoint.tokenizer.filename() != "tokenizer.model" && describes_first_siglip(config);
  checkpoint.name = fmt::format("{}-{:016x}", checkpoint.is_first_siglip ? "siglip" : "siglip2",
                                hash_of_samples(safetensors_files(checkpoint.weights)));
  return checkpoint;
}

bool describes_first_siglip(const ConfigFile& config) {
  return config.text("/model_type", "") == "siglip" &&
         config.number("/text_config/vocab_size", 0) < gemma_pieces;
}

}  // namespace shoebox
