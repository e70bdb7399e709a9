#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "catalog/notes/portrait_cache.h"
#include "records/face.h"
#include "records/note.h"

namespace shoebox::made_up {

struct SeedFace {
  FoundFace found;
  /// It is of someone who is seen often.
  bool recurs = false;
};

struct SeedPhoto {
  std::vector<float> embedding;
  std::vector<SeedFace> faces;
  /// Empty when none was read.
  std::string text;
  std::string text_keys;
};

/// What real models have made of a small library, for a large one to vary.
struct Seed {
  /// Throws Error: `bad_input` when the library has no vectors.
  explicit Seed(const std::filesystem::path& library);

  std::string embedding_model;
  std::optional<FaceModelFacts> face_model;
  std::string text_model;
  std::vector<SeedPhoto> photos;
  std::vector<float> mean_embedding;
  /// Those that are about no photo: people, relations and portraits.
  std::vector<Note> notes;
  std::vector<PortraitVector> portraits;
};

}  // namespace shoebox::made_up
