#include "support/tiny_clip.h"

#include "base/files.h"
#include "support/onnx_graph.h"

namespace shoebox::testing {
namespace {

namespace fs = std::filesystem;

void put_file(const fs::path& path, std::string_view contents) {
  fs::create_directories(path.parent_path());
  write_file_atomically(path, contents);
}

void write_tokenizer(const fs::path& folder) {
  put_file(folder / "tokenizer_config.json", R"({"pad_token": {"content": "[PAD]"}})");
  put_file(folder / "tokenizer.json", R"({
      "pre_tokenizer": {"type": "BertPreTokenizer"},
      "post_processor": {"type": "BertProcessing", "cls": ["[UNK]", 0], "sep": ["[UNK]", 0]},
      "model": {"type": "WordPiece", "unk_token": "[UNK]",
                "vocab": {"[UNK]": 0, "red": 1, "green": 2, "blue": 3, "[PAD]": 4}}})");
}

/// From "planes" to "colour".
void add_mean_colour(OnnxGraph& graph) {
  graph.add_node("GlobalAveragePool", {"planes"}, "means");
  graph.add_node("Flatten", {"means"}, "colour");
}

/// From the ids, each with its weight, to "colour". `table` has a row for each id.
void add_word_count(OnnxGraph& graph, const std::string& ids, const std::string& weights) {
  graph.add_node("Gather", {"table", ids}, "rows");
  graph.add_node("MatMul", {weights, "rows"}, "sums");
  graph.add_node("Flatten", {"sums"}, "colour");
}

std::vector<float> word_table() {
  return {-0.01F, -0.01F, -0.01F, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0.1F, 0.1F, 0.1F};
}

std::string reversed_in_half_floats(OnnxGraph graph, const std::string& output) {
  graph.add_constant("reversal", {3, 3}, {0, 0, 1, 0, 1, 0, 1, 0, 0});
  graph.add_node("MatMul", {"colour", "reversal"}, "reversed");
  graph.add_cast("reversed", output, OnnxGraph::half_floats);
  graph.add_node("Identity", {"colour"}, "pooler_output");
  graph.add_output("pooler_output");
  graph.add_output(output, OnnxGraph::half_floats);
  return graph.model();
}

}  // namespace

void write_tiny_immich_clip(const fs::path& models) {
  const fs::path folder = models / "embedding";
  put_file(folder / "config.json", R"({"embed_dim": 3, "text_cfg": {"context_length": 6}})");
  put_file(folder / "visual/preprocess_cfg.json", R"({"size": [8, 8], "resize_mode": "squash",
      "mean": [0.5, 0.5, 0.5], "std": [0.5, 0.5, 0.5], "interpolation": "bicubic"})");
  write_tokenizer(folder / "textual");

  OnnxGraph pictures;
  pictures.add_input("planes", {1, 3, 8, 8});
  add_mean_colour(pictures);
  pictures.add_output("colour");
  put_file(folder / "visual/model.onnx", pictures.model());

  const std::vector<float> table = word_table();
  put_file(folder / "textual/table",
           {reinterpret_cast<const char*>(table.data()), table.size() * sizeof(float)});
  OnnxGraph phrases;
  phrases.add_input("text", {1, 6}, OnnxGraph::integers);
  phrases.add_external_constant("table", {5, 3}, "table");
  phrases.add_constant("ones", {1, 6}, std::vector<float>(6, 1));
  add_word_count(phrases, "text", "ones");
  phrases.add_output("colour");
  put_file(folder / "textual/model.onnx", phrases.model());
}

void write_tiny_optimum_clip(const fs::path& models) {
  const fs::path folder = models / "embedding";
  put_file(folder / "config.json", R"({"model_type": "clip"})");
  put_file(folder / "preprocessor_config.json", R"({"size": {"shortest_edge": 8}, "crop_size": 8,
      "image_mean": [0.5, 0.5, 0.5], "image_std": [0.5, 0.5, 0.5]})");
  write_tokenizer(folder);

  OnnxGraph pictures;
  pictures.add_input("pixel_values", {-1, 3, -1, -1}, OnnxGraph::half_floats);
  pictures.add_cast("pixel_values", "planes", OnnxGraph::floats);
  add_mean_colour(pictures);
  put_file(folder / "onnx/vision_model.onnx", reversed_in_half_floats(pictures, "image_embeds"));

  OnnxGraph phrases;
  phrases.add_input("input_ids", {-1, -1}, OnnxGraph::long_integers);
  phrases.add_input("attention_mask", {-1, -1}, OnnxGraph::long_integers);
  phrases.add_cast("attention_mask", "weights", OnnxGraph::floats);
  phrases.add_constant("table", {5, 3}, word_table());
  add_word_count(phrases, "input_ids", "weights");
  put_file(folder / "onnx/text_model.onnx", reversed_in_half_floats(phrases, "text_embeds"));
}

}  // namespace shoebox::testing
