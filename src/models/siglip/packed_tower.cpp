#include "models/siglip/packed_tower.h"

#include <chrono>

#include <fmt/format.h>
#include <xxhash.h>

#include "models/arithmetic/choice.h"
#include "models/cache_folder.h"

namespace shoebox {
namespace {

/// A younger pack may belong to a process with another arithmetic, which is about to open it.
constexpr std::chrono::days least_age_for_removal{1};

std::string pack_prefix(const Checkpoint& checkpoint, const EncoderConfig& config) {
  return fmt::format("{}-{}-", checkpoint.name, config.tower);
}

/// Names the file after everything that its contents depend on.
std::filesystem::path pack_path(const Checkpoint& checkpoint, const EncoderConfig& config,
                                const IntegerArithmetic& arithmetic) {
  // The checkpoint's name only samples the weights, so it could miss a repair.
  auto written = std::filesystem::file_time_type::duration::min();
  for (const std::filesystem::path& file : safetensors_files(checkpoint.weights)) {
    written = std::max(written, std::filesystem::last_write_time(file).time_since_epoch());
  }
  std::string key =
      fmt::format("{} {} {} {} {} {} {} {}", pack_version, written.count(), checkpoint.patch_side,
                  config.tokens, config.width, config.hidden_width, config.heads, config.layers);
  for (const ProductShape& shape : encoder_products(config, config.tokens)) {
    key += arithmetic.layout(shape.inputs, shape.outputs);
  }
  return model_cache_folder() / fmt::format("{}{:016x}.pack", pack_prefix(checkpoint, config),
                                            XXH3_64bits(key.data(), key.size()));
}

std::optional<MappedFile> find_pack(const Checkpoint& checkpoint, const EncoderConfig& config,
                                    const IntegerArithmetic& arithmetic) {
  try {
    return map_packed_file(pack_path(checkpoint, config, arithmetic));
  } catch (const Error&) {
    // An arithmetic that lacks a product has no layout for it either.
    return std::nullopt;
  }
}

bool can_run(const IntegerArithmetic& arithmetic, const TowerRecipe& recipe) {
  for (const std::size_t rows : recipe.pass_rows) {
    for (const ProductShape& shape : encoder_products(recipe.config, rows)) {
      if (!is_fast_and_exact(arithmetic, shape)) {
        return false;
      }
    }
  }
  return true;
}

/// A process that has one mapped keeps it. What cannot be removed only takes up room.
void remove_old_packs(const std::string& prefix) {
  namespace fs = std::filesystem;
  const auto cutoff = fs::file_time_type::clock::now() - least_age_for_removal;
  std::error_code ignored;
  for (fs::directory_iterator entry(model_cache_folder(), ignored);
       entry != fs::directory_iterator(); entry.increment(ignored)) {
    if (entry->path().filename().native().starts_with(prefix) &&
        entry->last_write_time(ignored) < cutoff) {
      fs::remove(entry->path(), ignored);
    }
  }
}

MappedFile pack(const Checkpoint& checkpoint, const TowerRecipe& recipe,
                const IntegerArithmetic& arithmetic, const ModelSettings& settings) {
  const Safetensors source(checkpoint.weights);
  const std::size_t layers = recipe.config.layers;
  PackWriter writer;
  for (std::size_t layer = 0; layer < layers; ++layer) {
    report_progress(settings, {recipe.step, layer, layers});
    pack_encoder_layer(source, recipe.config, layer, arithmetic, writer);
  }
  recipe.pack_rest(source, writer);
  const auto path = pack_path(checkpoint, recipe.config, arithmetic);
  remove_old_packs(pack_prefix(checkpoint, recipe.config));
  std::move(writer).save(path);
  report_progress(settings, {recipe.step, layers, layers});
  return MappedFile(path);
}

PackedTower read_tower(MappedFile file, const EncoderConfig& config,
                       const IntegerArithmetic* arithmetic) {
  PackReader reader(file);
  std::vector<EncoderLayer> layers;
  layers.reserve(config.layers);
  for (std::size_t layer = 0; layer < config.layers; ++layer) {
    layers.push_back(read_encoder_layer(reader, config));
  }
  return {std::move(file), arithmetic, std::move(layers), reader};
}

}  // namespace

PackedTower open_tower(const Checkpoint& checkpoint, const TowerRecipe& recipe,
                       std::span<const IntegerArithmetic* const> candidates,
                       const ModelSettings& settings) {
  for (const IntegerArithmetic* arithmetic : candidates) {
    if (auto file = find_pack(checkpoint, recipe.config, *arithmetic)) {
      return read_tower(std::move(*file), recipe.config, arithmetic);
    }
    if (can_run(*arithmetic, recipe)) {
      return read_tower(pack(checkpoint, recipe, *arithmetic, settings), recipe.config, arithmetic);
    }
  }
  throw Error(ErrorKind::unsupported,
              "Matrix products give wrong results on this processor. "
              "Please report this, with the processor's name.");
}

}  // namespace shoebox
