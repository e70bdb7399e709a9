#include "models/embedding/config_file.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/utf8.h"

namespace shoebox {
namespace {

constexpr std::size_t max_config_bytes = 8 << 20;

/// One byte more than is allowed, at most.
std::string start_of(const std::filesystem::path& path) {
  const MappedFile file(path);
  return {reinterpret_cast<const char*>(file.bytes().data()),
          std::min(file.bytes().size(), max_config_bytes + 1)};
}

}  // namespace

struct ConfigFile::Contents {
  nlohmann::json root;

  /// Null when there is none.
  [[nodiscard]] const nlohmann::json* find(const std::string& key) const {
    const nlohmann::json::json_pointer pointer(key);
    return root.contains(pointer) && !root.at(pointer).is_null() ? &root.at(pointer) : nullptr;
  }
};

ConfigFile::ConfigFile(const std::filesystem::path& path) : ConfigFile(path, start_of(path)) {}

ConfigFile::ConfigFile(std::filesystem::path path, const std::string& json)
    : path_(std::move(path)) {
  require(json.size() <= max_config_bytes, "it is over 8 MiB");
  contents_ = std::make_shared<Contents>(Contents{nlohmann::json::parse(json, nullptr, false)});
  require(contents_->root.is_object(), "the file is damaged");
}

ConfigFile ConfigFile::or_empty(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored) ? ConfigFile(path) : ConfigFile(path, "{}");
}

bool ConfigFile::has(const std::string& key) const {
  return contents_->find(key) != nullptr;
}

bool ConfigFile::flag(const std::string& key, bool otherwise) const {
  const auto* value = contents_->find(key);
  require(value == nullptr || value->is_boolean(), key.substr(1) + " is not true or false");
  return value == nullptr ? otherwise : value->get<bool>();
}

std::string ConfigFile::text(const std::string& key, const std::string& otherwise) const {
  const auto* value = contents_->find(key);
  require(value == nullptr || value->is_string(), key.substr(1) + " is not text");
  return value == nullptr ? otherwise : value->get<std::string>();
}

double ConfigFile::number(const std::string& key, double otherwise) const {
  const auto* value = contents_->find(key);
  require(value == nullptr || value->is_number(), key.substr(1) + " is not a number");
  return value == nullptr ? otherwise : value->get<double>();
}

std::size_t ConfigFile::size(const std::string& key, std::size_t otherwise) const {
  for (const auto& [height, width] : {std::pair("/0", "/1"), std::pair("/height", "/width")}) {
    if (has(key + height)) {
      require(number(key + height, 0) == number(key + width, 0), key.substr(1) + " is no square");
      return size(key + height, otherwise);
    }
  }
  const double value = number(key, static_cast<double>(otherwise));
  require(value >= 1 && value <= max_size,
          fmt::format("{} is not from 1 to {}", key.substr(1), max_size));
  return static_cast<std::size_t>(value);
}

std::vector<std::string> ConfigFile::texts_in(const std::string& key) const {
  const auto* object = contents_->find(key);
  require(object != nullptr, "it lacks " + key.substr(1));
  std::vector<std::string> texts;
  // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): require() has thrown.
  for (const nlohmann::json& value : *object) {
    require(value.is_string(), key.substr(1) + " holds more than text");
    texts.push_back(value.get<std::string>());
  }
  return texts;
}

void ConfigFile::require(bool condition, std::string_view otherwise) const {
  if (!condition) {
    throw Error(ErrorKind::unsupported,
                fmt::format("Cannot use the model that {} describes: {}. Use a SigLIP or SigLIP 2 "
                            "model of fixed resolution, or a CLIP-like pair of ONNX networks, as "
                            "its maker published it.",
                            escape_invalid_utf8(path_.native()), otherwise));
  }
}

}  // namespace shoebox
