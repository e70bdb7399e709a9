#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "shoebox/error.h"

namespace shoebox {

/// A JSON file that describes a model. Keys are JSON pointers, such as "/text_config/hidden_size".
/// A value that is missing or null gives `otherwise`, and one of the wrong type is an Error.
class ConfigFile {
 public:
  explicit ConfigFile(const std::filesystem::path& path);
  /// A file that is not there has no values.
  static ConfigFile or_empty(const std::filesystem::path& path);

  [[nodiscard]] bool has(const std::string& key) const;
  [[nodiscard]] bool flag(const std::string& key, bool otherwise) const;
  [[nodiscard]] std::string text(const std::string& key, const std::string& otherwise) const;
  [[nodiscard]] double number(const std::string& key, double otherwise) const;
  /// From 1 to `max_size`. A square's may be written as a list, or as a height and a width.
  [[nodiscard]] std::size_t size(const std::string& key, std::size_t otherwise) const;
  /// The values of an object, which are texts.
  [[nodiscard]] std::vector<std::string> texts_in(const std::string& key) const;

  /// Throws an Error that names the file, unless `condition` holds.
  void require(bool condition, std::string_view otherwise) const;

  static constexpr std::size_t max_size = 16384;

 private:
  struct Contents;
  ConfigFile(std::filesystem::path path, const std::string& json);

  std::filesystem::path path_;
  std::shared_ptr<const Contents> contents_;
};

}  // namespace shoebox
