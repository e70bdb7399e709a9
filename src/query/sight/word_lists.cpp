#include "query/sight/word_lists.h"

#include <filesystem>
#include <sstream>

#include "base/folders.h"
#include "query/sight/glossary.h"

namespace shoebox::sight {
namespace {

std::vector<std::string> entries_of(const std::filesystem::path& name) {
  std::istringstream text(read_file(shipped_file(name)));
  std::vector<std::string> entries;
  for (std::string line; std::getline(text, line);) {
    if (!line.empty() && !line.starts_with('#')) {
      entries.push_back(line);
    }
  }
  return entries;
}

}  // namespace

VocabularyWords shipped_vocabulary() {
  VocabularyWords words;
  for (const std::string& phrase : entries_of("sight/vocabulary.txt")) {
    (has_chinese(phrase) ? words.chinese : words.english).push_back(phrase);
  }
  return words;
}

std::vector<std::string> shipped_glossary() {
  return entries_of("sight/chinese.txt");
}

MappedFile shipped_dictionary() {
  return MappedFile(shipped_file("sight/cc-cedict.tsv"));
}

}  // namespace shoebox::sight
