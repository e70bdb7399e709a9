#include "models/plugins/onnx_plugin.h"

#include <utility>

#include <onnxruntime_cxx_api.h>

#include "models/plugins/onnx_tower.h"
#include "shoebox/error.h"

namespace shoebox {
namespace {

/// Never destroyed, since a network may outlive the program's other statics.
Ort::Env& environment() {
  static Ort::Env* const shared = [] {
    auto* made = new Ort::Env(ORT_LOGGING_LEVEL_FATAL, "shoebox");
    made->DisableTelemetryEvents();
    return made;
  }();
  return *shared;
}

Ort::SessionOptions single_threaded(WorkingMemory memory) {
  Ort::SessionOptions options;
  options.SetIntraOpNumThreads(1);
  options.SetInterOpNumThreads(1);
  if (memory == WorkingMemory::released) {
    options.DisableCpuMemArena();
  }
  options.DisableMemPattern();
  return options;
}

Error unusable(const std::string& name, const std::string& cause) {
  return {ErrorKind::unsupported,
          "Cannot run the model " + name + ": " + cause + ". Replace it with the maker's file."};
}

class OnnxNetwork final : public Network {
 public:
  OnnxNetwork(const std::filesystem::path& path, std::string name, WorkingMemory memory)
      : name_(std::move(name)),
        session_(environment(), path.c_str(), single_threaded(memory)),
        input_names_(session_.GetInputNames()),
        output_names_(session_.GetOutputNames()) {
    if (input_names_.size() != 1 || output_names_.empty()) {
      throw unusable(name_, "it does not have one input and some outputs");
    }
    input_shape_ = session_.GetInputTypeInfo(0).GetTensorTypeAndShapeInfo().GetShape();
  }

  [[nodiscard]] const std::vector<std::int64_t>& input_shape() const override {
    return input_shape_;
  }

  [[nodiscard]] const std::vector<std::string>& output_names() const override {
    return output_names_;
  }

  [[nodiscard]] std::optional<std::string> metadata(const std::string& key) const override {
    Ort::AllocatorWithDefaultOptions allocator;
    const auto value =
        session_.GetModelMetadata().LookupCustomMetadataMapAllocated(key.c_str(), allocator);
    return value ? std::optional<std::string>(value.get()) : std::nullopt;
  }

  [[nodiscard]] std::vector<FloatTensor> run(const FloatTensor& input) const override {
    try {
      std::vector<FloatTensor> outputs;
      for (const Ort::Value& output : run_session(input)) {
        outputs.push_back(copy_of(output));
      }
      return outputs;
    } catch (const Ort::Exception& failure) {
      throw unusable(name_, failure.what());
    }
  }

 private:
  [[nodiscard]] std::vector<Ort::Value> run_session(const FloatTensor& input) const {
    const auto memory = Ort::MemoryInfo::CreateCpu(OrtDeviceAllocator, OrtMemTypeDefault);
    // The runtime only reads its inputs.
    const Ort::Value borrowed =
        Ort::Value::CreateTensor(memory, const_cast<float*>(input.values.data()),
                                 input.values.size(), input.shape.data(), input.shape.size());
    const char* const input_name = input_names_.front().c_str();
    std::vector<const char*> wanted;
    wanted.reserve(output_names_.size());
    for (const std::string& name : output_names_) {
      wanted.push_back(name.c_str());
    }
    return session_.Run(Ort::RunOptions{nullptr}, &input_name, &borrowed, 1, wanted.data(),
                        wanted.size());
  }

  [[nodiscard]] FloatTensor copy_of(const Ort::Value& output) const {
    const auto layout = output.GetTensorTypeAndShapeInfo();
    if (layout.GetElementType() != ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT) {
      throw unusable(name_, "its outputs are not 32-bit floats");
    }
    const auto* const values = output.GetTensorData<float>();
    return {layout.GetShape(), {values, values + layout.GetElementCount()}};
  }

  std::string name_;
  /// Running it is thread-safe, though not const.
  mutable Ort::Session session_;
  std::vector<std::string> input_names_;
  std::vector<std::string> output_names_;
  std::vector<std::int64_t> input_shape_;
};

class Onnx final : public OnnxPlugin {
 public:
  [[nodiscard]] std::unique_ptr<const Network> load(const std::filesystem::path& path,
                                                    const std::string& name,
                                                    WorkingMemory memory) const override {
    try {
      return std::make_unique<OnnxNetwork>(path, name, memory);
    } catch (const Ort::Exception& failure) {
      throw unusable(name, failure.what());
    }
  }

  [[nodiscard]] std::unique_ptr<const TowerNetwork> load_tower(
      const std::filesystem::path& path, const std::string& name,
      TowerOptions options) const override {
    return open_tower_network(environment(), path, name, options);
  }

  [[nodiscard]] bool has_cuda() const override { return runtime_has_cuda(); }
};

}  // namespace

extern "C" const void* shoebox_plugin() {
  static const Onnx onnx;
  return static_cast<const OnnxPlugin*>(&onnx);
}

}  // namespace shoebox
