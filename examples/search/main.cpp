// Indexes a folder, then prints the photos that match a sentence.
// Usage: search_photos LIBRARY FOLDER SENTENCE

#include <iostream>

#include <shoebox/library.h>

int main(int count, char** arguments) {
  if (count != 4) {
    std::cerr << "Usage: search_photos LIBRARY FOLDER SENTENCE\n";
    return 2;
  }
  try {
    shoebox::Library library({.folder = arguments[1]});
    library.index({arguments[2]}, {}, {.faces = true, .ocr = true});  // Skips the slow passes.

    const shoebox::SearchResult result = library.search({.text = arguments[3]});
    for (const shoebox::Hit& hit : result.matches) {
      std::cout << hit.photo.path.native() << '\t' << hit.why << '\n';
    }
    if (result.matches.empty()) {
      std::cerr << result.reason << '\n';
      return 1;
    }
    return 0;
  } catch (const shoebox::Error& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
