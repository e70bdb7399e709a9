#include "catalog/search/derived_file.h"

#include <fmt/format.h>

#include "catalog/library_folder.h"
#include "catalog/search/mapped_snapshot.h"
#include "catalog/search/sealed_file.h"
#include "shoebox/error.h"
#include "world/world.h"

namespace shoebox {
namespace {

enum DerivedSection : std::size_t { origin_section, contents_section, derived_section_count };

std::string derived_prefix(std::int64_t generation) {
  return fmt::format("derived-{}-", generation);
}

std::string_view text_of_section(const SealedFile& file, std::size_t section) {
  const auto letters = file.array<char>(section);
  return {letters.data(), letters.size()};
}

}  // namespace

DerivedFile::DerivedFile(const Catalog& catalog, const Snapshot& snapshot, std::string_view name)
    : path_(LibraryFolder::find(catalog.folder()).search() /
            derived_prefix(dynamic_cast<const MappedSnapshot&>(snapshot).generation_number())
                .append(name)),
      origin_(fmt::format("{} {} {} {} {}", World::get().version(), snapshot.row_limit(),
                          snapshot.all().cardinality(), snapshot.embedded().cardinality(),
                          snapshot.embedding_model())) {}

std::optional<std::string> DerivedFile::read() const {
  const auto file = SealedFile::map(path_, derived_section_count);
  if (!file || text_of_section(*file, origin_section) != origin_ ||
      !file->is_intact(contents_section)) {
    return std::nullopt;
  }
  return std::string(text_of_section(*file, contents_section));
}

void DerivedFile::save(std::string_view contents) const {
  try {
    SealedFile({std::as_bytes(std::span(origin_)), std::as_bytes(std::span(contents))}).save(path_);
  } catch (const Error&) {
    // The next reader works it out again.
    return;
  }
}

bool DerivedFile::is_of_generation(const std::filesystem::path& file, std::int64_t number) {
  return file.filename().native().starts_with(derived_prefix(number));
}

}  // namespace shoebox
