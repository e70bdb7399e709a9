#include "models/siglip/checkpoint.h"

#include <algorithm>

#include <fcntl.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <xxhash.h>

#include "base/files.h"
#include "base/utf8.h"
#include "models/arithmetic/products.h"
#include "models/siglip/embedding_role.h"
#include "models/weights/safetensors.h"

namespace shoebox {
namespace {

using Json = nlohmann::json;

constexpr std::uintmax_t max_config_bytes = 1 << 20;
constexpr std::size_t max_size = 16384;

/// Hashes samples from all over the file, since hashing the whole takes seconds.
/// Libraries store this name: a change to how it is made has every photo embedded again.
std::string name_of_weights(const std::filesystem::path& path) {
  constexpr std::uint64_t samples = 16;
  constexpr std::uint64_t sample_bytes = 4096;
  const Descriptor file = open_file(path, O_RDONLY);
  const std::uint64_t size = std::filesystem::file_size(path);
  std::vector<std::byte> sample(std::min(sample_bytes, size));
  std::uint64_t hash = size;
  for (std::uint64_t index = 0; index < samples; ++index) {
    read_exactly(file, (size - sample.size()) * index / (samples - 1), sample, path);
    hash = XXH3_64bits_withSeed(sample.data(), sample.size(), hash);
  }
  return fmt::format("siglip2-{:016x}", hash);
}

void require(bool condition, const std::string& otherwise) {
  if (!condition) {
    throw std::domain_error(otherwise);
  }
}

/// config.json leaves out whatever equals the default of the `transformers` library.
std::size_t read_size(const Json& section, const char* key, std::size_t default_size) {
  const auto size = section.value(key, static_cast<double>(default_size));
  require(size >= 1 && size <= max_size, fmt::format("{} is not from 1 to {}", key, max_size));
  return static_cast<std::size_t>(size);
}

EncoderConfig read_encoder(const Json& section, const char* tower, std::size_t tokens) {
  const std::size_t hidden_width = read_size(section, "intermediate_size", 3072);
  EncoderConfig config{
      .tower = tower,
      .tokens = tokens,
      .width = read_size(section, "hidden_size", 768),
      .hidden_width = (hidden_width + block_length - 1) / block_length * block_length,
      .heads = read_size(section, "num_attention_heads", 12),
      .layers = read_size(section, "num_hidden_layers", 12),
      .epsilon = section.value("layer_norm_eps", 1e-6F),
      .stored_hidden_width = hidden_width};
  require(section.value("hidden_act", "gelu_pytorch_tanh") == "gelu_pytorch_tanh",
          "hidden_act is not gelu_pytorch_tanh");
  require(config.width % block_length == 0,
          fmt::format("hidden_size is not a multiple of {}", block_length));
  require(config.width % config.heads == 0, "its heads do not divide its width");
  require(tokens >= 1 && tokens <= max_size, fmt::format("it needs 1 to {} tokens", max_size));
  return config;
}

void read_config(const std::filesystem::path& path, Checkpoint& checkpoint) {
  require(std::filesystem::file_size(path) <= max_config_bytes, "it is over 1 MiB");
  const Json config = Json::parse(read_file(path));
  require(config.value("model_type", "") == "siglip", "model_type is not siglip");
  const Json& image = config.at("vision_config");
  const Json& text = config.at("text_config");
  checkpoint.picture_side = read_size(image, "image_size", 224);
  checkpoint.patch_side = read_size(image, "patch_size", 16);
  const std::size_t patches = checkpoint.picture_side / checkpoint.patch_side;
  checkpoint.image = read_encoder(image, "vision_model", patches * patches);
  checkpoint.text =
      read_encoder(text, "text_model", read_size(text, "max_position_embeddings", 64));
  require(read_size(text, "projection_size", checkpoint.text.width) == checkpoint.image.width,
          "its towers give vectors of different lengths");
}

Error unusable_config(const std::filesystem::path& path, std::string_view cause) {
  return {ErrorKind::unsupported,
          fmt::format("Cannot use the model that {} describes: {}. Use a SigLIP 2 model of fixed "
                      "resolution, such as the default one.",
                      escape_invalid_utf8(path.native()), cause)};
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
  const auto paths = find_model(embedding_role(), settings);
  const auto& config = paths[0];
  Checkpoint checkpoint{
      .name = name_of_weights(paths[2]), .weights = paths[2], .tokenizer = paths[1]};
  try {
    read_config(config, checkpoint);
  } catch (const Json::exception&) {
    throw unusable_config(config, "the file is damaged");
  } catch (const std::domain_error& problem) {
    throw unusable_config(config, problem.what());
  }
  return checkpoint;
}

}  // namespace shoebox
