// Embeds what arrives on standard input, and writes raw floats to standard output.
// Usage: embed_stream pictures|phrases [MODELS_FOLDER]
// Pictures are raw RGB at the model's size. Phrases are one a line.

#include <algorithm>
#include <ctime>
#include <iostream>
#include <string>
#include <vector>

#include "perceive/embedder.h"

namespace {

/// Writes each embedding, and reports the processor time that they took.
class Output {
 public:
  void write(const shoebox::Embedding& embedding) {
    std::cout.write(reinterpret_cast<const char*>(embedding.data()),
                    static_cast<std::streamsize>(embedding.size() * sizeof(float)));
    ++count_;
  }

  void report(const std::string& kind) const {
    const long milliseconds = (std::clock() - start_) / (CLOCKS_PER_SEC / 1000);
    std::cerr << kind << ": " << milliseconds / std::max(count_, 1L)
              << " ms of processor time each\n";
  }

 private:
  std::clock_t start_ = std::clock();
  long count_ = 0;
};

void embed_pictures(const shoebox::EmbeddingModel& model) {
  shoebox::PictureEmbedder embedder(model);
  std::vector<std::uint8_t> pixels(model.picture_side() * model.picture_side() * 3);
  Output output;
  while (std::cin.read(reinterpret_cast<char*>(pixels.data()), std::ssize(pixels))) {
    output.write(embedder.embed(pixels));
  }
  output.report("pictures");
}

void embed_phrases(const shoebox::EmbeddingModel& model) {
  shoebox::PhraseEmbedder embedder(model);
  Output output;
  for (std::string phrase; std::getline(std::cin, phrase);) {
    output.write(embedder.embed(phrase));
  }
  output.report("phrases");
}

}  // namespace

int main(int count, char** values) try {
  const std::vector<std::string> arguments(values + 1, values + count);
  if (arguments.empty() || (arguments[0] != "pictures" && arguments[0] != "phrases")) {
    std::cerr << "Usage: embed_stream pictures|phrases [MODELS_FOLDER]\n";
    return 2;
  }
  shoebox::ModelSettings settings;
  if (arguments.size() > 1) {
    settings.folder = arguments[1];
  }
  const shoebox::EmbeddingModel model(settings);
  arguments[0] == "pictures" ? embed_pictures(model) : embed_phrases(model);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
