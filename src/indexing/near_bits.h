#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace shoebox {

/// Finds the 64-bit numbers that differ from one in few bits, without looking at all. Two that
/// near have a quarter in which at most two bits differ, so the numbers are filed by quarter.
class NearBits {
 public:
  static constexpr int most_differing = 10;

  struct Near {
    int differing = 0;
    /// In the order of adding.
    std::uint32_t place = 0;

    auto operator<=>(const Near&) const = default;
  };

  void add(std::uint64_t bits);

  /// The nearest first.
  [[nodiscard]] std::vector<Near> find(std::uint64_t bits) const;

 private:
  static constexpr int quarters = 4;
  static constexpr int quarter_bits = 16;

  /// Links count places from one, and zero ends a chain.
  struct Entry {
    std::uint64_t bits = 0;
    std::array<std::uint32_t, quarters> earlier{};
  };

  static std::size_t drawer_of(std::uint64_t bits, int quarter);

  std::vector<Entry> entries_;
  /// By drawer.
  std::vector<std::uint32_t> latest_ = std::vector<std::uint32_t>(quarters << quarter_bits);
};

}  // namespace shoebox
