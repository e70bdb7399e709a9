#include <chrono>
#include <numeric>
#include <random>

#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "helpers.h"
#include "models/arithmetic/narrow.h"
#include "models/cache_folder.h"
#include "models/siglip/text_tower.h"
#include "models/siglip/vocabulary.h"
#include "support/scratch_folder.h"

namespace shoebox::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::FloatNear;
using ::testing::HasSubstr;
using ::testing::Pointwise;

std::string safetensors_bytes(const std::string& header, const std::vector<float>& values) {
  const std::uint64_t length = header.size();
  return std::string(reinterpret_cast<const char*>(&length), sizeof length) + header +
         std::string(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float));
}

std::string entry(const std::string& shape, const std::string& offsets, const char* type = "F32") {
  return fmt::format(R"({{"dtype":"{}","shape":{},"data_offsets":{}}})", type, shape, offsets);
}

TEST(Safetensors, ReadsTensorsAndRowsWithinBounds) {
  const ScratchFolder scratch;
  const std::string header = R"({"__metadata__":{},"w":)" + entry("[2,2]", "[4,20]") + "}";
  write_file_atomically(scratch / "w", safetensors_bytes(header, {0, 1, 2, 3, 4}));
  const Safetensors file(scratch / "w");
  EXPECT_THAT(file.read("w", {2, 2}), ElementsAre(1, 2, 3, 4));
  std::vector<float> row(2);
  file.read_row("w", 1, row);
  EXPECT_THAT(row, ElementsAre(3, 4));
  EXPECT_THAT(error_from([&] { file.read_row("w", 2, row); }), HasSubstr("no row 2"));
  EXPECT_THAT(error_from([&] { std::ignore = file.read("w", {4}); }), HasSubstr("shape"));
  EXPECT_THAT(error_from([&] { std::ignore = file.read("v", {4}); }), HasSubstr("lacks v"));
}

