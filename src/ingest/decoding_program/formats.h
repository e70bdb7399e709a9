#pragma once

#include "ingest/common/reading.h"
#include "records/file_facts.h"

namespace shoebox {

/// Tells the format from the file's first bytes. Throws ReadFailure for what is not media.
MediaFormat format_of(const InputFile& file);

}  // namespace shoebox
