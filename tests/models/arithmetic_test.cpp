#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <random>

#include <gmock/gmock.h>
#include <hwy/targets.h>

#include "models/arithmetic/attention.h"
#include "models/arithmetic/buffer.h"
#include "models/arithmetic/choice.h"
#include "models/arithmetic/narrow.h"
#include "models/arithmetic/quantize.h"
#include "models/arithmetic/rows.h"
#include "models/plugins/onednn_plugin.h"
#include "models/plugins/plugin.h"

namespace shoebox {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

std::vector<float> noise(std::size_t length, unsigned seed) {
  std::mt19937 generator(seed);
  std::normal_distribution<float> normal;
  std::vector<float> values(length);
  std::ranges::generate(values, [&] { return normal(generator); });
  return values;
}

double plain_dot(const std::vector<float>& first, const std::vector<float>& second) {
  return std::inner_product(first.begin(), first.end(), second.begin(), 0.0);
}

/// Runs a case on each instruction set that this processor has and Highway was compiled for.
class EachTarget : public ::testing::TestWithParam<std::int64_t> {
 protected:
  void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }
};

std::vector<std::int64_t> supported_targets() {
  std::vector<std::int64_t> targets{HWY_SSE2, HWY_SSE4, HWY_AVX2, HWY_AVX3};
  std::erase_if(targets, [](auto target) { return (hwy::SupportedTargets() & target) == 0; });
  return targets;
}

INSTANTIATE_TEST_SUITE_P(Arithmetic, EachTarget, ::testing::ValuesIn(supported_targets()),
                         [](const auto& target) { return hwy::TargetName(target.param); });

TEST_P(EachTarget, NarrowProductsAreExactForEveryLeftoverOfRows) {
  for (std::size_t rows = 1; rows <= 13; ++rows) {
    EXPECT_TRUE(is_fast_and_exact(narrow_arithmetic(), {rows, 192, 64})) << rows;
  }
}

// A row times itself, or its negative, is the case in which the bound on the sums is tight.
TEST_P(EachTarget, NarrowSumsNeverOverflow) {
  constexpr std::size_t size = 128;
  const IntegerArithmetic& arithmetic = narrow_arithmetic();
  std::vector<std::uint8_t> left(size * size);
  std::vector<std::int8_t> weights(size * size);
  for (std::size_t row = 0; row < size; ++row) {
    std::vector<float> values = noise(size, row / 2);
    if (row < size / 2) {
      std::ranges::fill(values, 0);
      std::fill_n(values.begin(), row / 2 * 2 + 2, 1);
    }
    for (float& value : values) {
      value = row % 2 == 0 ? value : -value;
    }
    quantize(values, arithmetic.activation_range(), row_of(left, row, size));
    quantize_signed(values, arithmetic.weight_range(), row_of(weights, row, size));
  }
  std::vector<std::int32_t> sums(size * size);
  arithmetic.product({size, size, size})
      ->run(left.data(), arithmetic.pack(weights, size).data(), sums.data());
  for (std::size_t cell = 0; cell < sums.size(); ++cell) {
    const auto bytes = row_of(left, cell / size, size);
    ASSERT_EQ(sums[cell],
              std::inner_product(bytes.begin(), bytes.end(), &weights[cell % size * size], 0))
        << cell;
  }
}

TEST_P(EachTarget, RotationKeepsDotProductsAndSpreadsOutliers) {
  for (const std::size_t length : {64, 192, 768, 3072}) {
    const std::vector<float> ones(length, 1);
    std::vector<float> first = noise(length, 1);
    std::vector<float> second = noise(length, 2);
    first[7] = 1000;
    const double before = plain_dot(first, second);
    scale_and_rotate(first, ones);
    scale_and_rotate(second, ones);
    EXPECT_NEAR(plain_dot(first, second), before, 0.01);
    EXPECT_LT(std::ranges::max(first), 260);
  }
}

TEST_P(EachTarget, BytesComeBackWithinHalfAStep) {
  constexpr std::size_t length = 192;
  const std::vector<std::int32_t> zero_sums(length, zero_point);
  const std::vector<float> twos(length, 2);
  for (const std::vector<float>& row : {noise(length, 3), std::vector<float>(length)}) {
    std::vector<std::uint8_t> bytes(length);
    const float scale = quantize(row, {}, bytes);
    EXPECT_LT(scale, 0.04);
    std::vector<float> back(length);
    dequantize(std::vector<std::int32_t>(bytes.begin(), bytes.end()), scale,
               {.zero_sums = zero_sums, .scales = twos, .bias = twos}, back);
    for (std::size_t at = 0; at < length; ++at) {
      EXPECT_NEAR(back[at], 2 * row[at] + 2, scale * 1.001);
    }
  }
}

