#include "world/world_file.h"

#include <bit>

#include <fmt/format.h>

#include "base/folders.h"

namespace shoebox {

using namespace world_format;

static_assert(std::endian::native == std::endian::little);

const WorldFile& WorldFile::get() {
  static const WorldFile file(shipped_file("world.bin"));
  return file;
}

WorldFile::WorldFile(const std::filesystem::path& path) : file_(path) {
  const std::size_t size = file_.bytes().size();
  const auto fits = [size](Range bytes) { return std::size_t{bytes.first} + bytes.count <= size; };
  if (size < sizeof(Header) || header().magic != magic ||
      !std::ranges::all_of(header().sections, fits)) {
    throw Error(ErrorKind::unsupported,
                fmt::format("{} is damaged or from another release. Delete it and build again.",
                            path.string()));
  }
}

const PlaceRecord& WorldFile::place(PlaceId id) const {
  const auto places = records<PlaceRecord>(Section::places);
  const auto index = static_cast<std::uint32_t>(id);
  if (index >= places.size()) {
    throw Error(ErrorKind::bad_input,
                fmt::format("There is no place number {}. Index the library again.", index));
  }
  return places[index];
}

const Character* WorldFile::character(char32_t code) const {
  const auto characters = records<Character>(Section::characters);
  const auto found = std::ranges::lower_bound(characters, code, {}, &Character::code);
  return found != characters.end() && found->code == code ? &*found : nullptr;
}

}  // namespace shoebox
