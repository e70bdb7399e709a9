#pragma once

#include <cstdlib>
#include <map>
#include <optional>
#include <string>

#include "base/folders.h"

namespace shoebox::testing {

/// Changes environment variables, and puts them back when it ends.
class ScopedVariables {
 public:
  ScopedVariables() = default;
  ScopedVariables(const ScopedVariables&) = delete;
  ScopedVariables& operator=(const ScopedVariables&) = delete;
  ~ScopedVariables() {
    for (const auto& [name, value] : originals_) {
      assign(name, value);
    }
  }

  void set(const std::string& name, const std::optional<std::string>& value) {
    originals_.emplace(name, environment_variable(name.c_str()));
    assign(name, value);
  }

 private:
  static void assign(const std::string& name, const std::optional<std::string>& value) {
    if (value) {
      ::setenv(name.c_str(), value->c_str(), 1);
    } else {
      ::unsetenv(name.c_str());
    }
  }

  std::map<std::string, std::optional<std::string>> originals_;
};

}  // namespace shoebox::testing
