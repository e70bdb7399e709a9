#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace shoebox {

/// A stored vector that something else owns.
struct VectorView {
  const std::int8_t* values = nullptr;
  float scale = 0;
};

/// A query and a packed vector, by their places, and their dot product.
struct VectorMatch {
  std::uint32_t query = 0;
  std::uint32_t index = 0;
  float product = 0;
};

/// Vectors laid out for comparing many with many, which is several times as quick as comparing
/// pair by pair. The results are the same on every processor.
class PackedVectors {
 public:
  PackedVectors(std::span<const VectorView> vectors, std::size_t dimensions);

  /// The pairs whose product reaches `least`. Those of one query come in order of index.
  [[nodiscard]] std::vector<VectorMatch> find(std::span<const VectorView> queries,
                                              float least) const {
    return find(queries, least, false);
  }

  /// Likewise, but each query meets only the vectors before its own place.
  [[nodiscard]] std::vector<VectorMatch> find_earlier(std::span<const VectorView> queries,
                                                      float least) const {
    return find(queries, least, true);
  }

 private:
  [[nodiscard]] std::vector<VectorMatch> find(std::span<const VectorView> queries, float least,
                                              bool wants_only_earlier) const;

  std::size_t count_;
  std::size_t dimensions_;
  /// In blocks of vectors. A block holds two dimensions of each of them, then the next two.
  std::vector<std::int32_t> pairs_;
  std::vector<float> scales_;
};

}  // namespace shoebox
