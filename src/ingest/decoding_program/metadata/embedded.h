#pragma once

#include "ingest/common/reading.h"
#include "ingest/decoding_program/metadata/statement.h"
#include "ingest/decoding_program/pixels/still.h"

namespace shoebox {

struct EmbeddedMetadata {
  /// EXIF, XMP and IPTC together, each winning where it should.
  Statement statement;
  /// Some of it could not be read.
  bool is_damaged = false;
};

/// Reads a still or a RAW file with Exiv2. Where that finds nothing, the blocks in `header` serve.
EmbeddedMetadata read_embedded_metadata(const InputFile& file, const StillHeader& header);

}  // namespace shoebox
