#include <array>
#include <bit>
#include <cmath>
#include <fstream>
#include <numeric>
#include <random>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <sentencepiece_processor.h>
#include <sentencepiece_trainer.h>

#include "base/files.h"
#include "models/embedding/dual_encoder.h"
#include "models/helpers.h"
#include "models/siglip/tokenizer.h"
#include "perceive/embedder.h"
#include "support/onnx_graph.h"
#include "support/scratch_folder.h"
#include "support/test_folder.h"
#include "support/tiny_clip.h"

namespace shoebox {
namespace {

using nlohmann::json;
using ::testing::FloatNear;
using ::testing::HasSubstr;
using ::testing::Pointwise;

/// The lines that make_other_references.py wrote. The first also has a checkpoint.
std::vector<json> other_references() {
  std::ifstream file(std::string(testing::test_folder) + "/other_models.jsonl");
  std::vector<json> lines;
  for (std::string line; std::getline(file, line);) {
    lines.push_back(json::parse(line));
  }
  return lines;
}

/// As in that script.
int scrambled(std::int64_t seed_and_place) {
  constexpr std::int64_t prime = 1'000'003;
  const std::int64_t place = seed_and_place % prime;
  return static_cast<int>(place * place % prime * place % prime % 128);
}

/// `value` must fit the type exactly.
void append_float(std::string& bytes, float value, const std::string& type) {
  auto bits = std::bit_cast<std::uint32_t>(value);
  if (type == "BF16") {
    bits >>= 16;
  } else if (type == "F16" && value != 0) {
    bits = (bits >> 31 << 15) | (((bits & 0x7fffffff) >> 13) - ((127 - 15) << 10));
  }
  bytes.append(reinterpret_cast<const char*>(&bits), type == "F32" ? 4 : 2);
}

std::string safetensors_of(const json& tensors, const std::string& type) {
  json header;
  std::string values;
  for (const auto& [name, recipe] : tensors.items()) {
    const std::vector<int> shape = recipe[0];
    const int seed = recipe[1];
    const int offset = recipe[2];
    const float divisor = recipe[3];
    const int count = std::reduce(shape.begin(), shape.end(), 1, std::multiplies());
    std::array<std::string, 128> spelt;
    for (int level = 0; level < 128; ++level) {
      append_float(spelt.at(level), static_cast<float>(level + offset) / divisor, type);
    }
    const std::size_t begin = values.size();
    for (int place = 0; place < count; ++place) {
      values += spelt[scrambled(seed + place)];
    }
    header[name] = {{"dtype", type}, {"shape", shape}, {"data_offsets", {begin, values.size()}}};
  }
  const std::uint64_t length = header.dump().size();
  return std::string(reinterpret_cast<const char*>(&length), sizeof length) + header.dump() +
         values;
}

Embedding of_length_one(Embedding vector) {
  const float length =
      std::sqrt(std::inner_product(vector.begin(), vector.end(), vector.begin(), 0.0F));
  std::ranges::for_each(vector, [length](float& value) { value /= length; });
  return vector;
}

float agreement(const Embedding& vector, const json& expected) {
  const Embedding unit = of_length_one(expected);
  EXPECT_EQ(vector.size(), unit.size());
  return std::inner_product(vector.begin(), vector.end(), unit.begin(), 0.0F);
}

auto points_as(Embedding vector) {
  return Pointwise(FloatNear(0.002), of_length_one(std::move(vector)));
}

class OtherModels : public ::testing::Test {
 protected:
  void SetUp() override {
    variables.set("XDG_CACHE_HOME", scratch / "cache");
    std::filesystem::create_directories(folder);
  }

  void put(const std::string& name, const std::string& contents) const {
    write_file_atomically(folder / name, contents);
  }

  void put_tokenizer(const json& reference) const {
    put("tokenizer.json", reference["tokenizer"].dump());
    put("tokenizer_config.json", json{{"pad_token", reference["pad_token"]}}.dump());
  }

  [[nodiscard]] EmbeddingModel model() const { return EmbeddingModel({.folder = scratch.path()}); }

  [[nodiscard]] std::string refusal() const {
    return testing::error_from([this] { model().try_out(); });
  }

  [[nodiscard]] Embedding embed_colour(std::array<std::uint8_t, 3> colour) const {
    std::vector<std::uint8_t> pixels;
    while (pixels.size() < 8UL * 8 * 3) {
      pixels.insert(pixels.end(), colour.begin(), colour.end());
    }
    return PictureEmbedder(model()).embed(pixels);
  }

