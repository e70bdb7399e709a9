#include "models/convolution/byte_network.h"

#include <random>

#include <gmock/gmock.h>
#include <hwy/targets.h>

#include "base/files.h"
#include "models/convolution/steps.h"
#include "models/convolution/translation.h"
#include "models/hub/optional_models.h"
#include "perceive/text/strip.h"
#include "support/scratch_folder.h"
#include "support/test_print.h"

namespace shoebox::testing {
namespace {

OptionalModel text_networks() {
  return find_optional_model(ocr_role(), {.folder = folder_with_ocr_model()},
                             [](const std::string& message) { FAIL() << message; })
      .value();
}

/// The middle of a page with one line, at this size.
FloatTensor line_of_print(int width, int height) {
  const TestPhoto page = printed_page("Olives 12,80");
  Picture picture(page.width, page.height);
  picture.bytes = page.pixels;
  const text::Strip middle{.centre = {page.width / 2.0F, page.height / 2.0F},
                           .length = static_cast<float>(width),
                           .height = static_cast<float>(height)};
  return text::rectify(picture, middle, width, height);
}

/// The best set of instructions, and AVX2 and SSE4, whose sums are narrower.
void on_each_processor(const std::function<void()>& check) {
  for (const std::int64_t better :
       {std::int64_t{0}, std::int64_t{HWY_AVX2 - 1}, std::int64_t{HWY_SSE4 - 1}}) {
    SCOPED_TRACE(better);
    hwy::DisableTargets(better);
    check();
  }
  hwy::DisableTargets(0);
}

TEST(ByteNetwork, KnowsEveryConvolutionOfTheDetectorAndMostOfTheRecognizer) {
  const std::string detector = read_file(text_networks().detector);
  const convolution::OnnxGraph whole(detector);
  EXPECT_EQ(trunk_of(whole).end, whole.output());

  const std::string recognizer = read_file(text_networks().recognizer);
  const convolution::OnnxGraph graph(recognizer);
  const std::string rest = graph.excerpt(trunk_of(graph).end, graph.output());
  EXPECT_EQ(convolution::OnnxGraph(rest).nodes().front().operation, "AveragePool");
}

TEST(ByteNetwork, DetectsWhatFloatsDo) {
  const FloatTensor picture = line_of_print(288, 96);
  const FloatTensor exact = load_network(text_networks().detector)->run(picture).front();
  const auto network = load_picture_network(text_networks().detector, Arithmetic::bytes);
  on_each_processor([&] {
    const FloatTensor rounded = network->run(picture).front();
    ASSERT_EQ(rounded.shape, exact.shape);
    float total = 0;
    float error = 0;
    for (std::size_t index = 0; index < exact.values.size(); ++index) {
      total += exact.values[index];
      error += std::abs(exact.values[index] - rounded.values[index]);
    }
    EXPECT_GT(total, 500) << "The line is in view";
    EXPECT_LT(error, 0.05F * total);
  });
  EXPECT_THAT([&] { std::ignore = network->run(line_of_print(40, 40)); },
              ::testing::ThrowsMessage<Error>(::testing::HasSubstr("1 by 3 by 40 by 40")));
}

TEST(ByteNetwork, ClassifiesAsFloatsDo) {
  const FloatTensor picture = line_of_print(296, 48);
  const auto exact = Classifier(text_networks().recognizer, Arithmetic::floats).classify(picture);
  const Classifier classifier(text_networks().recognizer, Arithmetic::bytes);
  on_each_processor([&] {
    const auto rounded = classifier.classify(picture);
    EXPECT_EQ(rounded.classes, exact.classes);
    ASSERT_EQ(rounded.rows.size(), exact.rows.size());
    int characters = 0;
    for (std::size_t row = 0; row < exact.rows.size(); ++row) {
      if (const auto [best, chance] = exact.rows[row]; chance > 0.9F) {
        characters += best == 0 ? 0 : 1;
        EXPECT_EQ(rounded.rows[row].best, best) << row;
        EXPECT_NEAR(rounded.rows[row].chance, chance, 0.15) << row;
      }
    }
    EXPECT_GE(characters, 6);
  });
}

TEST(ByteNetwork, LeavesTheRestToOnnxRuntimeFromAnUnknownOperationOn) {
  const FloatTensor picture = line_of_print(96, 32);
  std::string bytes = read_file(text_networks().detector);
  // An operation's name is its node's fourth field. Tanh is as long as Relu.
  const std::string relu = convolution::bytes_field(4, "Relu");
  for (const std::size_t place : {bytes.find(relu), bytes.rfind(relu)}) {
    const ScratchFolder scratch;
    const auto file = scratch / "changed.onnx";
    write_file_atomically(
        file, std::string(bytes).replace(place, relu.size(), convolution::bytes_field(4, "Tanh")));
    EXPECT_THAT(load_picture_network(file, Arithmetic::bytes)->run(picture).front().values,
                ::testing::Pointwise(::testing::FloatNear(0.2F),
                                     load_network(file)->run(picture).front().values));
  }
}

TEST(ByteNetwork, RefusesOrTranslatesADamagedFile) {
  const std::string whole = read_file(text_networks().detector);
  const convolution::OnnxGraph graph(whole);
  // Up to the first gate: small enough to try often, and mostly structure.
  const auto gate = std::ranges::find(graph.nodes(), "Mul", &convolution::Node::operation);
  const std::string sound = graph.excerpt(graph.input(), gate->outputs.front());
  const FloatTensor picture = line_of_print(32, 32);
  std::minstd_rand random(7);
  int refused = 0;
  int shortened = 0;
  convolution::SparePages spare;
  for (int trial = 0; trial < 500; ++trial) {
    std::string damaged = sound;
    // The nodes come last.
    damaged[damaged.size() - 1 - random() % 4000] = static_cast<char>(random() % 8);
    try {
      const convolution::OnnxGraph read(damaged);
      const convolution::Trunk trunk = trunk_of(read);
      shortened += trunk.end == read.output() ? 0 : 1;
      std::ignore = run_steps(trunk.steps, picture, spare);
    } catch (const convolution::Unfamiliar&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 0);
  EXPECT_GT(shortened, 0);
}

}  // namespace
}  // namespace shoebox::testing
