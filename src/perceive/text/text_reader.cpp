#include "perceive/text/text_reader.h"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "base/files.h"
#include "base/utf8.h"
#include "perceive/text/detection.h"
#include "perceive/text/layout.h"

namespace shoebox {
namespace {

using namespace text;
using ReadOne = std::function<ReadStrip(const Strip&)>;

constexpr double decoded_pixels = 3'000'000;
constexpr int longest_decoded_side = 4096;
/// Several pages of a book. Beyond it, the shortest strips are left out.
constexpr std::size_t most_strips = 400;
/// A strip less elongated than this does not show which way it runs.
constexpr float telling_elongation = 1.5F;
constexpr std::size_t strips_that_settle_direction = 3;
constexpr float sure = 0.93F;
constexpr float least_confidence = 0.6F;

Alphabet alphabet_of(const Classifier& recognizer, const OptionalModel& model) {
  Alphabet alphabet = alphabet_in_lines(recognizer.metadata("character").value_or(""));
  if (alphabet.empty() && model.description) {
    alphabet = alphabet_in_description(read_file(*model.description));
  }
  if (alphabet.empty()) {
    throw Error(ErrorKind::unsupported,
                fmt::format("The model {} has no alphabet. Put its inference.yml beside it.",
                            escape_invalid_utf8(model.recognizer.native())));
  }
  return alphabet;
}

bool runs_downwards(const Strip& strip) {
  return strip.direction.down > strip.direction.across;
}

/// Reads strips that run about the same way. The first few are tried both ways up, unless they are
/// plainly right, and settle it for the rest.
void read_alike(std::span<const Strip> strips, const ReadOne& read_one,
                std::vector<ReadStrip>& results) {
  float lead_of_upright = 0;
  for (std::size_t index = 0; index < strips.size(); ++index) {
    const Strip& strip = strips[index];
    const bool is_flipped = lead_of_upright < 0;
    ReadStrip read = read_one(is_flipped ? strip.upside_down() : strip);
    if (index < strips_that_settle_direction) {
      float lead = 1 - sure;
      if (read.confidence < sure) {
        ReadStrip other = read_one(read.strip.upside_down());
        lead += read.confidence - other.confidence;
        read = lead < 0 ? other : read;
      }
      lead_of_upright += is_flipped ? -lead : lead;
    }
    results.push_back(std::move(read));
  }
}

/// Turns a strip of one or two characters to run like the nearest of those already read.
Strip like_its_neighbour(Strip strip, std::span<const ReadStrip> read) {
  const auto nearest = std::ranges::min_element(read, {}, [&](const ReadStrip& other) {
    return (other.strip.centre - strip.centre).length();
  });
  const Point direction = nearest == read.end() ? Point{1, 0} : nearest->strip.direction;
  Strip best = strip;
  for (int turns = 1; turns < 4; ++turns) {
    strip = strip.on_its_side();
    best = strip.direction.dot(direction) > best.direction.dot(direction) ? strip : best;
  }
  return best;
}

}  // namespace

TextReader::TextReader(const OptionalModel& model, Arithmetic arithmetic)
    : detector_(load_picture_network(model.detector, arithmetic)),
      recognizer_(model.recognizer, arithmetic),
      alphabet_(alphabet_of(recognizer_, model)) {}

int TextReader::side_for(int width, int height) {
  const auto [shorter, longer] = std::minmax({std::max(width, 1), std::max(height, 1)});
  const double side = std::sqrt(decoded_pixels * longer / shorter);
  return static_cast<int>(std::min<double>(side, longest_decoded_side));
}

std::optional<std::string> TextReader::read(const Picture& picture,
                                            const std::function<bool()>& is_cancelled) const {
  std::vector<Strip> strips = detect_strips(*detector_, picture);
  std::ranges::stable_sort(strips, std::greater(), &Strip::length);
  strips.resize(std::min(strips.size(), most_strips));
  std::vector<Strip> level;
  std::vector<Strip> upright;
  std::vector<Strip> stubby;
  for (const Strip& strip : strips) {
    std::vector<Strip>& alike = runs_downwards(strip) ? upright : level;
    (strip.length < telling_elongation * strip.height ? stubby : alike).push_back(strip);
  }

  bool was_cancelled = false;
  const ReadOne read_one = [&](const Strip& strip) {
    was_cancelled = was_cancelled || (is_cancelled && is_cancelled());
    return was_cancelled ? ReadStrip{strip} : read_strip(recognizer_, alphabet_, picture, strip);
  };
  std::vector<ReadStrip> results;
  read_alike(level, read_one, results);
  read_alike(upright, read_one, results);
  const std::size_t elongated = results.size();
  for (const Strip& strip : stubby) {
    results.push_back(read_one(like_its_neighbour(strip, std::span(results).first(elongated))));
  }
  std::erase_if(results, [](const ReadStrip& read) {
    return read.text.empty() || read.confidence < least_confidence;
  });
  return was_cancelled ? std::nullopt : std::optional(lay_out(std::move(results)));
}

}  // namespace shoebox
