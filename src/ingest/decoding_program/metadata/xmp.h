#pragma once

#include <optional>
#include <string>

#include "ingest/decoding_program/metadata/statement.h"

namespace Exiv2 {  // NOLINT(readability-identifier-naming)
class XmpData;
}

namespace shoebox {

enum class XmpHome { embedded, sidecar };

Statement read_xmp(const Exiv2::XmpData& xmp, XmpHome home);

/// Empty when the packet is broken.
std::optional<Statement> read_xmp(const std::string& packet, XmpHome home);

}  // namespace shoebox
