#pragma once

#include <mutex>
#include <optional>

namespace shoebox {

/// Made by the first thread that asks. If that fails, the next one tries again.
template <typename Value>
class OnDemand {
 public:
  template <typename... Arguments>
  const Value& get(const Arguments&... arguments) {
    const std::scoped_lock lock(mutex_);
    if (!value_) {
      value_.emplace(arguments...);
    }
    return *value_;
  }

 private:
  std::mutex mutex_;
  std::optional<Value> value_;
};

}  // namespace shoebox
