#include "support/tiny_face_models.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/files.h"
#include "support/onnx_graph.h"

namespace shoebox::testing {
namespace {

OnnxGraph graph_of_pictures(int side) {
  OnnxGraph graph;
  graph.add_input("input", {1, 3, side, side});
  return graph;
}

/// For each cell: `biases`, plus its mean blue times `weight`.
void add_head(OnnxGraph& graph, const std::string& kind, int stride, float weight,
              const std::vector<float>& biases) {
  const std::string name = kind + "_" + std::to_string(stride);
  const auto count = std::ssize(biases);
  std::vector<float> weights(3 * count);
  weights.front() = weight;
  graph.add_constant(name + ".weights", {count, 3, 1, 1}, weights);
  graph.add_constant(name + ".biases", {count}, biases);
  graph.add_node("Conv", {"cells" + std::to_string(stride), name + ".weights", name + ".biases"},
                 name + ".planes");
  graph.add_node("Transpose", {name + ".planes"}, name, {{"perm", {0, 2, 3, 1}}});
  graph.add_output(name);
}

std::string detector() {
  OnnxGraph graph = graph_of_pictures(640);
  for (const int stride : {8, 16, 32}) {
    graph.add_node("AveragePool", {"input"}, "cells" + std::to_string(stride),
                   {{"kernel_shape", {stride, stride}}, {"strides", {stride, stride}}});
    add_head(graph, "cls", stride, stride == 32 ? 1.0F / 255 : 0, {0});
    add_head(graph, "obj", stride, 0, {1});
    add_head(graph, "bbox", stride, 0, {0.5, 0.5, std::log(3.0F), std::log(3.0F)});
    add_head(graph, "kps", stride, 0, {0.2, 0.3, 0.8, 0.3, 0.5, 0.6, 0.3, 0.9, 0.7, 0.9});
  }
  return graph.model();
}

std::string recognizer() {
  OnnxGraph graph = graph_of_pictures(112);
  graph.add_node("GlobalAveragePool", {"input"}, "colour");
  graph.add_output("colour");
  return graph.model();
}

}  // namespace

void write_tiny_face_models(const std::filesystem::path& models, double same_person) {
  const std::filesystem::path folder = models / "faces";
  std::filesystem::create_directories(folder);
  write_file_atomically(folder / "detector.onnx", detector());
  write_file_atomically(folder / "recognizer.onnx", recognizer());
  write_file_atomically(folder / "model.json",
                        R"({"recognizer": {"dimensions": 3, "std": [1, 1, 100], )"
                        R"("same_person_cosine": )" +
                            std::to_string(same_person) + "}}");
}

TestPhoto photo_of_faces(const std::vector<Colour>& people, const std::string& taken) {
  TestPhoto photo{.width = 640, .height = 480, .taken = taken};
  // Not quite black, which would be no direction to a model that embeds colours.
  photo.pixels.assign(640 * 480 * 3, 2);
  int left = 64;
  for (const Colour& person : people) {
    for (int row = 160; row < 192; ++row) {
      for (int column = left; column < left + 32; ++column) {
        std::ranges::copy(std::array{person.red, person.green, person.blue},
                          &photo.pixels[(row * photo.width + column) * 3]);
      }
    }
    left += 128;
  }
  return photo;
}

}  // namespace shoebox::testing
