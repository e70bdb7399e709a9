#include <fstream>

#include <gmock/gmock.h>

#include "base/files.h"
#include "fuzz/parsers.h"
#include "support/test_folder.h"

namespace shoebox::testing {
namespace {

/// By parser. A text is a line of seeds.tsv, and any other seed is a file in seeds/PARSER.
std::multimap<std::string, std::string> seeds() {
  const std::filesystem::path folder = test_folder;
  std::multimap<std::string, std::string> all;
  std::ifstream table(folder / "seeds.tsv");
  for (std::string name, seed; std::getline(table, name, '\t') && std::getline(table, seed);) {
    all.emplace(name, seed);
  }
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder / "seeds")) {
    if (entry.is_regular_file()) {
      all.emplace(entry.path().parent_path().filename(), read_file(entry.path()));
    }
  }
  return all;
}

TEST(FuzzingSeeds, EachParserTakesItsOwnAndSurvivesEveryBeginningOfThem) {
  std::set<std::string> seeded;
  for (const auto& [name, seed] : seeds()) {
    const Parser parser = parsers().at(name);
    EXPECT_TRUE(parser(seed)) << seed;
    for (std::size_t size = 0; size < seed.size(); size += 1 + seed.size() / 40) {
      EXPECT_NO_THROW(parser(seed.substr(0, size))) << seed.substr(0, size);
    }
    seeded.insert(name);
  }
  EXPECT_EQ(seeded.size(), parsers().size());
}

}  // namespace
}  // namespace shoebox::testing
