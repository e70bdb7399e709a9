#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ingest/scan.h"
#include "ingest/stored_facts.h"
#include "records/content_hash.h"

// A shard holds what comes of reading some files, and nothing that depends on any other file: no
// ids, events or people. docs/cluster.md describes the format.

namespace shoebox {

inline constexpr std::string_view batch_extension = ".batch";
inline constexpr std::string_view shard_extension = ".shard";

/// What the files are read with. A model without a name is left out.
struct ShardRecipe {
  int reader_version = facts_reader_version;
  std::string picture_model;
  std::string face_model;
  std::string text_model;
};

/// The order for one shard.
struct ShardBatch {
  ShardRecipe recipe;
  std::vector<MediaFile> files;
};

/// As a library stores it, so that storing values() gives the same bytes again.
struct ShardVector {
  double scale = 0;
  std::string bytes;

  [[nodiscard]] std::vector<float> values() const;
};

struct ShardFace {
  Box box;
  double quality = 0;
  ShardVector vector;
};

struct ShardFrame {
  std::chrono::milliseconds time{};
  ShardVector vector;
};

/// What the models saw in one picture.
struct ShardLook {
  /// The sidecar's, by which it was turned.
  std::optional<int> orientation;
  /// Why it cannot be decoded.
  std::optional<std::string> problem;
  ShardVector vector;
  /// Absent when they were not looked for.
  std::optional<std::vector<ShardFace>> faces;
  /// Of a video, with the middle one.
  std::vector<ShardFrame> frames;
  /// Absent when it was not read.
  std::optional<std::string> text;
};

struct ShardFile {
  std::string path;
  /// As in MediaFile, from before the file was read.
  std::uint64_t signature = 0;
  std::uint64_t fingerprint = 0;
  /// Serialised. Empty when there is a problem.
  std::string facts;
  std::optional<std::string> problem;
  /// Other than the problems.
  std::vector<std::string> warnings;
  /// An index into the looks and the thumbnails, which copies share. A companion has none.
  std::optional<std::uint32_t> look;
  /// Known when there is a look.
  ContentHash hash;
};

/// The small part of a shard, which tells whether the rest is wanted.
struct ShardListing {
  ShardRecipe recipe;
  std::vector<ShardFile> files;
};

struct Shard {
  ShardListing listing;
  std::vector<ShardLook> looks;
  std::vector<std::string> thumbnails;
};

// All of these throw Error, with a sentence that names the file.

/// Names the file after its contents, so that the same work gets the same name.
std::filesystem::path write_batch(const std::filesystem::path& folder, const ShardBatch& batch);
ShardBatch read_batch(const std::filesystem::path& path);

void write_shard(const std::filesystem::path& path, const Shard& shard);
ShardListing read_shard_listing(const std::filesystem::path& path);
/// Thumbnails are nine tenths of it, and stay empty unless they are wanted.
Shard read_shard(const std::filesystem::path& path, bool wants_thumbnails);

}  // namespace shoebox
