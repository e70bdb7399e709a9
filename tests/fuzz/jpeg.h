#pragma once

#include <string_view>

namespace shoebox::testing {

/// A Parser for our own JPEG decoder, at each of its scales. It promises to take no file in whose
/// picture libjpeg-turbo finds damage.
bool shrinks_jpeg(std::string_view bytes);

}  // namespace shoebox::testing
