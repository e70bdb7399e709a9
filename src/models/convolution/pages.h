#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <vector>

namespace shoebox::convolution {

/// Working memory, in huge pages where the system has them: touching a hundred megabytes in small
/// ones takes about as long as the arithmetic that fills them. It is not cleared.
class Pages {
 public:
  explicit Pages(std::size_t bytes);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] float* floats() const { return static_cast<float*>(start_); }

 private:
  std::size_t size_;
  std::unique_ptr<std::byte[]> storage_;
  void* start_;
};

/// Keeps the memory of a run for the next, since the system clears all that is new. Thread-safe.
class SparePages {
 public:
  [[nodiscard]] Pages take(std::size_t bytes);
  void keep(Pages pages);

 private:
  std::mutex mutex_;
  /// No more than there have been runs at once.
  std::vector<Pages> spare_;
};

}  // namespace shoebox::convolution