TEST(Safetensors, RefusesDamagedFiles) {
  const auto with = [](const std::string& tensor) {
    return safetensors_bytes(R"({"w":)" + tensor + "}", {1, 2});
  };
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "cut short"},
      {with(entry("[2]", "[0,8]")).substr(0, 20), "cut short"},
      {"not a safetensors file", "over 8 MiB"},
      {safetensors_bytes("[]", {}), "damaged"},
      {with("{"), "damaged"},
      {with("7"), "damaged"},
      {with(std::string(100'000, '[')), "nested"},
      {with(entry("[3]", "[0,12]")), "outside"},
      {with(entry("[2]", "[8,0]")), "outside"},
      {with(entry("[2]", "[-8,0]")), "outside"},
      {with(entry("[1]", "[0,8]")), "does not fit"},
      {with(entry("[4611686018427387906]", "[0,8]")), "does not fit"},
      {with(entry("[2]", "[0,8]", "I32")), "32-bit"},
  };
  const ScratchFolder scratch;
  for (const auto& [bytes, cause] : cases) {
    write_file_atomically(scratch / "w", bytes);
    EXPECT_THAT(error_from([&] { std::ignore = Safetensors(scratch / "w").read("w", {2}); }),
                HasSubstr(cause));
  }
}

TEST(Vocabulary, RefusesNoise) {
  const ScratchFolder scratch;
  for (unsigned seed = 0; seed < 40; ++seed) {
    std::mt19937 generator(seed);
    std::string bytes(seed, '\0');
    std::ranges::generate(bytes, [&] { return static_cast<char>(generator() % 27); });
    write_file_atomically(scratch / "pieces", bytes);
    EXPECT_THAT(error_from([&] { Vocabulary(scratch / "pieces"); }), HasSubstr("tokenizer"));
  }
}

TEST(Vocabulary, RefusesAFileThatEndsBetweenTwoPieces) {
  const ScratchFolder scratch;
  write_file_atomically(scratch / "pieces", "\x0a\x05\x0a\x03red");
  EXPECT_THAT(error_from([&] { Vocabulary(scratch / "pieces"); }), HasSubstr("cut short"));
}

/// The narrow arithmetic, given weights beyond what it can sum: a processor that saturates.
class Saturating final : public IntegerArithmetic {
 public:
  [[nodiscard]] ByteRange weight_range() const override { return {}; }
  [[nodiscard]] ByteRange activation_range() const override { return {}; }
  [[nodiscard]] std::string layout(std::size_t, std::size_t) const override { return "saturating"; }
  [[nodiscard]] std::vector<std::byte> pack(std::span<const std::int8_t> weights,
                                            std::size_t inputs) const override {
    return narrow_arithmetic().pack(weights, inputs);
  }
  [[nodiscard]] std::unique_ptr<IntegerProduct> product(const ProductShape& shape) const override {
    return narrow_arithmetic().product(shape);
  }
};

/// A model folder with a text tower of two layers and random weights.
class TinyModel : public ::testing::Test {
 protected:
  static constexpr std::size_t width = 64;
  static constexpr std::size_t tokens = 12;

  void SetUp() override {
    variables.set("XDG_CACHE_HOME", scratch / "cache");
    settings.folder = scratch.path();
    settings.on_progress = [this](const auto& progress) { packings += progress.done == 0; };
    fs::create_directories(scratch / "embedding");
    write_file_atomically(scratch / "embedding/tokenizer.model", "");
    write_config(R"("num_attention_heads":2)");
    write_weights(1);
  }

  void write_config(const std::string& text_setting) const {
    write_file_atomically(
        scratch / "embedding/config.json",
        R"({"model_type":"siglip","vision_config":{"hidden_size":64,"num_attention_heads":1},
            "text_config":{"hidden_size":64,"intermediate_size":128,"num_hidden_layers":2,
            "max_position_embeddings":12,)" +
            text_setting + "}}");
  }

  void write_weights(unsigned seed) const {
    std::mt19937 generator(seed);
    std::normal_distribution<float> normal(0, 0.2);
    std::vector<std::string> entries;
    std::vector<float> values;
    const auto add = [&](const std::string& name, const TensorShape& shape) {
      const std::size_t begin = values.size() * sizeof(float);
      std::generate_n(std::back_inserter(values),
                      std::reduce(shape.begin(), shape.end(), std::size_t{1}, std::multiplies()),
                      [&] { return normal(generator); });
      const auto offsets = fmt::format("[{},{}]", begin, values.size() * sizeof(float));
      entries.push_back(
          fmt::format(R"("text_model.{}":{})", name, entry(fmt::format("{}", shape), offsets)));
    };
    const auto add_with_bias = [&](const std::string& name, const TensorShape& shape) {
      add(name + ".weight", shape);
      add(name + ".bias", {shape.front()});
    };
    add("embeddings.token_embedding.weight", {tokens, width});
    add("embeddings.position_embedding.weight", {tokens, width});
    add_with_bias("final_layer_norm", {width});
    add_with_bias("head", {width, width});
    for (const std::string layer : {"encoder.layers.0.", "encoder.layers.1."}) {
      for (const char* part : {"q_proj", "k_proj", "v_proj", "out_proj"}) {
        add_with_bias(layer + "self_attn." + part, {width, width});
      }
      add_with_bias(layer + "layer_norm1", {width});
      add_with_bias(layer + "layer_norm2", {width});
      add_with_bias(layer + "mlp.fc1", {2 * width, width});
      add_with_bias(layer + "mlp.fc2", {width, 2 * width});
    }
    write_file_atomically(
        scratch / "embedding/model.safetensors",
        safetensors_bytes(fmt::format("{{{}}}", fmt::join(entries, ",")), values));
  }

  std::vector<float> run(std::size_t cores = 1) {
    const TextTower tower(find_checkpoint(settings), candidates, settings);
    std::vector<int> ids(tokens);
    std::iota(ids.begin(), ids.end(), 0);
    return TextPass(tower, cores).run(ids);
  }

  ScratchFolder scratch;
  ScopedVariables variables;
  ModelSettings settings;
  std::vector<const IntegerArithmetic*> candidates{&narrow_arithmetic()};
  int packings = 0;
};

TEST_F(TinyModel, IsPackedOnceAndAgainWhenThePackIsDamaged) {
  const std::vector<float> expected = run();
  EXPECT_EQ(run(), expected);
  EXPECT_EQ(packings, 1);

  const fs::path pack = fs::directory_iterator(model_cache_folder())->path();
  const std::string sound = read_file(pack);
  std::string flipped = sound;
  flipped[sound.size() / 2] ^= 1;
  for (const std::string& damaged : {flipped, sound.substr(0, 1000), std::string()}) {
    write_file_atomically(pack, damaged);
    EXPECT_EQ(run(), expected);
    EXPECT_TRUE(read_file(pack) == sound);
  }
}

TEST_F(TinyModel, OtherWeightsGetAnotherNameAndPack) {
  const std::string name = find_checkpoint(settings).name;
  const std::vector<float> first = run();
  write_weights(2);
  EXPECT_NE(find_checkpoint(settings).name, name);
  EXPECT_NE(run(), first);
  write_weights(1);
  EXPECT_EQ(find_checkpoint(settings).name, name);
}

TEST_F(TinyModel, PackingRemovesOnlyOldPacksOfTheSameModelAndTower) {
  fs::create_directories(model_cache_folder());
  const auto leave_pack = [](const std::string& name, int hours_ago) {
    const fs::path path = model_cache_folder() / (name + ".pack");
    write_file_atomically(path, "");
    fs::last_write_time(path, fs::last_write_time(path) - std::chrono::hours(hours_ago));
    return path;
  };
  const std::string model = find_checkpoint(settings).name;
  const fs::path superseded = leave_pack(model + "-text_model-1", 25);
  const std::vector kept{leave_pack(model + "-text_model-2", 23),
                         leave_pack(model + "-vision_model-1", 25),
                         leave_pack("siglip2-0-text_model-1", 25)};
  run();
  EXPECT_FALSE(fs::exists(superseded));
  for (const fs::path& path : kept) {
    EXPECT_TRUE(fs::exists(path)) << path;
  }
}

TEST_F(TinyModel, GivesTheSameVectorOnAnyNumberOfCores) {
  const std::vector<float> expected = run();
  for (const std::size_t cores : {2, 3, 4, 64}) {
    EXPECT_THAT(run(cores), Pointwise(FloatNear(0.005), expected)) << cores;
  }
}

TEST_F(TinyModel, FallsBackFromAnArithmeticThatIsWrong) {
  const Saturating saturating;
  candidates = {&saturating};
  EXPECT_THAT(error_from([&] { run(); }), HasSubstr("wrong results"));
  candidates = {&saturating, &narrow_arithmetic()};
  const std::vector<float> after_falling_back = run();
  candidates = {&narrow_arithmetic()};
  EXPECT_EQ(run(), after_falling_back);
  EXPECT_EQ(packings, 1);
}

TEST_F(TinyModel, RefusesAConfigurationThatItCannotRun) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"("num_attention_heads":0)", "num_attention_heads"},
      {R"("num_attention_heads":5)", "do not divide"},
      {R"("num_attention_heads":"two")", "not a number"},
      {R"("num_attention_heads":2,"hidden_act":"relu")", "hidden_act"},
      {R"("num_attention_heads":2,"projection_size":128)", "different lengths"},
      {R"("num_attention_heads":2,"hidden_size":96)", "multiple of 64"},
      {R"("num_attention_heads":2,"intermediate_size":192)", "shape"},
      {R"("num_attention_heads":2,"num_hidden_layers":3)", "lacks"},
      {"{", "damaged"},
  };
  for (const auto& [setting, cause] : cases) {
    write_config(setting);
    EXPECT_THAT(error_from([&] { run(); }), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace shoebox::testing
