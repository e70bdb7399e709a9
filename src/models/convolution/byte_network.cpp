#include "models/convolution/byte_network.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/files.h"
#include "base/memory_file.h"
#include "base/utf8.h"
#include "models/convolution/filters.h"
#include "models/convolution/steps.h"
#include "models/convolution/translation.h"

namespace shoebox {
namespace {

using namespace convolution;

/// The part of a graph that leads to one of its values.
class ByteNetwork final : public Network {
 public:
  ByteNetwork(const std::filesystem::path& file, const OnnxGraph& graph, std::string_view output)
      : name_(escape_invalid_utf8(file.native())),
        output_names_{std::string(output)},
        metadata_(graph.metadata()) {
    Trunk trunk = trunk_of(graph);
    require(!trunk.steps.empty());
    steps_ = std::move(trunk.steps);
    if (trunk.end != output) {
      rest_ = load_network(MemoryFile(graph.excerpt(trunk.end, output)).path());
    }
  }

  [[nodiscard]] const Integers& input_shape() const override { return input_shape_; }

  [[nodiscard]] const std::vector<std::string>& output_names() const override {
    return output_names_;
  }

  [[nodiscard]] std::optional<std::string> metadata(const std::string& key) const override {
    const auto found = metadata_.find(key);
    return found == metadata_.end() ? std::nullopt : std::optional(found->second);
  }

  [[nodiscard]] std::vector<FloatTensor> run(const FloatTensor& input) const override {
    std::vector<FloatTensor> outputs;
    outputs.push_back(run_trunk(input));
    try {
      return rest_ ? rest_->run(outputs.front()) : std::move(outputs);
    } catch (const Error&) {
      throw refusal_of(input);
    }
  }

 private:
  [[nodiscard]] FloatTensor run_trunk(const FloatTensor& input) const {
    auto features = run_steps(steps_, input, spare_);
    if (!features) {
      throw refusal_of(input);
    }
    return std::move(*features);
  }

  [[nodiscard]] Error refusal_of(const FloatTensor& input) const {
    return {ErrorKind::unsupported,
            fmt::format("Cannot run the model {}: it does not take an input of {}. Replace it with "
                        "the maker's file.",
                        name_, fmt::join(input.shape, " by "))};
  }

  std::string name_;
  Integers input_shape_{1, picture_channels, -1, -1};
  std::vector<std::string> output_names_;
  std::map<std::string, std::string> metadata_;
  std::vector<Step> steps_;
  mutable SparePages spare_;
  std::unique_ptr<const Network> rest_;
};

/// Calls `use` with the file's graph. Any failure is left for ONNX Runtime to meet and explain.
template <typename Use>
void try_graph_of(const std::filesystem::path& file, const Use& use) {
  try {
    const std::string bytes = read_file(file);
    use(OnnxGraph(bytes));
  } catch (const Unfamiliar&) {
    return;
  } catch (const Error&) {
    return;
  }
}

struct Head {
  std::string_view input;
  Convolution layer;
};

/// The product, bias and softmax with which a classifier ends.
Head head_of(const OnnxGraph& graph) {
  require(graph.nodes().size() > 3);
  const auto last = std::span(graph.nodes()).last<3>();
  const auto does = [](const Node& node, std::string_view operation, std::size_t inputs) {
    return node.operation == operation && node.inputs.size() == inputs;
  };
  require(does(last[0], "MatMul", 2) && does(last[1], "Add", 2) && does(last[2], "Softmax", 1));
  require(last[1].inputs[0] == last[0].outputs[0] && last[2].inputs[0] == last[1].outputs[0] &&
          last[2].outputs[0] == graph.output());
  const Integers axis = last[2].integers("axis", {});
  const auto weights = graph.constant(last[0].inputs[1]);
  const auto bias = graph.constant(last[1].inputs[1]);
  require((axis == Integers{2} || axis == Integers{-1}) && weights && bias &&
          weights->shape.size() == 2 && bias->shape == Integers{weights->shape[1]});
  return {.input = last[0].inputs[0], .layer = product_of(*weights, bias->values)};
}

Classifier::Guesses best_chances(const FloatTensor& chances) {
  Classifier::Guesses guesses;
  guesses.classes = chances.shape.empty() ? 1 : chances.shape.back();
  for (std::span<const float> rest = chances.values; !rest.empty();) {
    const std::size_t best = std::ranges::max_element(rest.first(guesses.classes)) - rest.begin();
    guesses.rows.push_back({.best = best, .chance = rest[best]});
    rest = rest.subspan(guesses.classes);
  }
  return guesses;
}

Classifier::Guesses best_scores(const Convolution& head, std::vector<float> features) {
  // With 20,000 classes, the scores of this many rows stay in a core's own cache.
  constexpr int together = 12;
  const int inputs = head.weights.inputs;
  const int classes = head.weights.outputs;
  const auto rows = static_cast<int>(features.size() / inputs);
  Buffer<float> values(static_cast<std::size_t>(together) * classes);
  Classifier::Guesses guesses{.classes = static_cast<std::size_t>(classes)};
  for (int first = 0; first < rows; first += together) {
    const int count = std::min(together, rows - first);
    convolve(head, {1, count, inputs, &features[static_cast<std::size_t>(first) * inputs]}, nullptr,
             {1, count, classes, values.data()});
    for (int row = 0; row < count; ++row) {
      guesses.rows.push_back(best_of(row_of(values, row, classes)));
    }
  }
  return guesses;
}

}  // namespace

std::unique_ptr<const Network> load_picture_network(const std::filesystem::path& file,
                                                    Arithmetic arithmetic) {
  std::unique_ptr<const Network> network;
  if (arithmetic == Arithmetic::bytes) {
    try_graph_of(file, [&](const OnnxGraph& graph) {
      network = std::make_unique<ByteNetwork>(file, graph, graph.output());
    });
  }
  return network ? std::move(network) : load_network(file);
}

Classifier::Classifier(const std::filesystem::path& file, Arithmetic arithmetic) {
  if (arithmetic == Arithmetic::bytes) {
    try_graph_of(file, [&](const OnnxGraph& graph) {
      Head head = head_of(graph);
      body_ = std::make_unique<ByteNetwork>(file, graph, head.input);
      head_ = std::move(head.layer);
    });
  }
  if (!body_) {
    body_ = load_picture_network(file, arithmetic);
  }
}

Classifier::Guesses Classifier::classify(const FloatTensor& picture) const {
  FloatTensor rows = std::move(body_->run(picture).front());
  return head_ ? best_scores(*head_, std::move(rows.values)) : best_chances(rows);
}

}  // namespace shoebox
