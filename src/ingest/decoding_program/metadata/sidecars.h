#pragma once

#include <string>
#include <vector>

#include "ingest/decoding_program/metadata/statement.h"

// Each function reads the first of `paths` that is sound, and adds a warning for each before it.

namespace shoebox {

Statement read_xmp_sidecar(const std::vector<std::string>& paths,
                           std::vector<std::string>& warnings);

Statement read_takeout_sidecar(const std::vector<std::string>& paths,
                               std::vector<std::string>& warnings);

}  // namespace shoebox
