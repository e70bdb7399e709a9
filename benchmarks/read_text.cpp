// Prints the text of each picture, and the processor time that reading it took after decoding.
// Usage: read_text [--floats | --avx2] MODELS_FOLDER PICTURE...
//   --floats  Runs the networks on ONNX Runtime, in floats.
//   --avx2    Uses no later instructions.

#include <ctime>
#include <iostream>
#include <span>
#include <string_view>

#include <hwy/targets.h>

#include "ingest/decoder.h"
#include "perceive/text/text_reader.h"

int main(int count, char** arguments) try {
  using namespace shoebox;
  const std::string_view option = count > 1 ? arguments[1] : "";
  const bool has_option = option == "--floats" || option == "--avx2";
  const auto paths = std::span(arguments, count).subspan(has_option ? 2 : 1);
  if (paths.size() < 2) {
    std::cerr << "Usage: read_text [--floats | --avx2] MODELS_FOLDER PICTURE...\n";
    return 2;
  }
  if (option == "--avx2") {
    // Later sets have lower bits.
    hwy::DisableTargets(HWY_AVX2 - 1);
  }
  const auto model = find_optional_model(ocr_role(), {.folder = paths.front()},
                                         [](const std::string& why) { std::cerr << why << '\n'; });
  if (!model) {
    return 2;
  }
  const TextReader reader(*model, option == "--floats" ? Arithmetic::floats : Arithmetic::bytes);
  Decoder decoder;
  for (const char* file : paths.subspan(1)) {
    const Picture shape = decoder.decode(file, {.picture_side = 256}).picture;
    const Picture picture =
        decoder.decode(file, {.picture_side = TextReader::side_for(shape.width, shape.height)})
            .picture;
    const std::clock_t start = std::clock();
    const std::string text = reader.read(picture).value_or("");
    std::cout << "== " << file << ": " << (std::clock() - start) / (CLOCKS_PER_SEC / 1000)
              << " ms\n"
              << text << '\n';
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
