#include "models/convolution/steps.h"

#include <algorithm>
#include <map>
#include <utility>

#include "base/overloaded.h"
#include "models/convolution/kernels.h"

namespace shoebox::convolution {
namespace {

using Maps = std::vector<FeatureMap>;

/// Empty when a source is too small, or the sources do not match.
std::optional<FeatureMap> shape_after(const Step& step, const Maps& maps) {
  const auto size_of = [&](const Source& source) {
    return std::pair(maps[source.map].height * source.enlargement,
                     maps[source.map].width * source.enlargement);
  };
  const std::pair first = size_of(step.sources.front());
  const std::pair size = std::visit(
      [&]<typename Kind>(const Kind& layer) {
        if constexpr (requires { layer.window; }) {
          return std::pair(layer.window.down.stops(first.first),
                           layer.window.across.stops(first.second));
        } else if constexpr (std::is_same_v<Kind, Unfold>) {
          return std::pair(first.first * layer.side, first.second * layer.side);
        } else {
          return std::is_same_v<Kind, Mean> ? std::pair(1, 1) : first;
        }
      },
      step.layer);
  const std::pair others = std::holds_alternative<Gate>(step.layer) ? std::pair(1, 1) : size;
  const bool do_match = std::all_of(step.sources.begin() + 1, step.sources.end(),
                                    [&](const Source& other) { return size_of(other) == others; });
  if (!do_match || size.first < 1 || size.second < 1) {
    return std::nullopt;
  }
  return FeatureMap{.height = size.first, .width = size.second, .channels = step.channels};
}

struct Placement {
  /// Of each map, in floats.
  std::vector<std::size_t> offsets;
  std::size_t total = 0;
};

/// Gives each map the first gap between those that are still needed.
Placement place(std::span<const Step> steps, const Maps& maps) {
  std::vector<std::size_t> last_reader(maps.size());
  for (std::size_t index = 0; index < steps.size(); ++index) {
    for (const Source& source : steps[index].sources) {
      last_reader[source.map] = index + 1;
    }
  }
  Placement placement;
  std::map<std::size_t, std::size_t> maps_by_offset;
  for (std::size_t map = 0; map < maps.size(); ++map) {
    std::erase_if(maps_by_offset, [&](const auto& held) { return last_reader[held.second] < map; });
    std::size_t offset = 0;
    for (const auto [start, other] : maps_by_offset) {
      if (offset + maps[map].size() <= start) {
        break;
      }
      offset = start + padded_channels(maps[other].size());
    }
    maps_by_offset[offset] = map;
    placement.offsets.push_back(offset);
    placement.total = std::max(placement.total, offset + maps[map].size());
  }
  return placement;
}

void transpose(const float* from, std::size_t rows, std::size_t columns, float* to) {
  constexpr std::size_t stretch = 256;
  for (std::size_t first = 0; first < columns; first += stretch) {
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::size_t column = first; column < std::min(first + stretch, columns); ++column) {
        to[column * rows + row] = from[row * columns + column];
      }
    }
  }
}

void run_step(const Step& step, const Maps& maps, const FeatureMap& result) {
  Maps sources;
  for (const Source& source : step.sources) {
    sources.push_back(maps[source.map]);
  }
  const FeatureMap& first = sources.front();
  const float* const second = sources.size() > 1 ? sources[1].values : nullptr;
  std::visit(Overloaded{[&](const Convolution& layer) { convolve(layer, first, second, result); },
                        [&](const Depthwise& layer) { filter(layer, first, result); },
                        [&](const MaxPool& layer) { pool(layer, first, result); },
                        [&](const Mean&) { average(first, result); },
                        [&](const Gate& layer) { multiply(layer, first, second, result); },
                        [&](const Sum&) { add(first, sources.back(), result); },
                        [&](const Join&) { join(sources, result); },
                        [&](const Unfold&) { unfold(first, result); }},
             step.layer);
}

}  // namespace

std::optional<FloatTensor> run_steps(std::span<const Step> steps, const FloatTensor& picture,
                                     SparePages& spare) {
  const auto& shape = picture.shape;
  if (shape.size() != 4 || shape[0] != 1 || shape[1] != picture_channels) {
    return std::nullopt;
  }
  Maps maps{{.height = static_cast<int>(shape[2]),
             .width = static_cast<int>(shape[3]),
             .channels = picture_channels}};
  for (const Step& step : steps) {
    const auto next = shape_after(step, maps);
    if (!next) {
      return std::nullopt;
    }
    maps.push_back(*next);
  }
  const Placement placement = place(steps, maps);
  Pages space = spare.take(placement.total * sizeof(float));
  for (std::size_t map = 0; map < maps.size(); ++map) {
    maps[map].values = space.floats() + placement.offsets[map];
  }

  transpose(picture.values.data(), picture_channels, maps.front().pixels(), maps.front().values);
  for (std::size_t index = 0; index < steps.size(); ++index) {
    run_step(steps[index], maps, maps[index + 1]);
  }
  const FeatureMap& last = maps.back();
  FloatTensor planes{{1, last.channels, last.height, last.width}, std::vector<float>(last.size())};
  transpose(last.values, last.pixels(), last.channels, planes.values.data());
  spare.keep(std::move(space));
  return planes;
}

}  // namespace shoebox::convolution
