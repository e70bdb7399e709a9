#include "indexing/near_bits.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace shoebox {

std::size_t NearBits::drawer_of(std::uint64_t bits, int quarter) {
  return static_cast<std::size_t>(quarter) << quarter_bits |
         static_cast<std::uint16_t>(bits >> quarter * quarter_bits);
}

void NearBits::add(std::uint64_t bits) {
  Entry& entry = entries_.emplace_back(Entry{bits});
  for (int quarter = 0; quarter < quarters; ++quarter) {
    entry.earlier[quarter] = std::exchange(latest_[drawer_of(bits, quarter)], entries_.size());
  }
}

std::vector<NearBits::Near> NearBits::find(std::uint64_t bits) const {
  static_assert(most_differing / quarters == 2);
  std::vector<Near> found;
  const auto look_in = [&](int quarter, std::size_t flipped) {
    for (std::uint32_t link = latest_[drawer_of(bits, quarter) ^ flipped]; link != 0;) {
      const Entry& entry = entries_[link - 1];
      if (const int differing = std::popcount(bits ^ entry.bits); differing <= most_differing) {
        found.push_back({differing, link - 1});
      }
      link = entry.earlier[quarter];
    }
  };
  for (int quarter = 0; quarter < quarters; ++quarter) {
    look_in(quarter, 0);
    for (int one = 0; one < quarter_bits; ++one) {
      for (int other = 0; other <= one; ++other) {
        look_in(quarter, 1U << one | 1U << other);
      }
    }
  }
  std::ranges::sort(found);
  found.erase(std::ranges::unique(found).begin(), found.end());
  return found;
}

}  // namespace shoebox
