#pragma once

#include <chrono>
#include <random>
#include <string>
#include <vector>

#include "records/position.h"

namespace shoebox::made_up {

using Random = std::mt19937_64;

/// From 0 up to 1. Unlike the standard distributions, it is the same with every compiler.
inline double fraction(Random& random) {
  constexpr int spare_bits = 11;
  return static_cast<double>(random() >> spare_bits) * 0x1p-53;
}

/// A morning or an evening on which photos are taken.
struct Occasion {
  std::chrono::local_seconds start;
  Position spot;
  /// As "2012/2012-04-09 Lisbon". The names sort as the occasions do.
  std::string folder;
  std::size_t photos = 0;
};

/// No occasion lasts longer.
inline constexpr std::chrono::seconds occasion_length = std::chrono::hours(3);

/// Twenty years in three homes, with four trips a year, that hold exactly so many photos.
std::vector<Occasion> plan_occasions(std::size_t photos, Random& random);

}  // namespace shoebox::made_up
