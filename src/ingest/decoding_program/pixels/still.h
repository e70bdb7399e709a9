#pragma once

#include <string>
#include <string_view>

#include "ingest/common/reading.h"
#include "ingest/decoding_program/pixels/picture.h"
#include "records/file_facts.h"

// Every format but RAW and video, through libvips, or jpeg/ where that is quicker. Failures throw
// ReadFailure.

namespace shoebox {

/// Call it once, before the rest.
void start_still_decoders(const char* program);

struct StillHeader {
  Shape shape;
  /// The raw blocks of metadata, where libvips found them.
  std::string exif;
  std::string xmp;
  std::string iptc;
};

StillHeader read_still_header(const InputFile& file, MediaFormat format);

Reduction reduce_still(std::string_view bytes, MediaFormat format, Needs needs);
/// For a file too large to hold in memory.
Reduction reduce_still(const InputFile& file, MediaFormat format, Needs needs);

std::string encode_jpeg(const Picture& picture);

}  // namespace shoebox
