#include "ingest/decoding_program/views.h"

#include <algorithm>
#include <cmath>
#include <memory>

#include <fmt/format.h>

#include "ingest/decoding_program/formats.h"
#include "ingest/decoding_program/pixels/raw.h"
#include "ingest/decoding_program/pixels/still.h"
#include "ingest/decoding_program/pixels/video.h"
#include "ingest/limits.h"

namespace shoebox {
namespace {

constexpr std::uint64_t most_bytes_in_memory = 64 * limits::mebibyte;

Reduction reduce(const InputFile& file, const DecodeRequest& request,
                 std::optional<ContentHash>& hash) {
  const Needs needs{request.square_side, request.picture_side};
  const MediaFormat format = format_of(file);
  if (format == MediaFormat::video) {
    return reduce_video(file, request.video_time, needs);
  }
  if (file.size() > limits::still_bytes) {
    throw ReadFailure(FileFailure::too_large,
                      fmt::format("it is over {} MiB", limits::still_bytes / limits::mebibyte));
  }
  if (format == MediaFormat::raw) {
    return reduce_raw(file, needs);
  }
  if (file.size() > most_bytes_in_memory) {
    return reduce_still(file, format, needs);
  }
  // Read rather than mapped, so that a failing disk is an error and not a crash.
  const auto buffer = std::make_unique_for_overwrite<char[]>(file.size());
  const std::string_view bytes = file.read(0, {buffer.get(), file.size()});
  if (request.wants_hash) {
    hash = hash_bytes(bytes);
  }
  return reduce_still(bytes, format, needs);
}

struct Size {
  int width = 0;
  int height = 0;
};

/// In the photo's own shape. Empty when the reduction will do as it is.
std::optional<Size> size_within(const Reduction& reduction, int longest_side) {
  const auto [width, height, turn] = reduction.shape;
  const double scale = std::min(1.0, static_cast<double>(longest_side) / std::max(width, height));
  const auto scaled = [&](int length) {
    return std::max(1, static_cast<int>(std::lround(length * scale)));
  };
  const Picture& whole = reduction.picture;
  if (std::abs(whole.width - scaled(width)) <= 1 && std::abs(whole.height - scaled(height)) <= 1 &&
      std::max(whole.width, whole.height) <= longest_side) {
    return std::nullopt;
  }
  return Size{scaled(width), scaled(height)};
}

Picture thumbnail_of(const Reduction& reduction) {
  const std::optional<Size> size = size_within(reduction, thumbnail_side);
  return size ? resized(reduction, size->width, size->height) : reduction.picture;
}

Picture fitted(Reduction reduction, int longest_side) {
  const int available = std::max(reduction.picture.width, reduction.picture.height);
  const std::optional<Size> size = size_within(reduction, std::min(longest_side, available));
  return size ? resized(reduction, size->width, size->height) : std::move(reduction.picture);
}

/// The largest square in the middle.
Reduction middle_of(const Reduction& whole) {
  const Picture& source = whole.picture;
  const double side = std::min(whole.shape.width, whole.shape.height);
  const double across = source.width * whole.extent.across;
  const double down = source.height * whole.extent.down;
  const auto within = [](double length, int least, int most) {
    return std::clamp(static_cast<int>(std::lround(length)), least, most);
  };
  Picture middle(within(across * side / whole.shape.width, 1, source.width),
                 within(down * side / whole.shape.height, 1, source.height));
  const int left = within((across - middle.width) / 2, 0, source.width - middle.width);
  const int top = within((down - middle.height) / 2, 0, source.height - middle.height);
  for (int row = 0; row < middle.height; ++row) {
    std::copy_n(&source.bytes[(top + row) * source.row_bytes() + left * Picture::channels],
                middle.row_bytes(), &middle.bytes[row * middle.row_bytes()]);
  }
  return {.picture = std::move(middle)};
}

Picture squared(const Reduction& reduction, const DecodeRequest& request) {
  const int side = request.square_side;
  return request.crops_square ? resized(middle_of(reduction), side, side)
                              : resized(reduction, side, side);
}

}  // namespace

Views make_views(const std::string& path, const DecodeRequest& request) {
  Views views;
  Reduction reduction = reduce(InputFile(path), request, views.hash);
  const Shape shape = reduction.shape;
  const Turn turn = request.orientation ? turn_of(*request.orientation) : shape.turn;
  views.is_damaged = reduction.is_damaged;
  if (!request.wants_only_picture) {
    views.square = turned(squared(reduction, request), turn);
    views.thumbnail = encode_jpeg(turned(thumbnail_of(reduction), turn));
  }
  if (request.picture_side > 0) {
    views.picture = turned(fitted(std::move(reduction), request.picture_side), turn);
    views.has_more_detail =
        std::max(views.picture.width, views.picture.height) < std::max(shape.width, shape.height);
  }
  return views;
}

}  // namespace shoebox
