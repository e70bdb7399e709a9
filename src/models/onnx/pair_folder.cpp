#include "models/onnx/pair_folder.h"

#include <algorithm>
#include <set>

#include <fmt/ranges.h>
#include <xxhash.h>

#include "base/files.h"
#include "models/embedding/model_files.h"
#include "models/siglip/checkpoint.h"

namespace shoebox {
namespace {

namespace fs = std::filesystem;
using FileNames = std::vector<std::string_view>;

constexpr std::string_view immich_pictures = "visual/model.onnx";
constexpr std::string_view immich_text = "textual/model.onnx";

/// Phrases are short, though a text model may have room for thousands of tokens.
constexpr std::size_t longest_context = 128;
/// A larger network holds its weights itself.
constexpr std::uintmax_t largest_bare_graph = 32 << 20;

FileNames optimum_pictures() {
  return {"vision_model.onnx", "onnx/vision_model.onnx", "vision_model_fp16.onnx",
          "onnx/vision_model_fp16.onnx"};
}

FileNames optimum_text() {
  return {"text_model.onnx", "onnx/text_model.onnx", "text_model_fp16.onnx",
          "onnx/text_model_fp16.onnx"};
}

OnnxPair read_immich_layout(const fs::path& folder) {
  const ConfigFile config(needed_file_in(folder, {"config.json"}));
  return {
      .picture_network = needed_file_in(folder, {immich_pictures}),
      .text_network = needed_file_in(folder, {immich_text}),
      .tokenizer = needed_file_in(folder, {"textual/tokenizer.json"}),
      .recipe =
          read_open_clip_recipe(ConfigFile(needed_file_in(folder, {"visual/preprocess_cfg.json"}))),
      .context_length = config.size("/text_cfg/context_length", 77),
      .has_canonical_text = config.text("/text_cfg/tokenizer_kwargs/clean", "") == "canonicalize"};
}

OnnxPair read_optimum_layout(const fs::path& folder) {
  const ConfigFile config(needed_file_in(folder, {"config.json"}));
  const std::string type = config.text("/model_type", "");
  config.require(type != "siglip2", "it is a NaFlex model, which takes pictures of any shape");
  const bool is_siglip = type == "siglip";
  const std::size_t positions =
      config.size("/text_config/max_position_embeddings", is_siglip ? 64 : 77);
  return {.picture_network = needed_file_in(folder, optimum_pictures()),
          .text_network = needed_file_in(folder, optimum_text()),
          .tokenizer = needed_file_in(folder, {"tokenizer.json"}),
          .recipe = read_transformers_recipe(
              ConfigFile(needed_file_in(folder, {"preprocessor_config.json"})), is_siglip),
          .context_length = is_siglip ? positions : std::min(positions, longest_context),
          .has_canonical_text = describes_first_siglip(config),
          .is_siglip = is_siglip};
}

/// Adds a network, and the files beside it in which it keeps weights. Two trainings of one
/// architecture may differ in those alone.
void add_with_weights(const fs::path& network, std::vector<fs::path>& files) {
  files.push_back(network);
  const MappedFile mapped(network);
  if (mapped.bytes().size() > largest_bare_graph) {
    return;
  }
  // In Protocol Buffers: an entry of `external_data` with this key, up to its value's length.
  constexpr std::string_view entry = "\x0a\x08location\x12";
  const std::string_view bytes(reinterpret_cast<const char*>(mapped.bytes().data()),
                               mapped.bytes().size());
  std::set<std::string_view> names;
  for (std::size_t at = bytes.find(entry); at != std::string_view::npos;
       at = bytes.find(entry, at + 1)) {
    if (const std::string_view value = bytes.substr(at + entry.size()); !value.empty()) {
      names.insert(value.substr(1, static_cast<unsigned char>(value.front())));
    }
  }
  for (const std::string_view name : names) {
    if (auto file = first_file_in(network.parent_path(), {name})) {
      files.push_back(std::move(*file));
    }
  }
}

std::string name_of_pair(const OnnxPair& pair) {
  std::vector<fs::path> files;
  add_with_weights(pair.picture_network, files);
  add_with_weights(pair.text_network, files);
  const std::string recipe =
      fmt::format("{} {} {:.2f} {:.2f}", pair.recipe.side, pair.recipe.crops,
                  fmt::join(pair.recipe.mean, " "), fmt::join(pair.recipe.deviation, " "));
  return fmt::format("onnx-{:016x}",
                     XXH3_64bits_withSeed(recipe.data(), recipe.size(), hash_of_samples(files)));
}

bool is_immich_layout(const fs::path& folder) {
  return first_file_in(folder, {immich_pictures, immich_text}).has_value();
}

}  // namespace

bool has_onnx_network(const fs::path& folder) {
  return is_immich_layout(folder) || first_file_in(folder, optimum_pictures()) ||
         first_file_in(folder, optimum_text());
}

OnnxPair read_onnx_pair(const fs::path& folder) {
  OnnxPair pair =
      is_immich_layout(folder) ? read_immich_layout(folder) : read_optimum_layout(folder);
  pair.name = name_of_pair(pair);
  return pair;
}

}  // namespace shoebox
