#include "models/convolution/translation.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "models/convolution/filters.h"

namespace shoebox::convolution {
namespace {

constexpr float greatest_enlargement = 64;

/// Goes through the nodes in order. A layer takes with it the nodes that follow and that alone use
/// its result, where it can do their work too.
class Translation {
 public:
  explicit Translation(const OnnxGraph& graph) : graph_(graph), nodes_(graph.nodes()) {
    for (std::size_t index = 0; index < nodes_.size(); ++index) {
      for (const std::string_view input : nodes_[index].inputs) {
        last_readers_[input] = index;
      }
    }
    last_readers_[graph.output()] = nodes_.size();
    sources_[graph.input()] = {};
  }

  Trunk trunk() && {
    std::size_t length = 0;
    std::string_view end = graph_.input();
    try {
      while (next_ < nodes_.size()) {
        translate(take());
        std::erase_if(sources_, [&](const auto& old) { return last_readers_[old.first] < next_; });
        if (sources_.size() == 1 && sources_.begin()->second == Source{steps_.size()}) {
          length = steps_.size();
          end = sources_.begin()->first;
        }
      }
    } catch (const Unfamiliar&) {  // NOLINT(bugprone-empty-catch): the trunk ends before it.
    }
    steps_.resize(length);
    return {.steps = std::move(steps_), .end = end};
  }

 private:
  const Node& take() {
    const Node& node = nodes_[next_++];
    require(node.outputs.size() == 1 && !node.inputs.empty());
    latest_ = node.outputs.front();
    return node;
  }

  /// The next node, if it does `operation` to the latest value, which no node needs after
  /// `later_readers` more.
  const Node* follower(std::string_view operation, std::size_t later_readers = 0) {
    const bool follows = next_ < nodes_.size() && nodes_[next_].operation == operation &&
                         std::ranges::count(nodes_[next_].inputs, latest_) == 1 &&
                         last_readers_[latest_] == next_ + later_readers;
    return follows ? &nodes_[next_] : nullptr;
  }

  /// What the follower combines the latest value with. Empty when there is no such node.
  std::string_view partner_in(std::string_view operation, std::size_t later_readers = 0) {
    const Node* const node = follower(operation, later_readers);
    const bool is_pair = node != nullptr && node->inputs.size() == 2;
    return is_pair ? node->inputs[node->inputs.front() == latest_ ? 1 : 0] : "";
  }

  [[nodiscard]] Source enlarged_source(std::string_view name) const {
    require(sources_.contains(name));
    return sources_.at(name);
  }

  [[nodiscard]] Source source(std::string_view name) const {
    require(enlarged_source(name).enlargement == 1);
    return sources_.at(name);
  }

  [[nodiscard]] int channels_of(Source source) const {
    return source.map == 0 ? picture_channels : steps_[source.map - 1].channels;
  }

  [[nodiscard]] bool is_one_pixel(Source source) const {
    if (source.map == 0) {
      return false;
    }
    const Step& step = steps_[source.map - 1];
    const auto* const convolution = std::get_if<Convolution>(&step.layer);
    return std::holds_alternative<Mean>(step.layer) ||
           (convolution != nullptr && convolution->window == Window{} &&
            is_one_pixel(step.sources.front()));
  }

  [[nodiscard]] FloatTensor constant(const Node& node, std::size_t input) const {
    auto found = input < node.inputs.size() ? graph_.constant(node.inputs[input]) : std::nullopt;
    require(found.has_value());
    return std::move(*found);
  }

  [[nodiscard]] bool is_number(std::string_view name, float wanted) const {
    const auto found = graph_.constant(name);
    return found && found->values.size() == 1 && std::abs(found->values.front() - wanted) < 1e-4F;
  }

  void emit(Layer layer, std::vector<Source> sources, int channels) {
    steps_.push_back({std::move(layer), std::move(sources), channels});
    sources_[latest_] = {.map = steps_.size()};
  }

  void translate(const Node& node) {
    const std::string_view operation = node.operation;
    if (operation == "Conv") {
      translate_convolution(node);
    } else if (operation == "ConvTranspose") {
      translate_transposed(node);
    } else if (operation == "Resize") {
      translate_resizing(node);
    } else if (operation == "Mul") {
      translate_gate(node);
    } else if (operation == "Add" || operation == "Concat") {
      translate_combination(node);
    } else {
      translate_pooling(node);
    }
  }

  std::vector<float> take_bias(const Node& node, std::int64_t outputs) {
    std::vector<float> bias =
        node.inputs.size() > 2 ? constant(node, 2).values : std::vector<float>(outputs);
    require(std::ssize(bias) == outputs);
    const auto added = graph_.constant(partner_in("Add"));
    if (added && added->shape == Integers{1, outputs, 1, 1}) {
      take();
      std::ranges::transform(bias, added->values, bias.begin(), std::plus());
    }
    return bias;
  }

  /// Before version 20 of its operations, ONNX spells GELU x (erf(x / √2) + 1) / 2.
  bool take_gelu() {
    if (follower("Gelu") != nullptr) {
      take();
      return true;
    }
    const std::string_view input = latest_;
    if (!is_number(partner_in("Div", 3), std::numbers::sqrt2_v<float>)) {
      return false;
    }
    const auto take_if = [&](bool is_next) {
      require(is_next);
      take();
    };
    take_if(nodes_[next_].inputs.front() == input);
    take_if(follower("Erf") != nullptr);
    take_if(is_number(partner_in("Add"), 1));
    take_if(partner_in("Mul") == input);
    take_if(is_number(partner_in("Mul"), 0.5F));
    return true;
  }