TEST_P(EachTarget, GeluMatchesItsFormula) {
  const std::vector<float> inputs{-5000, -30, -5, -3, -2, -1, -0.5, 0,
                                  0.1,   0.5, 1,  2,  3,  5,  30,   5000};
  std::vector<float> row = inputs;
  gelu(row);
  for (std::size_t at = 0; at < row.size(); ++at) {
    const double value = inputs[at];
    const double inner = std::sqrt(2 / std::numbers::pi) * (value + 0.044715 * std::pow(value, 3));
    EXPECT_NEAR(row[at], value * (1 + std::tanh(inner)) / 2, 1e-4) << value;
  }
}

TEST_P(EachTarget, SoftmaxIgnoresPaddingAndLargeOffsets) {
  constexpr std::size_t count = 21;
  const std::vector<float> scores = noise(count, 4);
  std::vector<float> row(padded_length(count), NAN);
  double total = 0;
  for (std::size_t at = 0; at < count; ++at) {
    row[at] = scores[at] - 200;
    total += std::exp(2 * scores[at]);
  }
  softmax(row, count, 2);
  for (std::size_t at = 0; at < count; ++at) {
    EXPECT_NEAR(row[at] / (std::exp(2 * scores[at]) / total), 1, 3e-4);
  }
}

TEST_P(EachTarget, NormalizingGivesTheGainAndBias) {
  constexpr std::size_t length = 192;
  std::vector<float> row = noise(length, 5);
  add_to(row, std::vector<float>(length, 100));
  const std::vector<float> threes(length, 3);
  normalize(row, {.gain = threes, .bias = threes, .epsilon = 1e-6F}, row);
  EXPECT_NEAR(std::accumulate(row.begin(), row.end(), 0.0) / length, 3, 1e-3);
  EXPECT_NEAR(dot(row, row) / length, 3 * 3 + 3 * 3, 1e-2);
}

TEST_P(EachTarget, DequantizingCanAddOrTakeTheGelu) {
  constexpr std::size_t length = 64;
  const std::vector<std::int32_t> sums(length, 7);
  const std::vector<std::int32_t> zero_sums(length, 3);
  const std::vector<float> scales = noise(length, 6);
  const OutputScales outputs{.zero_sums = zero_sums, .scales = scales, .bias = scales};
  std::vector<float> plain(length);
  dequantize(sums, 0.5, outputs, plain);

  std::vector<float> fused = scales;
  dequantize(sums, 0.5, outputs, fused, Finish::add);
  std::vector<float> expected = scales;
  add_to(expected, plain);
  EXPECT_THAT(fused, ::testing::Pointwise(::testing::FloatNear(1e-5), expected));

  dequantize(sums, 0.5, outputs, fused, Finish::gelu);
  gelu(plain);
  EXPECT_THAT(fused, ::testing::Pointwise(::testing::FloatNear(1e-5), plain));
}

/// Each token's row is its query, key and value, and then a NaN, which shows if it is read.
void expect_plain_attention(const AttentionShape& shape, const std::vector<float>& rows) {
  const std::size_t width = shape.head_width;
  std::vector<float> result(shape.queries * shape.result_stride, NAN);
  Attention(shape).run(rows.data(), &rows[width], &rows[2 * width], result.data());

  const auto part = [&](std::size_t token, std::size_t index) {
    return row_of(rows, token, shape.input_stride).subspan(index * width, width);
  };
  for (std::size_t query = 0; query < shape.queries; ++query) {
    std::vector<double> mixed(width);
    double total = 0;
    for (std::size_t token = 0; token < shape.tokens; ++token) {
      const auto key = part(token, 1);
      const double score = std::inner_product(key.begin(), key.end(), part(query, 0).begin(), 0.0);
      const double share = std::exp(score / std::sqrt(width));
      total += share;
      for (std::size_t at = 0; at < width; ++at) {
        mixed[at] += share * part(token, 2)[at];
      }
    }
    for (std::size_t at = 0; at < width; ++at) {
      ASSERT_NEAR(result[query * shape.result_stride + at], mixed[at] / total, 0.01) << query;
    }
    ASSERT_TRUE(std::isnan(result[query * shape.result_stride + width]));
  }
}

