#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "ingest/decoder.h"
#include "support/test_photos.h"

namespace shoebox::testing {

/// One for all tests, since starting it takes longer than any of them.
Decoder& shared_decoder();

/// Creates the folders on the way.
void write_bytes(const std::filesystem::path& path, std::string_view bytes = "x");

/// A DNG of 320 x 240 grey sensor pixels, taken at 2022-01-15 08:45:00.
void write_raw(const std::filesystem::path& path, std::optional<Colour> preview, int orientation);

/// Empty when `work` throws no FileError.
std::optional<FileFailure> failure_of(const std::function<void()>& work);

/// Seconds since 1970 of "2021-07-14 16:20:05" or "2021-07-14".
std::chrono::seconds clock_of(const std::string& text);

}  // namespace shoebox::testing
