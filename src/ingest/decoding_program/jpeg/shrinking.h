#pragma once

#include <optional>
#include <string_view>

#include "records/picture.h"

namespace shoebox::jpeg {

/// A camera's JPEG at a half, a quarter or an eighth of its size, rounded down, in its own colour
/// space and not yet turned.
///
/// At these scales libjpeg-turbo spends most of its time on Huffman codes, which this reads twice
/// as fast. It is a short cut and no more: for any other kind of JPEG, and at any sign of damage,
/// it gives nothing and leaves the file to the library.
std::optional<Picture> decode_shrunk(std::string_view file, int shrink);

}  // namespace shoebox::jpeg
