#include "models/plugins/onnx_tower.h"

#include <algorithm>
#include <utility>

#include "shoebox/error.h"

namespace shoebox {
namespace {

Error cannot_run(const std::string& name, const std::string& cause) {
  return {ErrorKind::unsupported,
          "Cannot run the model " + name + ": " + cause + ". Replace it with the maker's files."};
}

Ort::SessionOptions on_threads(std::size_t threads) {
  Ort::SessionOptions options;
  options.SetIntraOpNumThreads(static_cast<int>(threads));
  options.SetInterOpNumThreads(1);
  options.AddConfigEntry("session.intra_op.allow_spinning", "0");
  return options;
}

template <typename Number>
Ort::Value converted(const FloatTensor& tensor) {
  const Ort::AllocatorWithDefaultOptions allocator;
  Ort::Value value =
      Ort::Value::CreateTensor<Number>(allocator, tensor.shape.data(), tensor.shape.size());
  std::ranges::transform(tensor.values, value.GetTensorMutableData<Number>(),
                         [](float number) { return static_cast<Number>(number); });
  return value;
}

template <typename Number>
FloatTensor as_floats(const Ort::Value& value) {
  const auto layout = value.GetTensorTypeAndShapeInfo();
  FloatTensor tensor{layout.GetShape(), std::vector<float>(layout.GetElementCount())};
  std::ranges::transform(std::span(value.GetTensorData<Number>(), tensor.values.size()),
                         tensor.values.begin(),
                         [](Number number) { return static_cast<float>(number); });
  return tensor;
}

class OnnxTower final : public TowerNetwork {
 public:
  OnnxTower(Ort::Session session, std::string name, std::string obstacle_to_cuda)
      : session_(std::move(session)),
        name_(std::move(name)),
        obstacle_to_cuda_(std::move(obstacle_to_cuda)),
        output_names_(session_.GetOutputNames()) {
    for (const std::string& input : session_.GetInputNames()) {
      const Ort::TypeInfo type = session_.GetInputTypeInfo(inputs_.size());
      if (type.GetONNXType() != ONNX_TYPE_TENSOR) {
        throw cannot_run(name_, "its input " + input + " is no tensor");
      }
      const auto layout = type.GetTensorTypeAndShapeInfo();
      types_.push_back(layout.GetElementType());
      inputs_.push_back(
          {input, layout.GetShape(), types_.back() == ONNX_TENSOR_ELEMENT_DATA_TYPE_UINT8});
    }
  }

  [[nodiscard]] const std::vector<NetworkInput>& inputs() const override { return inputs_; }
  [[nodiscard]] const std::vector<std::string>& output_names() const override {
    return output_names_;
  }
  [[nodiscard]] const std::string& obstacle_to_cuda() const override { return obstacle_to_cuda_; }

  [[nodiscard]] FloatTensor run(std::span<const FloatTensor> values,
                                const std::string& output) const override {
    try {
      std::vector<const char*> names;
      std::vector<Ort::Value> given;
      for (std::size_t input = 0; input < inputs_.size(); ++input) {
        names.push_back(inputs_[input].name.c_str());
        given.push_back(to_type(types_[input], values[input]));
      }
      const char* const wanted = output.c_str();
      return from_type(session_.Run(Ort::RunOptions{nullptr}, names.data(), given.data(),
                                    given.size(), &wanted, 1)[0]);
    } catch (const Ort::Exception& failure) {
      throw cannot_run(name_, failure.what());
    }
  }

 private:
  [[nodiscard]] Ort::Value to_type(ONNXTensorElementDataType type,
                                   const FloatTensor& tensor) const {
    switch (type) {
      case ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT:
        return converted<float>(tensor);
      case ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT16:
        return converted<Ort::Float16_t>(tensor);
      case ONNX_TENSOR_ELEMENT_DATA_TYPE_UINT8:
        return converted<std::uint8_t>(tensor);
      case ONNX_TENSOR_ELEMENT_DATA_TYPE_INT32:
        return converted<std::int32_t>(tensor);
      case ONNX_TENSOR_ELEMENT_DATA_TYPE_INT64:
        return converted<std::int64_t>(tensor);
      default:
        throw cannot_run(name_, "it takes an unusual type of number");
    }
  }

  [[nodiscard]] FloatTensor from_type(const Ort::Value& value) const {
    switch (value.GetTensorTypeAndShapeInfo().GetElementType()) {
      case ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT:
        return as_floats<float>(value);
      case ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT16:
        return as_floats<Ort::Float16_t>(value);
      default:
        throw cannot_run(name_, "its output is not of 16-bit or 32-bit floats");
    }
  }

  /// Running it is thread-safe, though not const.
  mutable Ort::Session session_;
  std::string name_;
  std::string obstacle_to_cuda_;
  std::vector<std::string> output_names_;
  std::vector<NetworkInput> inputs_;
  std::vector<ONNXTensorElementDataType> types_;
};

}  // namespace

bool runtime_has_cuda() {
  return std::ranges::count(Ort::GetAvailableProviders(), "CUDAExecutionProvider") > 0;
}

std::unique_ptr<const TowerNetwork> open_tower_network(Ort::Env& environment,
                                                       const std::filesystem::path& path,
                                                       const std::string& name,
                                                       TowerOptions options) {
  const auto open_with = [&](const Ort::SessionOptions& chosen, const std::string& obstacle) {
    return std::make_unique<OnnxTower>(Ort::Session(environment, path.c_str(), chosen), name,
                                       obstacle);
  };
  std::string obstacle;
  if (options.tries_cuda && runtime_has_cuda()) {
    // A build that has CUDA may still lack its libraries, a driver, a card or memory.
    try {
      Ort::SessionOptions with_cuda = on_threads(options.threads);
      with_cuda.AppendExecutionProvider_CUDA(OrtCUDAProviderOptions());
      return open_with(with_cuda, "");
    } catch (const Ort::Exception& failure) {
      obstacle = failure.what();
      obstacle.resize(std::min(obstacle.size(), obstacle.find('\n')));
    }
  }
  try {
    return open_with(on_threads(options.threads), obstacle);
  } catch (const Ort::Exception& failure) {
    throw cannot_run(name, failure.what());
  }
}

}  // namespace shoebox
