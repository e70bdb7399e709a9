#include "models/hub/optional_models.h"

#include <chrono>
#include <vector>

#include <fmt/format.h>
#include <xxhash.h>

#include "base/files.h"
#include "base/folders.h"
#include "models/cache_folder.h"

namespace shoebox {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::hours rest_after_failure{1};

/// A file whose age says when a role's download last failed under these settings of the network.
fs::path failure_mark(const ModelRole& role) {
  std::string network;
  for (const char* name : {"HF_ENDPOINT", "SSL_CERT_FILE", "https_proxy", "HTTPS_PROXY",
                           "all_proxy", "ALL_PROXY", "no_proxy", "NO_PROXY"}) {
    network += environment_variable(name).value_or("") + '\n';
  }
  return model_cache_folder() / "unreachable" /
         fmt::format("{}-{:016x}", role.name, XXH3_64bits(network.data(), network.size()));
}

bool is_recent(const fs::path& mark) {
  std::error_code failure;
  const auto written = fs::last_write_time(mark, failure);
  return !failure &&
         std::chrono::abs(fs::file_time_type::clock::now() - written) < rest_after_failure;
}

std::vector<fs::path> from_hub_unless_resting(const ModelRole& role,
                                              const ModelSettings& settings) {
  const fs::path mark = failure_mark(role);
  if (is_recent(mark) && !is_in_hub_cache(role, settings)) {
    throw Error(ErrorKind::network, read_file(mark));
  }
  try {
    return find_model(role, settings);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::network) {
      throw;
    }
    const std::string_view whole = error.what();
    const std::string message = fmt::format(
        "{}. Indexing tries again after an hour, or under another proxy or HF_ENDPOINT. Or put "
        "detector.onnx and recognizer.onnx in DIR/{} and pass --models DIR.",
        whole.substr(0, whole.find(". Check the network")), role.name);
    make_room_for(mark);
    write_file_atomically(mark, message);
    throw Error(ErrorKind::network, message);
  }
}

std::vector<fs::path> files_of(const OptionalRole& role, const ModelSettings& settings) {
  if (settings.folder) {
    const fs::path folder = *settings.folder / role.defaults.name;
    std::vector<fs::path> own = files_in(folder, {"detector.onnx", "recognizer.onnx"});
    if (!own.empty()) {
      std::error_code ignored;
      if (fs::is_regular_file(folder / role.description_name, ignored)) {
        own.push_back(folder / role.description_name);
      }
      return own;
    }
  }
  return from_hub_unless_resting(role.defaults, settings);
}

std::string name_of(const OptionalRole& role, const std::vector<fs::path>& files) {
  XXH64_hash_t hash = 0;
  for (const fs::path& file : files) {
    const MappedFile mapped(file);
    hash = XXH3_64bits_withSeed(mapped.bytes().data(), mapped.bytes().size(), hash);
  }
  return fmt::format("{}-{:016x}", role.defaults.name, hash);
}

}  // namespace

const OptionalRole& faces_role() {
  static const OptionalRole role{
      .defaults = {"faces",
                   {{"opencv/face_detection_yunet", "3cc26e7f1014a5ee5d74a42acee58bafc9d0a310",
                     "face_detection_yunet_2023mar.onnx", 232'589,
                     "8f2383e4dd3cfbb4553ea8718107fc0423210dc964f9f4280604804ed2552fa4"},
                    {"opencv/face_recognition_sface", "3d7082438a6e4551e840c9b2bb60b71e8da4b524",
                     "face_recognition_sface_2021dec.onnx", 38'696'353,
                     "0ba9fbfa01b5270c96627c4ef784da859931e02f04419c829e83484087c34e79"}}},
      .description_name = "model.json",
      .loss = "Faces were not looked for"};
  return role;
}

const OptionalRole& ocr_role() {
  static const OptionalRole role{
      .defaults = {"ocr",
                   {{"PaddlePaddle/PP-OCRv6_small_det_onnx",
                     "28fe5895c24fd108c19eb3e8479f4ab385fbfc62", "inference.onnx", 9'880'512,
                     "d73e0058b7a8086bbd57f3d10b8bcd4ff95363f67e06e2762b5e814fe9c9410e"},
                    {"PaddlePaddle/PP-OCRv6_small_rec_onnx",
                     "b8f84f0b80c529de40b4fbb3544b84fa7233a513", "inference.onnx", 21'159'378,
                     "5435fd747c9e0efe15a96d0b378d5bd157e9492ed8fd80edf08f30d02fa24634"},
                    {"PaddlePaddle/PP-OCRv6_small_rec_onnx",
                     "b8f84f0b80c529de40b4fbb3544b84fa7233a513", "inference.yml", 150'579,
                     "ab078671bb49f06228eadccd34f1bb501e157f7a047095ffb943ba81512c77d1"}}},
      .description_name = "inference.yml",
      .loss = "Text in photos was not read"};
  return role;
}

std::optional<OptionalModel> find_optional_model(
    const OptionalRole& role, const ModelSettings& settings,
    const std::function<void(const std::string& message)>& on_missing) {
  try {
    const std::vector<fs::path> files = files_of(role, settings);
    return OptionalModel{.detector = files.at(0),
                         .recognizer = files.at(1),
                         .description = files.size() > 2 ? std::optional(files[2]) : std::nullopt,
                         .name = name_of(role, files)};
  } catch (const Error& error) {
    on_missing(fmt::format("{}. {} To do without, pass --skip {}.", role.loss, error.what(),
                           role.defaults.name));
    return std::nullopt;
  }
}

}  // namespace shoebox
