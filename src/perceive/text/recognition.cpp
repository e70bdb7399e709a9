#include "perceive/text/recognition.h"

#include <algorithm>

#include <fmt/format.h>

#include "shoebox/error.h"

namespace shoebox::text {
namespace {

constexpr int input_height = 48;
constexpr int widest_input = 3200;
/// The recogniser gives one guess for every so many columns.
constexpr int columns_per_step = 8;
constexpr std::size_t blank = 0;

/// Greedy CTC: the best class of each step, without repeats and then without blanks. A class past
/// the alphabet's end is a space.
ReadStrip decode(const Classifier::Guesses& guesses, const Alphabet& alphabet) {
  const std::size_t classes = guesses.classes;
  if (classes != alphabet.size() + 1 && classes != alphabet.size() + 2) {
    throw Error(ErrorKind::unsupported,
                fmt::format("The recognizer of text has {} outputs, but its alphabet has {} "
                            "characters. Use the inference.yml that was made with it.",
                            classes, alphabet.size()));
  }
  ReadStrip read;
  int count = 0;
  std::size_t previous = blank;
  for (const auto [best, chance] : guesses.rows) {
    if (best != blank && best != previous) {
      read.text += best <= alphabet.size() ? alphabet[best - 1] : " ";
      read.confidence += chance;
      ++count;
    }
    previous = best;
  }
  read.confidence /= std::max(count, 1);
  read.text.erase(read.text.find_last_not_of(' ') + 1);
  read.text.erase(0, read.text.find_first_not_of(' '));
  return read;
}

}  // namespace

ReadStrip read_strip(const Classifier& recognizer, const Alphabet& alphabet, const Picture& picture,
                     const Strip& strip) {
  const int steps =
      static_cast<int>(std::lround(strip.length / strip.height * input_height / columns_per_step));
  const int width = std::clamp(steps * columns_per_step, input_height, widest_input);
  const FloatTensor pixels = rectify(picture, strip, width, input_height);
  ReadStrip read = decode(recognizer.classify(pixels), alphabet);
  read.strip = strip;
  return read;
}

}  // namespace shoebox::text
