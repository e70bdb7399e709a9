#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "calendar.h"
#include "records/file_facts.h"
#include "seed.h"

namespace shoebox::made_up {

struct Photo {
  /// Below the root.
  std::string path;
  std::chrono::sys_seconds instant;
  FileFacts facts;
  const SeedPhoto* model = nullptr;
  std::vector<float> embedding;
  std::vector<FoundFace> faces;
  /// For each face, the number of the acquaintance whose it is. Low numbers are seen most.
  std::vector<std::optional<std::size_t>> acquaintances;
};

/// Varies the photos of a seed. Each keeps most of one real vector, and takes the rest from others
/// and from noise. Those who recur in the seed recur here; other faces become those of made-up
/// acquaintances and strangers.
class Photographer {
 public:
  Photographer(const Seed& seed, std::size_t acquaintances, Random& random);

  /// In order of time, and of path.
  std::vector<Photo> attend(const Occasion& occasion);

 private:
  const SeedPhoto& any_model();
  std::span<const float> noise(std::size_t dimensions);
  std::vector<float> jittered(std::vector<float> vector, float amount);
  std::vector<float> scene_like(const SeedPhoto& model, const SeedPhoto& setting);
  void add_faces(Photo& photo, std::span<const std::size_t> guests);
  Details details_in(std::chrono::year year);

  const Seed& seed_;
  Random& random_;
  /// Drawn once, since drawing afresh for each vector would take most of the time.
  std::vector<float> noise_;
  std::vector<std::vector<float>> acquaintances_;
};

}  // namespace shoebox::made_up