  testing::ScratchFolder scratch;
  const std::filesystem::path folder = scratch / "embedding";
  testing::ScopedVariables variables;
};

TEST_F(OtherModels, OddSizesInEveryFormatMatchTransformers) {
  const json reference = other_references().at(0);
  put("config.json", reference["config"].dump());
  put_tokenizer(reference);
  std::vector<std::uint8_t> pixels(48UL * 48 * 3);
  std::ranges::generate(pixels, [place = 1000]() mutable { return 2 * scrambled(place++); });
  const auto embed_both = [&] {
    return std::pair(PictureEmbedder(model()).embed(pixels),
                     PhraseEmbedder(model()).embed("A red square!"));
  };

  put("model.safetensors", safetensors_of(reference["tensors"], "F32"));
  const auto whole = embed_both();
  EXPECT_GT(agreement(whole.first, reference["picture_vector"]), 0.998);
  EXPECT_GT(agreement(whole.second, reference["phrase_vector"]), 0.998);
  EXPECT_EQ(model().kind(), "SigLIP");
  EXPECT_FALSE(model().is_default());

  std::filesystem::remove(folder / "model.safetensors");
  std::map<std::string, json> shards;
  json index;
  for (int count = 0; const auto& [name, recipe] : reference["tensors"].items()) {
    const std::string type = ++count % 2 == 0 ? "F16" : "BF16";
    shards[type][name] = recipe;
    index["weight_map"][name] = type + ".safetensors";
  }
  put("model.safetensors.index.json", index.dump());
  EXPECT_THAT(refusal(), HasSubstr("lacks BF16.safetensors"));
  for (const auto& [type, tensors] : shards) {
    put(type + ".safetensors", safetensors_of(tensors, type));
  }
  EXPECT_EQ(embed_both(), whole);
}

TEST_F(OtherModels, CheckpointsThatCannotRunAreRefusedByName) {
  put("config.json", R"({"model_type": "siglip"})");
  EXPECT_THAT(refusal(), HasSubstr("lacks model.safetensors"));
  put("model.safetensors.index.json", R"({"weight_map": {"w": "../elsewhere"}})");
  EXPECT_THAT(refusal(), HasSubstr("lacks tokenizer.model or spiece.model"));
  put("spiece.model", "");
  EXPECT_THAT(refusal(), HasSubstr("another folder"));
  put("preprocessor_config.json", R"({"image_mean": [0.4, 0.5, 0.5]})");
  EXPECT_THAT(refusal(), HasSubstr("prepares pictures in another way"));
  for (const auto& [config, cause] : std::map<std::string, std::string>{
           {R"({"model_type": "siglip2"})", "NaFlex"},
           {R"({"model_type": "clip"})", "exported to ONNX"},
           {R"({"model_type": "siglip", "vision_config": {"image_size": 2000}})", "over 1024"},
           {R"({"model_type": "siglip", "vision_config": {"image_size": [9, 8]}})", "no square"},
           {std::string(100'000, '['), "damaged"}}) {
    put("config.json", config);
    EXPECT_THAT(refusal(), HasSubstr(cause));
  }
  EXPECT_THAT(testing::error_from([&] { EmbeddingModel({.folder = folder}); }),
              HasSubstr("DIR/embedding"));
}

TEST_F(OtherModels, AnUnfinishedCopyOrABrokenLinkIsNotTakenForTheDefault) {
  EXPECT_FALSE(own_embedding_folder({.folder = scratch.path()}));
  put("preprocessor_config.json", "{}");
  EXPECT_THAT(refusal(), HasSubstr("lacks config.json"));
  std::filesystem::remove_all(folder);
  std::filesystem::create_directory_symlink(scratch / "unplugged", folder);
  EXPECT_THAT(refusal(), HasSubstr("lacks config.json"));
}

TEST_F(OtherModels, TokenizerJsonGivesTheIdsOfItsOwnLibrary) {
  const std::vector<json> references = other_references();
  ASSERT_EQ(references.size(), 5);
  for (const json& reference : references) {
    put_tokenizer(reference);
    const auto tokenizer = load_tokenizer_json(folder / "tokenizer.json", false);
    for (const auto& [phrase, ids] : reference["ids"].items()) {
      EXPECT_EQ(json(tokenizer->tokenize(phrase, ids.size()).ids), ids)
          << reference["name"] << ": " << phrase;
    }
    EXPECT_EQ(tokenizer->tokenize(" A\tRED  caf\xe9", 20).ids,
              tokenizer->tokenize("a red caf\ufffd", 20).ids);
  }
}

TEST_F(OtherModels, UnigramsEqualThoseOfSentencePieceOnRandomText) {
  const std::vector<std::string> parts{"red",  "re", "d",       "green", "een", "sea",
                                       "side", " ",  " ",       "海",    "边",  "ａ",
                                       "ﬁ",    "é",  "e\u0301", "7",     "½"};
  std::mt19937 generator(1);
  const auto some_text = [&](std::size_t length) {
    std::string text;
    for (std::size_t part = 0; part < length; ++part) {
      text += parts[generator() % parts.size()];
    }
    return text;
  };
  std::string corpus;
  for (int line = 0; line < 200; ++line) {
    corpus += some_text(8) + "\n";
  }
  put("corpus", corpus);
  for (const std::string has_bytes : {"true", "false"}) {
    ASSERT_TRUE(sentencepiece::SentencePieceTrainer::Train({{"input", folder / "corpus"},
                                                            {"model_prefix", folder / "spiece"},
                                                            {"byte_fallback", has_bytes},
                                                            {"vocab_size", "330"},
                                                            {"hard_vocab_limit", "false"},
                                                            {"num_threads", "1"},
                                                            {"minloglevel", "2"}})
                    .ok());
    sentencepiece::SentencePieceProcessor reference;
    ASSERT_TRUE(reference.Load((folder / "spiece.model").native()).ok());
    const Tokenizer tokenizer(folder / "spiece.model", true);
    for (std::size_t round = 0; round < 500; ++round) {
      const std::string text = some_text(round % 9) + (round % 3 == 0 ? "🎂猫" : "") + some_text(2);
      std::vector<int> expected = reference.EncodeAsIds(text);
      expected.resize(64, reference.eos_id());
      ASSERT_EQ(tokenizer.encode("(" + text + ")!", 64), expected) << text;
    }
  }
}

TEST_F(OtherModels, ImmichsLayoutIsSquashedAndPadded) {
  testing::write_tiny_immich_clip(scratch.path());
  EXPECT_EQ(model().dimensions(), 3);
  EXPECT_EQ(model().picture_side(), 8);
  EXPECT_FALSE(model().crops_pictures());
  EXPECT_THAT(embed_colour({255, 0, 51}), points_as({1, -1, -0.6}));
  EXPECT_THAT(PhraseEmbedder(model()).embed("Red"), points_as({1.28, 0.28, 0.28}));

  const std::string name = model().name();
  put("visual/preprocess_cfg.json", R"({"size": 8, "mean": [0, 0, 1], "std": [1, 0.5, 0.25]})");
  EXPECT_TRUE(model().crops_pictures());
  EXPECT_THAT(embed_colour({255, 51, 204}), points_as({1, 0.4, -0.8}));
  EXPECT_NE(model().name(), name);

  testing::write_tiny_immich_clip(scratch.path());
  put("textual/notes", "not part of the model");
  EXPECT_EQ(model().name(), name);
  put("textual/table", std::string(60, '\0'));
  EXPECT_NE(model().name(), name);
}

TEST_F(OtherModels, OptimumsLayoutIsCroppedMaskedAndProjected) {
  testing::write_tiny_optimum_clip(scratch.path());
  EXPECT_TRUE(model().crops_pictures());
  EXPECT_THAT(embed_colour({255, 0, 51}), points_as({-0.6, -1, 1}));
  const std::vector<std::string> phrases{"red", "green green blue"};
  const std::vector<Embedding> vectors = PhraseEmbedder(model()).embed(phrases);
  EXPECT_THAT(vectors[0], points_as({-0.02, -0.02, 0.98}));
  EXPECT_THAT(vectors[1], points_as({0.98, 1.98, -0.02}));
}

TEST_F(OtherModels, ANetworkOfBytesGetsThePixelsAsTheyAre) {
  testing::write_tiny_immich_clip(scratch.path());
  testing::OnnxGraph graph;
  graph.add_input("image", {1, 8, 8, 3}, testing::OnnxGraph::bytes);
  graph.add_cast("image", "levels", testing::OnnxGraph::floats);
  graph.add_node("ReduceMean", {"levels"}, "colour", {{"axes", {1, 2}}});
  graph.add_output("colour");
  put("visual/model.onnx", graph.model());
  EXPECT_THAT(embed_colour({255, 0, 51}), points_as({255, 0, 51}));
}

TEST_F(OtherModels, PairsThatCannotRunAreRefusedByName) {
  const auto network = [](const std::string& kind, const std::string& output) {
    testing::OnnxGraph graph;
    graph.add_input("image", {1, 3, 8, 8});
    graph.add_node(kind, {"image"}, output);
    graph.add_output(output);
    return graph.model();
  };
  const std::vector<std::array<std::string, 3>> cases{
      {"visual/model.onnx", "not a network", "Cannot run the model"},
      {"visual/model.onnx", network("Flatten", "pooler_output"), "image_embeds"},
      {"visual/model.onnx", network("Identity", "states"), "not one vector"},
      {"visual/model.onnx", network("Flatten", "embedding"), "192 numbers for a picture but 3"},
      {"visual/preprocess_cfg.json", R"({"size": 9})", "Cannot run the model"},
      {"visual/preprocess_cfg.json", R"({"std": [1, 0, 1]})", "deviation"},
      {"visual/preprocess_cfg.json", R"({"resize_mode": "longest"})", "resize_mode"},
      {"textual/tokenizer.json", "{", "damaged"},
      {"textual/tokenizer.json", R"({"normalizer": {"type": "Novel"}})", "kind Novel"},
  };
  for (const auto& [file, contents, cause] : cases) {
    testing::write_tiny_immich_clip(scratch.path());
    put(file, contents);
    EXPECT_THAT(refusal(), HasSubstr(cause));
  }
  std::filesystem::remove(folder / "textual/model.onnx");
  EXPECT_THAT(refusal(), HasSubstr("lacks textual/model.onnx"));
}

}  // namespace
}  // namespace shoebox
