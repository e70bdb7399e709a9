// Prints what the edge rule sees, for fit.py. Usage: shoebox-sight-probe LIBRARY < PHRASES
//
// First come the file names of the embedded photos, oldest first, and a blank line. Then each
// phrase gets a line: its generality, its familiarity, and its evidence in each of those photos.

#include <exception>
#include <iostream>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "catalog/catalog.h"
#include "query/sight/phrase_reader.h"

namespace shoebox::sight {
namespace {

void probe(const std::filesystem::path& library) {
  const Catalog catalog(library);
  const auto snapshot = catalog.snapshot();
  const RowSet& rows = snapshot->embedded();
  std::vector<std::size_t> positions;
  catalog.visit_by_date([&](const ItemRecord& item) {
    if (const auto row = snapshot->row_of(item.id); row && rows.contains(*row)) {
      positions.push_back(rows.rank(*row) - 1);
      fmt::print("{}\n", item.path.filename().string());
    }
  });
  fmt::print("\n");

  PhraseReader reader = PhraseReader::for_model(EmbeddingModel(ModelSettings{}), {});
  for (std::string phrase; std::getline(std::cin, phrase);) {
    const Description description = reader.describe(phrase, {});
    const std::vector<float> evidence = snapshot->similarities(description.direction, rows);
    fmt::print("{:.5f} {:.5f}", description.generality, description.familiarity);
    for (const std::size_t position : positions) {
      fmt::print(" {:.5f}", evidence[position]);
    }
    fmt::print("\n");
  }
}

}  // namespace
}  // namespace shoebox::sight

int main(int count, char** arguments) {
  if (count != 2) {
    std::cerr << "Usage: shoebox-sight-probe LIBRARY < PHRASES\n";
    return 2;
  }
  try {
    shoebox::sight::probe(arguments[1]);
  } catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 2;
  }
}
