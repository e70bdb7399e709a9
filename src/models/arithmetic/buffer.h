#pragma once

#include <cstddef>
#include <new>
#include <span>
#include <vector>

namespace shoebox {

inline constexpr std::size_t cache_line_bytes = 64;

template <typename Value>
struct CacheLineAllocator {
  using value_type = Value;

  Value* allocate(std::size_t count) {
    return static_cast<Value*>(
        ::operator new(count * sizeof(Value), std::align_val_t{cache_line_bytes}));
  }
  void deallocate(Value* values, std::size_t /*count*/) {
    ::operator delete(values, std::align_val_t{cache_line_bytes});
  }
  bool operator==(const CacheLineAllocator&) const = default;
};

/// Starts on a cache line, so that no vector load straddles two.
template <typename Value>
using Buffer = std::vector<Value, CacheLineAllocator<Value>>;

/// One row of a matrix that is stored row by row.
template <typename Values>
auto row_of(Values& matrix, std::size_t row, std::size_t width) {
  return std::span(matrix).subspan(row * width, width);
}

}  // namespace shoebox
