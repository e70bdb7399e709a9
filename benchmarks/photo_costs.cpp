// Times decoding and the search for faces on one core, each beside the part of it that a library
// does. Prints one line of JSON, with milliseconds a photo by the wall clock.
// Usage: photo_costs JPEG_FOLDER [MODELS_FOLDER]
//
//   bare_decode    libjpeg-turbo, from memory, at the smallest scale that is enough for faces
//   decode         from the file's name to its hash, the model's input, a thumbnail and a picture
//   face_networks  the runs of the detector and of the recognizer
//   face_search    those, with all that prepares them, and the closer looks at small faces

#include <algorithm>
#include <chrono>
#include <iostream>
#include <stdexcept>

#include <fmt/format.h>
#include <turbojpeg.h>

#include "base/files.h"
#include "ingest/decoder.h"
#include "models/hub/optional_models.h"
#include "perceive/faces/face_finder.h"

namespace shoebox {
namespace {

using Milliseconds = std::chrono::duration<double, std::milli>;

auto timed(Milliseconds& total, const auto& work) {
  const auto start = std::chrono::steady_clock::now();
  auto result = work();
  total += std::chrono::steady_clock::now() - start;
  return result;
}

class TimedNetwork final : public Network {
 public:
  TimedNetwork(std::unique_ptr<const Network> network, Milliseconds& total)
      : network_(std::move(network)), total_(total) {}

  [[nodiscard]] const std::vector<std::int64_t>& input_shape() const override {
    return network_->input_shape();
  }
  [[nodiscard]] const std::vector<std::string>& output_names() const override {
    return network_->output_names();
  }
  [[nodiscard]] std::optional<std::string> metadata(const std::string& key) const override {
    return network_->metadata(key);
  }
  [[nodiscard]] std::vector<FloatTensor> run(const FloatTensor& input) const override {
    return timed(total_, [&] { return network_->run(input); });
  }

 private:
  std::unique_ptr<const Network> network_;
  Milliseconds& total_;
};

/// False for a file that is not a sound JPEG.
bool decode_bare(const std::string& jpeg, std::vector<std::uint8_t>& pixels) {
  const std::unique_ptr<void, decltype(&tj3Destroy)> codec(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
  const auto* bytes = reinterpret_cast<const unsigned char*>(jpeg.data());
  if (tj3DecompressHeader(codec.get(), bytes, jpeg.size()) != 0) {
    return false;
  }
  const int width = tj3Get(codec.get(), TJPARAM_JPEGWIDTH);
  const int height = tj3Get(codec.get(), TJPARAM_JPEGHEIGHT);
  int shrink = 8;
  while (shrink > 1 && std::max(width, height) / shrink < face_picture_side * 3 / 4) {
    shrink /= 2;
  }
  tj3SetScalingFactor(codec.get(), {1, shrink});
  const std::size_t size = std::size_t{3} * (width / shrink + 1) * (height / shrink + 1);
  pixels.resize(std::max(pixels.size(), size));
  return tj3Decompress8(codec.get(), bytes, jpeg.size(), pixels.data(), 0, TJPF_RGB) == 0;
}

struct Costs {
  int photos = 0;
  std::size_t faces = 0;
  int closer_looks = 0;
  Milliseconds bare_decode{};
  Milliseconds decode{};
  Milliseconds face_networks{};
  Milliseconds face_search{};
};

FaceFinder load_finder(const ModelSettings& settings, Milliseconds& in_networks) {
  std::string problem;
  const auto files = find_optional_model(faces_role(), settings,
                                         [&](const std::string& message) { problem = message; });
  if (!files) {
    throw std::runtime_error(problem);
  }
  const auto with_timing = [&](std::unique_ptr<const Network> network) {
    return std::make_unique<TimedNetwork>(std::move(network), in_networks);
  };
  return {
      with_timing(load_face_detector(files->detector)),
      with_timing(load_network(files->recognizer, WorkingMemory::kept)),
      files->description ? read_recognizer_settings(*files->description) : RecognizerSettings{}};
}

class Stopwatch {
 public:
  explicit Stopwatch(const ModelSettings& settings)
      : finder_(load_finder(settings, costs_.face_networks)) {}

  void add(const std::filesystem::path& file) {
    const std::string jpeg = read_file(file);
    if (!timed(costs_.bare_decode, [&] { return decode_bare(jpeg, pixels_); })) {
      throw std::runtime_error(file.native() + " is not a sound JPEG. Use a folder of them only.");
    }
    const Decoded decoded = timed(
        costs_.decode, [&] { return decoder_.decode(file, {.picture_side = face_picture_side}); });
    const LookCloser look_closer = [&] {
      if (!decoded.has_more_detail) {
        return Picture();
      }
      ++costs_.closer_looks;
      return decoder_
          .decode(file, {.wants_hash = false,
                         .picture_side = closer_picture_side,
                         .wants_only_picture = true})
          .picture;
    };
    costs_.faces += timed(costs_.face_search,
                          [&] { return finder_.find(decoded.picture, look_closer).size(); });
    ++costs_.photos;
  }

  /// Since the last call.
  Costs take() { return std::exchange(costs_, {}); }

 private:
  Costs costs_;
  FaceFinder finder_;
  Decoder decoder_;
  std::vector<std::uint8_t> pixels_;
};

Costs measure(const std::filesystem::path& folder, const ModelSettings& settings) {
  std::vector<std::filesystem::path> files(std::filesystem::directory_iterator(folder), {});
  if (files.empty()) {
    throw std::runtime_error(folder.native() + " is empty. Name a folder of JPEGs.");
  }
  std::ranges::sort(files);
  Stopwatch stopwatch(settings);
  // Starting the decoding program is left out.
  stopwatch.add(files.front());
  stopwatch.take();
  for (const std::filesystem::path& file : files) {
    stopwatch.add(file);
  }
  return stopwatch.take();
}

}  // namespace
}  // namespace shoebox

int main(int count, char** arguments) try {
  if (count < 2) {
    std::cerr << "Usage: photo_costs JPEG_FOLDER [MODELS_FOLDER]\n";
    return 2;
  }
  shoebox::ModelSettings settings;
  if (count > 2) {
    settings.folder = arguments[2];
  }
  const shoebox::Costs costs = shoebox::measure(arguments[1], settings);
  const auto each = [&](shoebox::Milliseconds total) { return total.count() / costs.photos; };
  std::cout << fmt::format(R"({{"photos": {}, "faces": {}, "closer_looks": {}, )"
                           R"("bare_decode": {:.2f}, "decode": {:.2f}, )"
                           R"("face_networks": {:.2f}, "face_search": {:.2f}}})",
                           costs.photos, costs.faces, costs.closer_looks, each(costs.bare_decode),
                           each(costs.decode), each(costs.face_networks), each(costs.face_search))
            << '\n';
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
