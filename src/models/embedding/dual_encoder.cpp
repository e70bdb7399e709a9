#include "models/embedding/dual_encoder.h"

#include <fmt/format.h>

#include "base/utf8.h"
#include "models/embedding/model_files.h"
#include "models/onnx/pair_encoder.h"
#include "models/onnx/pair_folder.h"
#include "models/siglip/checkpoint.h"
#include "models/siglip/siglip_encoder.h"

namespace shoebox {
namespace {

namespace fs = std::filesystem;

bool has_safetensors(const fs::path& folder) {
  return first_file_in(folder, {"model.safetensors", "model.safetensors.index.json"}).has_value();
}

bool has_sentence_pieces(const fs::path& folder) {
  return first_file_in(folder, {"tokenizer.model", "spiece.model"}).has_value();
}

/// A copy that has only begun, or a link to an unplugged drive, must not pass for no model.
bool is_occupied(const fs::path& folder) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(folder, ignored)) && !fs::is_empty(folder, ignored);
}

}  // namespace

std::optional<fs::path> own_embedding_folder(const ModelSettings& settings) {
  if (!settings.folder) {
    return std::nullopt;
  }
  fs::path folder = *settings.folder / "embedding";
  if (is_occupied(folder)) {
    return folder;
  }
  // Passing over this slip would have the whole library embedded with the default model.
  if (first_file_in(*settings.folder, {"config.json"}) &&
      (has_safetensors(*settings.folder) || has_onnx_network(*settings.folder))) {
    throw Error(ErrorKind::bad_input,
                fmt::format("{} holds a model itself, not a folder for each role. Move or link it "
                            "to DIR/embedding, and pass --models DIR.",
                            escape_invalid_utf8(settings.folder->native())));
  }
  return std::nullopt;
}

std::unique_ptr<DualEncoder> find_dual_encoder(const ModelSettings& settings) {
  const auto folder = own_embedding_folder(settings);
  // A repository may hold both forms. SigLIP runs faster from its own weights.
  if (folder && has_onnx_network(*folder) &&
      !(has_safetensors(*folder) && has_sentence_pieces(*folder))) {
    return make_pair_encoder(read_onnx_pair(*folder));
  }
  return make_siglip_encoder(find_checkpoint(settings), settings);
}

}  // namespace shoebox
