#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "world/file_format.h"

namespace shoebox {

/// Compares Chinese characters with Latin names that they may spell by sound. The chances of each
/// spelling are learned by tools/world/sounds.py.
class SoundMatcher {
 public:
  /// Empty unless the key is a few Chinese characters of the sort that spell foreign names.
  static std::optional<SoundMatcher> of(std::string_view key);

  /// From 0 to 1, for the key of a Latin name.
  [[nodiscard]] float closeness(std::string_view latin_key) const;

 private:
  /// The ways to spell each half of each syllable.
  std::vector<std::span<const world_format::Spelling>> sounds_;
  /// One bit for each letter that a fitting name may start with. It spares most alignments.
  std::uint32_t first_letters_ = 0;
  float oddness_ = 0;
};

}  // namespace shoebox
