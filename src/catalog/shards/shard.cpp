#include "catalog/shards/shard.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <xxhash.h>

#include "base/utf8.h"
#include "catalog/shards/parts_file.h"
#include "ingest/common/byte_coding.h"

namespace shoebox {

/// Raise it with any change to the lists below, which are the stored layout.
constexpr std::uint64_t shard_format = 1;

/// The decoder's protocol has a list for MediaFile too, and may change it.
struct BatchedFile : MediaFile {};

static void list_fields(auto& coder, BatchedFile& file) {
  coder(file.path, file.size, file.modified, file.xmp_sidecars, file.takeout_sidecars,
        file.signature);
}

static void list_fields(auto& coder, ShardRecipe& recipe) {
  coder(recipe.reader_version, recipe.picture_model, recipe.face_model, recipe.text_model);
}

static void list_fields(auto& coder, ShardVector& vector) {
  coder(vector.scale, vector.bytes);
}

static void list_fields(auto& coder, ShardFace& face) {
  coder(face.box.left, face.box.top, face.box.width, face.box.height, face.quality, face.vector);
}

static void list_fields(auto& coder, ShardFrame& frame) {
  coder(frame.time, frame.vector);
}

static void list_fields(auto& coder, ShardLook& look) {
  coder(look.orientation, look.problem, look.vector, look.faces, look.frames, look.text);
}

static void list_fields(auto& coder, ShardFile& file) {
  coder(file.path, file.signature, file.fingerprint, file.facts, file.problem, file.warnings,
        file.look);
  for (std::uint8_t& byte : file.hash.bytes) {
    coder(byte);
  }
}

static void list_fields(auto& coder, ShardListing& listing) {
  coder(listing.recipe, listing.files);
}

namespace {

namespace fs = std::filesystem;

enum Part : std::size_t { listing_part, looks_part, thumbnails_part };

constexpr PartsFile::Kind batch_kind{"Shoebox batch\n", shard_format, 1};
constexpr PartsFile::Kind shard_kind{"Shoebox shard\n", shard_format, 3};

std::string encoded(const auto&... values) {
  ByteWriter writer;
  writer(values...);
  return writer.bytes();
}

Error damaged(const fs::path& path) {
  return {ErrorKind::storage, fmt::format("{} is damaged.", escape_invalid_utf8(path.native()))};
}

void decode(const fs::path& path, const std::string& bytes, auto&... values) {
  try {
    ByteReader reader(bytes);
    reader(values...);
    reader.finish();
  } catch (const Error&) {
    throw damaged(path);
  }
}

void require_same_reader(const fs::path& path, const ShardRecipe& recipe) {
  if (recipe.reader_version != facts_reader_version) {
    throw Error(ErrorKind::unsupported,
                fmt::format("{} is from a release that reads metadata differently. Install the "
                            "same release of Shoebox on every computer.",
                            escape_invalid_utf8(path.native())));
  }
}

ShardListing listing_in(const PartsFile& file, const fs::path& path) {
  ShardListing listing;
  decode(path, file.read(listing_part), listing);
  require_same_reader(path, listing.recipe);
  return listing;
}

}  // namespace

std::vector<float> ShardVector::values() const {
  std::vector<float> restored(bytes.size());
  std::ranges::transform(bytes, restored.begin(), [step = static_cast<float>(scale)](char byte) {
    return step * static_cast<std::int8_t>(byte);
  });
  return restored;
}

fs::path write_batch(const fs::path& folder, const ShardBatch& batch) {
  std::vector<BatchedFile> files;
  files.reserve(batch.files.size());
  for (const MediaFile& file : batch.files) {
    files.push_back({file});
  }
  const std::string bytes = encoded(batch.recipe, files);
  const XXH128_hash_t digest = XXH3_128bits(bytes.data(), bytes.size());
  fs::path path =
      folder / fmt::format("{:016x}{:016x}{}", digest.high64, digest.low64, batch_extension);
  PartsFile::write(path, batch_kind, {&bytes, 1});
  return path;
}

ShardBatch read_batch(const fs::path& path) {
  ShardBatch batch;
  std::vector<BatchedFile> files;
  decode(path, PartsFile(path, batch_kind).read(0), batch.recipe, files);
  require_same_reader(path, batch.recipe);
  batch.files.assign(files.begin(), files.end());
  return batch;
}

void write_shard(const fs::path& path, const Shard& shard) {
  PartsFile::write(
      path, shard_kind,
      std::array{encoded(shard.listing), encoded(shard.looks), encoded(shard.thumbnails)});
}

ShardListing read_shard_listing(const fs::path& path) {
  return listing_in(PartsFile(path, shard_kind), path);
}

Shard read_shard(const fs::path& path, bool wants_thumbnails) {
  const PartsFile file(path, shard_kind);
  Shard shard{.listing = listing_in(file, path)};
  decode(path, file.read(looks_part), shard.looks);
  if (wants_thumbnails) {
    decode(path, file.read(thumbnails_part), shard.thumbnails);
  }
  const auto lacks_its_look = [&](const ShardFile& listed) {
    return listed.look && *listed.look >= shard.looks.size();
  };
  if (std::ranges::any_of(shard.listing.files, lacks_its_look) ||
      (wants_thumbnails && shard.thumbnails.size() != shard.looks.size())) {
    throw damaged(path);
  }
  return shard;
}

}  // namespace shoebox
