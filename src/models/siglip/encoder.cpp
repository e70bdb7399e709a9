#include "models/siglip/encoder.h"

#include <algorithm>

#include <fmt/format.h>

namespace shoebox {
namespace {

LinearTensors load_projection(const Safetensors& source, const std::string& layer,
                              std::size_t width) {
  LinearTensors joined;
  for (const char* part : {"q_proj", "k_proj", "v_proj"}) {
    const LinearTensors one = load_linear(source, layer + "self_attn." + part, width, width);
    joined.weights.insert(joined.weights.end(), one.weights.begin(), one.weights.end());
    joined.bias.insert(joined.bias.end(), one.bias.begin(), one.bias.end());
  }
  return joined;
}

}  // namespace

void pack_encoder_layer(const Safetensors& source, const EncoderConfig& config, std::size_t index,
                        const IntegerArithmetic& arithmetic, PackWriter& writer) {
  const std::string layer = fmt::format("{}.encoder.layers.{}.", config.tower, index);
  const auto pack_linear = [&](const char* name, std::size_t inputs, std::size_t outputs) {
    pack_byte_linear(load_linear(source, layer + name, inputs, outputs), arithmetic, writer);
  };
  pack_layer_norm(source, layer + "layer_norm1", config.width, writer);
  pack_byte_linear(load_projection(source, layer, config.width), arithmetic, writer);
  pack_linear("self_attn.out_proj", config.width, config.width);
  pack_layer_norm(source, layer + "layer_norm2", config.width, writer);
  pack_byte_linear(load_expansion(source, layer, config), arithmetic, writer);
  pack_byte_linear(load_contraction(source, layer, config), arithmetic, writer);
}

EncoderLayer read_encoder_layer(PackReader& reader, const EncoderConfig& config) {
  return {.attention_norm = read_layer_norm(reader, config.epsilon),
          .projection = read_byte_linear(reader),
          .attention_output = read_byte_linear(reader),
          .hidden_norm = read_layer_norm(reader, config.epsilon),
          .expansion = read_byte_linear(reader),
          .contraction = read_byte_linear(reader)};
}

std::vector<ProductShape> encoder_products(const EncoderConfig& config, std::size_t rows) {
  return {{rows, config.width, projections_per_token * config.width},
          {rows, config.width, config.width},
          {rows, config.width, config.hidden_width},
          {rows, config.hidden_width, config.width}};
}

EncoderPass::EncoderPass(const EncoderConfig& config, const IntegerArithmetic& arithmetic,
                         std::size_t rows)
    : config_(config),
      rows_(rows),
      range_(arithmetic.activation_range()),
      attention_({.queries = rows,
                  .tokens = config.tokens,
                  .head_width = config.width / config.heads,
                  .input_stride = projections_per_token * config.width,
                  .result_stride = config.width}),
      bytes_(rows * std::max(config.width, config.hidden_width)),
      row_scales_(rows),
      sums_(rows * std::max(projections_per_token * config.width, config.hidden_width)),
      mixed_(rows * config.width),
      token_(config.width),
      hidden_(config.hidden_width) {
  const std::vector<ProductShape> shapes = encoder_products(config, rows);
  projection_ = arithmetic.product(shapes[0]);
  attention_output_ = arithmetic.product(shapes[1]);
  expansion_ = arithmetic.product(shapes[2]);
  contraction_ = arithmetic.product(shapes[3]);
}

void EncoderPass::project(const EncoderLayer& layer, std::size_t first_row,
                          std::span<const float> states, std::span<float> projections) {
  for (std::size_t row = 0; row < rows_; ++row) {
    normalize(row_of(states, first_row + row, config_.width), layer.attention_norm, token_);
    stage(row, token_, layer.projection);
  }
  multiply(*projection_, layer.projection);
  for (std::size_t row = 0; row < rows_; ++row) {
    collect(row, layer.projection,
            row_of(projections, first_row + row, projections_per_token * config_.width),
            Finish::store);
  }
}

// Each row goes from one product's result to the next one's input while it is in the nearest cache.
void EncoderPass::update(const EncoderLayer& layer, std::size_t first_row,
                         std::span<const float> projections, std::span<float> states) {
  attend(first_row, projections);
  for (std::size_t row = 0; row < rows_; ++row) {
    stage(row, row_of(mixed_, row, config_.width), layer.attention_output);
  }
  multiply(*attention_output_, layer.attention_output);
  for (std::size_t row = 0; row < rows_; ++row) {
    const auto state = row_of(states, first_row + row, config_.width);
    collect(row, layer.attention_output, state, Finish::add);
    normalize(state, layer.hidden_norm, token_);
    stage(row, token_, layer.expansion);
  }
  multiply(*expansion_, layer.expansion);
  for (std::size_t row = 0; row < rows_; ++row) {
    collect(row, layer.expansion, hidden_, Finish::gelu);
    stage(row, hidden_, layer.contraction);
  }
  multiply(*contraction_, layer.contraction);
  for (std::size_t row = 0; row < rows_; ++row) {
    collect(row, layer.contraction, row_of(states, first_row + row, config_.width), Finish::add);
  }
}

void EncoderPass::attend(std::size_t first_row, std::span<const float> projections) {
  const std::size_t head_width = config_.width / config_.heads;
  const float* queries = &projections[first_row * projections_per_token * config_.width];
  const float* keys = &projections[config_.width];
  const float* values = &projections[2 * config_.width];
  for (std::size_t head = 0; head < config_.width; head += head_width) {
    attention_.run(queries + head, keys + head, values + head, &mixed_[head]);
  }
}

void EncoderPass::stage(std::size_t row, std::span<float> values, const ByteLinear& linear) {
  scale_and_rotate(values, linear.input_factors);
  row_scales_[row] = quantize(values, range_, row_of(bytes_, row, values.size()));
}

void EncoderPass::collect(std::size_t row, const ByteLinear& linear, std::span<float> values,
                          Finish finish) const {
  dequantize(row_of(sums_, row, values.size()), row_scales_[row], linear.outputs, values, finish);
}

void EncoderPass::multiply(IntegerProduct& product, const ByteLinear& linear) {
  product.run(bytes_.data(), linear.packed_weights.data(), sums_.data());
}

}  // namespace shoebox
