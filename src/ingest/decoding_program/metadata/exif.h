#pragma once

#include "ingest/decoding_program/metadata/statement.h"

namespace Exiv2 {  // NOLINT(readability-identifier-naming)
class ExifData;
}

namespace shoebox {

Statement read_exif(const Exiv2::ExifData& exif);

}  // namespace shoebox
