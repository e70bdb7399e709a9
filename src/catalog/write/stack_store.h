#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "catalog/sql/database.h"
#include "records/file_facts.h"
#include "records/identifiers.h"

namespace shoebox {

/// One look at an item: what tells its copies from its original, short of the pixels.
struct Sketch {
  /// That of its vector.
  std::int64_t serial = 0;
  ItemId item{};
  /// Empty for what cannot be stacked, and until they are made.
  std::optional<std::uint64_t> bits;
  /// As the camera wrote it into the file.
  std::optional<std::chrono::seconds> capture_time;
  std::uint64_t bytes = 0;
  int width = 0;
  int height = 0;
  MediaFormat format = MediaFormat::video;
};

/// Two sketches of the same picture, by their serial numbers.
struct Recompression {
  std::int64_t copy = 0;
  std::int64_t original = 0;
  float difference = 0;
};

/// Keeps what is known about recompressed copies.
class StackStore {
 public:
  explicit StackStore(sql::Database& database) : database_(database) {}

  [[nodiscard]] std::int64_t count_unsketched();
  /// The next few, without bits. They must be stored in this order.
  [[nodiscard]] std::vector<Sketch> unsketched(int most);
  /// Those stored with bits, in order.
  void visit_bits(const std::function<void(std::int64_t serial, std::uint64_t bits)>& visit);
  /// Without bits. Empty when its item has no file.
  [[nodiscard]] std::optional<Sketch> details_of(std::int64_t serial);

  /// In a transaction of its own.
  void store(std::span<const Sketch> sketches, std::span<const Recompression> found);

 private:
  sql::Database& database_;
};

}  // namespace shoebox
