#pragma once

#include "ingest/common/protocol.h"
#include "records/file_facts.h"

namespace shoebox {

/// Reads a file's headers and sidecars, and settles which of them wins. Throws ReadFailure.
FileFacts read_facts(const Job& job);

}  // namespace shoebox