  Activation take_activation(int channels) {
    using enum Activation::Curve;
    if (follower("HardSigmoid") != nullptr) {
      const Node& node = take();
      return {hard_sigmoid, node.number("alpha", 0.2F), node.number("beta", 0.5F)};
    }
    if (follower("Relu") != nullptr || follower("Sigmoid") != nullptr) {
      return {take().operation == "Relu" ? relu : sigmoid};
    }
    return {channels % channel_multiple == 0 && take_gelu() ? gelu : none};
  }

  void translate_convolution(const Node& node) {
    std::vector<Source> sources{source(node.inputs.front())};
    const int inputs = channels_of(sources.front());
    const FloatTensor weights = constant(node, 1);
    require(weights.shape.size() == 4);
    const auto outputs = static_cast<int>(weights.shape[0]);
    const Window window = window_of(node, {weights.shape[2], weights.shape[3]});
    const std::vector<float> bias = take_bias(node, outputs);
    if (const Integers groups = node.integers("group", {1}); groups != Integers{1}) {
      require(groups == Integers{inputs} && outputs == inputs && weights.shape[1] == 1);
      emit(depthwise_of(window, weights, bias), sources, outputs);
      return;
    }
    require(weights.shape[1] == inputs);
    Convolution layer = convolution_of(window, weights, bias);
    layer.activation = take_activation(outputs);
    const auto addend = sources_.find(partner_in("Add"));
    if (addend != sources_.end() && addend->second.enlargement == 1) {
      require(channels_of(addend->second) == outputs &&
              is_one_pixel(addend->second) == is_one_pixel(sources.front()));
      sources.push_back(addend->second);
      take();
    }
    emit(std::move(layer), sources, outputs);
  }

  void translate_transposed(const Node& node) {
    const Source input = source(node.inputs.front());
    const FloatTensor weights = constant(node, 1);
    require(weights.shape.size() == 4 && weights.shape[0] == channels_of(input));
    const Window window = window_of(node, {weights.shape[2], weights.shape[3]});
    const int side = window.down.size;
    require(window.down == Sweep{side, side} && window.across == window.down);
    require(node.integers("group", {1}) == Integers{1} &&
            node.integers("output_padding", {0, 0}) == Integers{0, 0} &&
            !node.attributes.contains("output_shape"));
    const auto outputs = static_cast<int>(weights.shape[1]);
    Convolution layer = folded_convolution_of(weights, take_bias(node, outputs));
    layer.activation = take_activation(outputs);
    emit(std::move(layer), {input}, side * side * outputs);
    emit(Unfold{side}, {{steps_.size()}}, outputs);
  }

  void translate_resizing(const Node& node) {
    // Under either of these, a whole factor repeats each pixel.
    const auto origin = node.text("coordinate_transformation_mode", "half_pixel");
    const auto rounding = node.text("nearest_mode", "round_prefer_floor");
    require((origin == "asymmetric" && rounding == "floor") ||
            (origin == "half_pixel" && rounding.starts_with("round")));
    require(node.text("mode", "nearest") == "nearest" && !node.attributes.contains("axes"));
    const std::vector<float> scales = constant(node, 2).values;
    const float factor = std::clamp(std::round(scales.back()), 1.0F, greatest_enlargement);
    require(scales == std::vector<float>{1, 1, factor, factor});
    sources_[latest_] = {source(node.inputs.front()).map, static_cast<int>(factor)};
  }

  void translate_gate(const Node& node) {
    require(node.inputs.size() == 2);
    const Source map = source(node.inputs[0]);
    const Source gate = source(node.inputs[1]);
    require(is_one_pixel(gate) && channels_of(gate) == channels_of(map));
    Gate layer;
    if (partner_in("Add") == node.inputs[0]) {
      take();
      layer.added = 1;
    }
    emit(layer, {map, gate}, channels_of(map));
  }

  void translate_combination(const Node& node) {
    std::vector<Source> sources;
    int channels = 0;
    for (const std::string_view input : node.inputs) {
      sources.push_back(enlarged_source(input));
      channels += channels_of(sources.back());
      require(!is_one_pixel(sources.back()));
    }
    if (node.operation == "Concat") {
      require(node.integers("axis", {}) == Integers{1});
      emit(Join{}, sources, channels);
    } else {
      require(sources.size() == 2 && channels_of(sources[0]) == channels_of(sources[1]));
      emit(Sum{}, sources, channels / 2);
    }
  }

  void translate_pooling(const Node& node) {
    const Source input = source(node.inputs.front());
    if (node.operation == "MaxPool") {
      const Window window = window_of(node, node.integers("kernel_shape", {}));
      require(node.integers("ceil_mode", {0}) == Integers{0} ||
              (window.down.stride == 1 && window.across.stride == 1));
      emit(MaxPool{window}, {input}, channels_of(input));
    } else {
      require(node.operation == "GlobalAveragePool" ||
              (node.operation == "ReduceMean" && node.integers("axes", {}) == Integers{2, 3} &&
               node.integers("keepdims", {1}) == Integers{1}));
      emit(Mean{}, {input}, channels_of(input));
    }
  }

  const OnnxGraph& graph_;
  const std::vector<Node>& nodes_;
  std::map<std::string_view, std::size_t> last_readers_;
  /// The values that are computed and still needed.
  std::map<std::string_view, Source> sources_;
  std::vector<Step> steps_;
  std::size_t next_ = 0;
  /// The result of the last node taken.
  std::string_view latest_;
};

}  // namespace

Trunk trunk_of(const OnnxGraph& graph) {
  return Translation(graph).trunk();
}

}  // namespace shoebox::convolution
