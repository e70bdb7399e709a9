// Times the image tower on one thread, and then its bare matrix products, each alone.
// Usage: tower_costs [MODELS_FOLDER]
// Prints one line of JSON, in milliseconds a picture.

#include <algorithm>
#include <chrono>
#include <functional>
#include <iostream>
#include <random>

#include <fmt/format.h>

#include "models/arithmetic/choice.h"
#include "models/plugins/onednn_plugin.h"
#include "models/plugins/plugin.h"
#include "models/siglip/image_tower.h"

namespace shoebox {
namespace {

using Job = std::function<void()>;

/// The jobs take turns, so that a busy moment hurts them all. Returns the median of each.
std::vector<double> milliseconds_of(const std::vector<Job>& jobs) {
  constexpr std::size_t rounds = 9;
  std::vector<std::vector<double>> times(jobs.size());
  for (std::size_t round = 0; round < rounds; ++round) {
    for (std::size_t job = 0; job < jobs.size(); ++job) {
      const auto start = std::chrono::steady_clock::now();
      jobs[job]();
      const auto taken = std::chrono::steady_clock::now() - start;
      times[job].push_back(std::chrono::duration<double, std::milli>(taken).count());
    }
  }
  std::vector<double> medians;
  for (std::vector<double>& taken : times) {
    std::ranges::sort(taken);
    medians.push_back(taken[rounds / 2]);
  }
  return medians;
}

Buffer<std::uint8_t> random_bytes(std::size_t count) {
  std::minstd_rand generator(count);
  Buffer<std::uint8_t> bytes(count);
  std::ranges::generate(bytes, [&] { return static_cast<std::uint8_t>(generator()); });
  return bytes;
}

/// The four products of each layer, on its own weights.
Job byte_products(const ImageTower& tower) {
  const EncoderConfig& config = tower.config;
  std::vector<std::shared_ptr<IntegerProduct>> products;
  for (const ProductShape& shape : encoder_products(config, config.tokens)) {
    products.push_back(tower.packed.arithmetic->product(shape));
  }
  const std::size_t cells =
      config.tokens * std::max(projections_per_token * config.width, config.hidden_width);
  return
      [&tower, products, left = random_bytes(cells), sums = Buffer<std::int32_t>(cells)]() mutable {
        for (const EncoderLayer& layer : tower.packed.layers) {
          auto product = products.begin();
          for (const ByteLinear* linear :
               {&layer.projection, &layer.attention_output, &layer.expansion, &layer.contraction}) {
            (*product++)->run(left.data(), linear->packed_weights.data(), sums.data());
          }
        }
      };
}

/// One of oneDNN's fp32 products, on compact matrices.
Job float_products(const ProductShape& shape, std::size_t count) {
  const std::shared_ptr<FloatProduct> product =
      plugin<OneDnnPlugin>().float_product({.shape = shape,
                                            .left_stride = shape.inputs,
                                            .right_stride = shape.outputs,
                                            .result_stride = shape.outputs});
  return [product, count, left = Buffer<float>(shape.rows * shape.inputs, 1),
          right = Buffer<float>(shape.inputs * shape.outputs, 1),
          result = Buffer<float>(shape.rows * shape.outputs)]() mutable {
    for (std::size_t turn = 0; turn < count; ++turn) {
      product->run(left.data(), right.data(), result.data());
    }
  };
}

void measure(const ModelSettings& settings) {
  const ImageTower tower(find_checkpoint(settings), arithmetic_candidates(), settings);
  const EncoderConfig& config = tower.config;
  const std::size_t head_width = config.width / config.heads;
  const std::size_t heads = config.heads * config.layers;
  const auto pixels = random_bytes(tower.picture_side * tower.picture_side * 3);
  ImagePass pass(tower);

  const std::vector<double> times = milliseconds_of(
      {[&] { pass.run(pixels); }, byte_products(tower),
       float_products({config.tokens, head_width, config.tokens}, heads),
       float_products({config.tokens, config.tokens, head_width}, heads),
       float_products({config.tokens, tower.patch_side * tower.patch_side * 3, config.width}, 1)});
  fmt::println(
      R"({{"tower": {:.1f}, "byte_products": {:.1f}, "attention_products": {:.1f}, "patch_product": {:.1f}}})",
      times[0], times[1], times[2] + times[3], times[4]);
}

}  // namespace
}  // namespace shoebox

int main(int count, char** values) try {
  shoebox::ModelSettings settings;
  if (count > 1) {
    settings.folder = values[1];
  }
  shoebox::measure(settings);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