void expect_plain_attention_at_every_size() {
  for (const auto [queries, tokens, width] : std::vector<std::array<std::size_t, 3>>{
           {1, 64, 64}, {7, 196, 64}, {9, 9, 8}, {5, 729, 72}}) {
    SCOPED_TRACE(::testing::Message() << queries << " of " << tokens << " × " << width);
    const AttentionShape shape{queries, tokens, width, 3 * width + 1, width + 1};
    std::vector<float> varied = noise(tokens * shape.input_stride, tokens);
    // Equal values give the largest sums, and zeros the smallest scales.
    std::vector<float> equal(varied.size(), -2);
    std::vector<float> zeros(varied.size());
    for (std::vector<float>* rows : {&varied, &equal, &zeros}) {
      for (std::size_t token = 0; token < tokens; ++token) {
        row_of(*rows, token, shape.input_stride).back() = NAN;
      }
      expect_plain_attention(shape, *rows);
    }
  }
}

TEST_P(EachTarget, AttentionMatchesItsFormula) {
  if (GetParam() == HWY_SSE4) {
    hwy::SetSupportedTargetsForTest(HWY_SSE4 | HWY_SSE2);
  }
  expect_plain_attention_at_every_size();
}

TEST(Arithmetic, AttentionMatchesItsFormulaOnTheBestTarget) {
  expect_plain_attention_at_every_size();
}

TEST(Arithmetic, OneDnnIsFastAndExactAtTheModelsSizes) {
  const IntegerArithmetic& arithmetic = plugin<OneDnnPlugin>().integer_arithmetic();
  for (const std::size_t rows : {1, 16, 32, 64, 196}) {
    EXPECT_TRUE(is_fast_and_exact(arithmetic, {rows, 768, 2304})) << rows;
    EXPECT_TRUE(is_fast_and_exact(arithmetic, {rows, 3072, 768})) << rows;
  }
}

/// Every float outside the matrices is NaN, so that reading or writing one shows.
void expect_plain_float_product(const FloatLayout& layout) {
  const auto [rows, inputs, outputs] = layout.shape;
  const auto matrix = [](std::size_t height, std::size_t width, std::size_t stride) {
    std::vector<float> values((height + 1) * stride, NAN);
    const std::vector<float> source = noise(height + width, stride);
    for (std::size_t row = 0; row < height; ++row) {
      std::copy_n(&source[row], width, &values[row * stride]);
    }
    return values;
  };
  const std::vector<float> left = matrix(rows, inputs, layout.left_stride);
  const std::vector<float> right = layout.right_is_transposed
                                       ? matrix(outputs, inputs, layout.right_stride)
                                       : matrix(inputs, outputs, layout.right_stride);
  std::vector<float> result((rows + 1) * layout.result_stride, NAN);
  plugin<OneDnnPlugin>().float_product(layout)->run(left.data(), right.data(), result.data());

  const std::size_t input_step = layout.right_is_transposed ? 1 : layout.right_stride;
  const std::size_t output_step = layout.right_is_transposed ? layout.right_stride : 1;
  for (std::size_t row = 0; row < rows; ++row) {
    const std::size_t step = std::min<std::size_t>(rows, 31);
    for (std::size_t output = row % step; output < outputs; output += step) {
      double sum = 0;
      for (std::size_t input = 0; input < inputs; ++input) {
        sum += left[row * layout.left_stride + input] *
               right[input * input_step + output * output_step];
      }
      ASSERT_NEAR(result[row * layout.result_stride + output], sum, 0.01) << row << ' ' << output;
    }
  }
  EXPECT_EQ(std::ranges::count_if(result, [](float value) { return !std::isnan(value); }),
            rows * outputs);
}

TEST(Arithmetic, FloatProductsAreRightAndStayWithinTheirMatrices) {
  for (const FloatLayout& layout : std::vector<FloatLayout>{
           {{12, 768, 196}, 768, 768, true, 208}, {{12, 196, 768}, 208, 768, false, 768}}) {
    SCOPED_TRACE(::testing::Message() << layout.shape.rows << " × " << layout.shape.inputs);
    expect_plain_float_product(layout);
  }
}

TEST(Arithmetic, FloatProductsAvoidReferenceKernels) {
  const auto& one_dnn = plugin<OneDnnPlugin>();
  EXPECT_THAT(one_dnn.float_product({{196, 768, 768}, 768, 768, false, 768})->kernel(),
              Not(HasSubstr("ref")));
  EXPECT_THAT(one_dnn.float_product({{12, 768, 196}, 768, 768, true, 208})->kernel(),
              Not(HasSubstr("ref")));
}

}  // namespace
}  // namespace shoebox
