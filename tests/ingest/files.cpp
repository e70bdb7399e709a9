#include "ingest/files.h"

#include <algorithm>
#include <ctime>
#include <vector>

#include <fcntl.h>

#include "base/files.h"

namespace shoebox::testing {
namespace {

constexpr std::uint32_t raw_width = 320;
constexpr std::uint32_t raw_height = 240;

enum class TiffType : std::uint16_t { byte = 1, ascii = 2, word = 3, long_word = 4 };

/// The value, or the offset of one that is longer than four bytes.
struct TiffEntry {
  std::uint16_t tag;
  std::uint32_t value;
  TiffType type = TiffType::long_word;
  std::uint32_t count = 1;
};

/// Gives the offset that it was appended at.
std::uint32_t append(std::string& file, std::string_view bytes) {
  file += bytes;
  return file.size() - bytes.size();
}

template <typename Number>
std::string bytes_of(Number number) {
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

/// Appends an uncompressed image and its directory.
std::uint32_t append_image(std::string& file, std::string_view pixel,
                           std::vector<TiffEntry> entries) {
  const auto start = static_cast<std::uint32_t>(file.size());
  for (std::uint32_t count = 0; count < raw_width * raw_height; ++count) {
    file += pixel;
  }
  const auto length = static_cast<std::uint32_t>(file.size() - start);
  entries.insert(entries.end(), {{256, raw_width},
                                 {257, raw_height},
                                 {259, 1, TiffType::word},
                                 {273, start},
                                 {278, raw_height},
                                 {279, length}});
  std::ranges::sort(entries, {}, &TiffEntry::tag);
  std::string directory = bytes_of<std::uint16_t>(entries.size());
  for (const auto& [tag, value, type, count] : entries) {
    directory += bytes_of(tag) + bytes_of(type) + bytes_of(count) + bytes_of(value);
  }
  return append(file, directory + bytes_of<std::uint32_t>(0));
}

}  // namespace

Decoder& shared_decoder() {
  static Decoder decoder;
  return decoder;
}

void write_bytes(const std::filesystem::path& path, std::string_view bytes) {
  std::filesystem::create_directories(path.parent_path());
  write_all(open_file(path, O_WRONLY | O_CREAT | O_TRUNC), bytes, path);
}

void write_raw(const std::filesystem::path& path, std::optional<Colour> preview, int orientation) {
  using enum TiffType;
  std::string file("II*\0\0\0\0\0", 8);
  std::vector<TiffEntry> camera = {{271, append(file, {"Acme\0\0", 6}), ascii, 5},
                                   {272, append(file, {"Box 1\0", 6}), ascii, 6},
                                   {274, static_cast<std::uint32_t>(orientation), word},
                                   {36867, append(file, {"2022:01:15 08:45:00\0", 20}), ascii, 20},
                                   {50706, 0x0401, byte, 4}};
  // The main image: 16 bits of one sample, behind a filter of red, green, green and blue.
  const std::vector<TiffEntry> sensor = {{254, 0},
                                         {258, 16, word},
                                         {262, 32803, word},
                                         {277, 1, word},
                                         {33421, 0x00020002, word, 2},
                                         {33422, 0x02010100, byte, 4}};
  std::string pixel = bytes_of<std::uint16_t>(20000);
  if (preview) {
    camera.insert(camera.end(), {{330, append_image(file, pixel, sensor)},
                                 {254, 1},
                                 {258, 8, word},
                                 {262, 2, word},
                                 {277, 3, word}});
    pixel = bytes_of(*preview);
  } else {
    camera.insert(camera.end(), sensor.begin(), sensor.end());
  }
  const std::uint32_t first_directory = append_image(file, pixel, camera);
  write_bytes(path, file.replace(4, 4, bytes_of(first_directory)));
}

std::optional<FileFailure> failure_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const FileError& error) {
    return error.failure();
  }
  return std::nullopt;
}

std::chrono::seconds clock_of(const std::string& text) {
  std::tm fields{};
  ::strptime((text + " 00:00:00").c_str(), "%Y-%m-%d %H:%M:%S", &fields);
  return std::chrono::seconds(::timegm(&fields));
}

}  // namespace shoebox::testing
