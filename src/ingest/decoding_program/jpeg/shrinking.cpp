#include "ingest/decoding_program/jpeg/shrinking.h"

#include <algorithm>
#include <limits>

#include "ingest/decoding_program/jpeg/blocks.h"

namespace shoebox::jpeg {
namespace {

/// Beyond this, it takes libvips's streaming to stay within the decoder's memory.
constexpr std::int64_t most_shrunk_pixels = 20'000'000;

int parts_to_cover(int length, int part) {
  return (length + part - 1) / part;
}

/// One component of one row of units. All components come out at the same size.
class Strip {
 public:
  Strip(const Component& component, int unit_width, int unit_height, int units)
      : unit_width_(unit_width),
        unit_height_(unit_height),
        block_width_(unit_width / component.blocks_across),
        block_height_(unit_height / component.blocks_down),
        stride_(units * unit_width + colour_overrun),
        levels_(stride_ * unit_height),
        blocks_(component, block_width_, block_height_) {}

  void restart() { blocks_.last_dc = 0; }

  bool read_unit(BitReader& bits, int unit) {
    for (int top = 0; top < unit_height_; top += block_height_) {
      for (int left = 0; left < unit_width_; left += block_width_) {
        if (!blocks_.read(bits, &levels_[top * stride_ + unit * unit_width_ + left], stride_)) {
          return false;
        }
      }
    }
    return true;
  }

  [[nodiscard]] const std::uint8_t* row(int index) const { return &levels_[index * stride_]; }

 private:
  int unit_width_;
  int unit_height_;
  int block_width_;
  int block_height_;
  std::size_t stride_;
  std::vector<std::uint8_t> levels_;
  BlockReader blocks_;
};

class ShrinkingDecoder {
 public:
  ShrinkingDecoder(const Layout& layout, const Scan& scan, int shrink)
      : scan_(scan),
        bits_(scan.bytes.get(), 0),
        units_in_stretch_(layout.units_between_restarts > 0 ? layout.units_between_restarts
                                                            : std::numeric_limits<int>::max()),
        width_(layout.width / shrink),
        height_(layout.height / shrink) {
    const int full_width = block_side * layout.components[0].blocks_across;
    const int full_height = block_side * layout.components[0].blocks_down;
    unit_height_ = full_height / shrink;
    units_across_ = parts_to_cover(layout.width, full_width);
    units_down_ = parts_to_cover(layout.height, full_height);
    strips_.reserve(layout.components.size());
    for (const Component& component : layout.components) {
      strips_.emplace_back(component, full_width / shrink, unit_height_, units_across_);
    }
  }

  std::optional<Picture> decode() {
    Picture picture;
    picture.width = width_;
    picture.height = height_;
    picture.bytes.reserve(picture.row_bytes() * height_);
    std::vector<std::uint8_t> rgb(picture.row_bytes() + Picture::channels * colour_overrun);
    for (int top = 0; top < units_down_ * unit_height_; top += unit_height_) {
      if (!read_strips()) {
        return std::nullopt;
      }
      for (int row = 0; row < std::min(unit_height_, height_ - top); ++row) {
        convert_to_rgb({strips_[0].row(row), strips_[1].row(row), strips_[2].row(row)}, width_,
                       rgb.data());
        picture.bytes.insert(picture.bytes.end(), rgb.data(), rgb.data() + picture.row_bytes());
      }
    }
    if (!is_at_end_of_stretch() || !is_in_last_stretch()) {
      return std::nullopt;
    }
    return picture;
  }

 private:
  [[nodiscard]] bool is_at_end_of_stretch() const {
    return bits_.bytes_touched() == scan_.stretch_ends[stretch_];
  }

  [[nodiscard]] bool is_in_last_stretch() const {
    return stretch_ + 1 == scan_.stretch_ends.size();
  }

  bool restart() {
    if (!is_at_end_of_stretch() || is_in_last_stretch()) {
      return false;
    }
    bits_ = BitReader(scan_.bytes.get(), scan_.stretch_ends[stretch_++]);
    units_read_ = 0;
    std::ranges::for_each(strips_, &Strip::restart);
    return true;
  }

  bool read_strips() {
    for (int unit = 0; unit < units_across_; ++unit, ++units_read_) {
      if (units_read_ == units_in_stretch_ && !restart()) {
        return false;
      }
      for (Strip& strip : strips_) {
        if (!strip.read_unit(bits_, unit)) {
          return false;
        }
      }
      if (bits_.bytes_touched() > scan_.stretch_ends[stretch_]) {
        return false;
      }
    }
    return true;
  }

  const Scan& scan_;
  BitReader bits_;
  int units_in_stretch_;
  int width_;
  int height_;
  int unit_height_ = 0;
  int units_across_ = 0;
  int units_down_ = 0;
  std::vector<Strip> strips_;
  std::size_t stretch_ = 0;
  /// In this stretch.
  int units_read_ = 0;
};

constexpr int most_blocks_in_unit = 6;
static_assert(most_blocks_in_unit * block_size * BitReader::most_bits / 8 + sizeof(std::uint64_t) <
              Scan::padding);

}  // namespace

std::optional<Picture> decode_shrunk(std::string_view file, int shrink) {
  if (shrink != 2 && shrink != 4 && shrink != 8) {
    return std::nullopt;
  }
  const std::optional<Layout> layout = read_layout(file);
  if (!layout) {
    return std::nullopt;
  }
  const std::int64_t pixels = std::int64_t{layout->width / shrink} * (layout->height / shrink);
  if (pixels == 0 || pixels > most_shrunk_pixels) {
    return std::nullopt;
  }
  const std::optional<Scan> scan = read_scan(layout->scan);
  return scan ? ShrinkingDecoder(*layout, *scan, shrink).decode() : std::nullopt;
}

}  // namespace shoebox::jpeg
