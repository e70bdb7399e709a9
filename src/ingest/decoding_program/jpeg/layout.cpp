#include "ingest/decoding_program/jpeg/layout.h"

#include <algorithm>
#include <utility>

namespace shoebox::jpeg {
namespace {

enum Marker : std::uint8_t {
  baseline_frame = 0xc0,
  extended_frame = 0xc1,
  huffman_codes = 0xc4,
  start_of_scan = 0xda,
  quantisation = 0xdb,
  restart_interval = 0xdd,
  first_application = 0xe0,
  adobe = 0xee,
  last_application = 0xef,
  comment = 0xfe,
};

/// Gives zeros beyond its end, and remembers that it did.
class Fields {
 public:
  explicit Fields(std::string_view bytes) : rest_(bytes) {}

  std::string_view take(std::size_t count) {
    has_overrun_ = has_overrun_ || count > rest_.size();
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  int byte() {
    const std::string_view taken = take(1);
    return taken.empty() ? 0 : static_cast<std::uint8_t>(taken.front());
  }

  int word() {
    const int high = byte();
    return high << 8 | byte();
  }

  std::pair<int, int> nibbles() {
    const int both = byte();
    return {both >> 4, both & 15};
  }

  [[nodiscard]] std::string_view rest() const { return rest_; }
  [[nodiscard]] bool is_used_up() const { return rest_.empty() && !has_overrun_; }

 private:
  std::string_view rest_;
  bool has_overrun_ = false;
};

/// Empty when they are too many, or leave no room for the code of all ones, which is reserved.
std::optional<int> count_codes(std::string_view counts) {
  int total = 0;
  int unused = 1;
  for (const char stated : counts) {
    const int count = static_cast<std::uint8_t>(stated);
    total += count;
    unused = 2 * unused - count;
    if (unused < 1 || total > most_symbols) {
      return std::nullopt;
    }
  }
  return total;
}

/// Each of its steps gives false for what is unusual or wrong.
class LayoutReader {
 public:
  std::optional<Layout> read(Fields file) {
    if (file.take(2) != "\xff\xd8") {
      return std::nullopt;
    }
    while (file.byte() == 0xff) {
      const int marker = file.byte();
      // The length counts its own two bytes.
      const int length = file.word() - 2;
      Fields segment(file.take(length));
      if (length < 0 || !read_segment(marker, segment) || !segment.is_used_up()) {
        break;
      }
      if (marker == start_of_scan) {
        layout_.scan = file.rest();
        return layout_;
      }
    }
    return std::nullopt;
  }

 private:
  static constexpr int slots = 4;

  bool read_segment(int marker, Fields& segment) {
    switch (marker) {
      case baseline_frame:
      case extended_frame:
        return layout_.width == 0 && read_frame(segment);
      case huffman_codes:
        return read_codes(segment);
      case quantisation:
        return read_steps(segment);
      case restart_interval:
        layout_.units_between_restarts = segment.word();
        return true;
      case start_of_scan:
        return layout_.width > 0 && read_scan_header(segment);
      default:
        return is_irrelevant(marker, segment.take(segment.rest().size()));
    }
  }

  static bool is_irrelevant(int marker, std::string_view content) {
    if (marker == adobe && content.starts_with("Adobe")) {
      // This byte says whether the components are YCbCr.
      constexpr std::size_t transform = 11;
      return content.size() > transform && content[transform] == 1;
    }
    return marker == comment || (marker >= first_application && marker <= last_application);
  }

  bool read_frame(Fields& segment) {
    const int precision = segment.byte();
    layout_.height = segment.word();
    layout_.width = segment.word();
    bool is_usual = precision == 8 && layout_.width > 0 && layout_.height > 0 &&
                    segment.byte() == std::ssize(layout_.components);
    for (std::size_t index = 0; index < layout_.components.size(); ++index) {
      names_[index] = segment.byte();
      const auto [across, down] = segment.nibbles();
      layout_.components[index] = {.blocks_across = across, .blocks_down = down};
      step_slots_[index] = segment.byte();
      is_usual = is_usual && step_slots_[index] < slots && std::min(across, down) >= 1 &&
                 std::max(across, down) <= (index == 0 ? 2 : 1);
    }
    // Other names, such as R, G and B, may stand for other colours.
    return is_usual && (names_ == std::array{1, 2, 3} || names_ == std::array{0, 1, 2});
  }

  bool read_codes(Fields& segment) {
    while (!segment.rest().empty()) {
      const auto [kind, slot] = segment.nibbles();
      if (kind > 1 || slot >= slots) {
        return false;
      }
      const std::string_view counts = segment.take(longest_code);
      const std::optional<int> total = count_codes(counts);
      if (!total) {
        return false;
      }
      const std::string_view symbols = segment.take(*total);
      // A symbol of a DC code is a number of bits, without a run of zeros in its upper half.
      const auto has_run = [](char symbol) { return static_cast<std::uint8_t>(symbol) > 15; };
      if (kind == 0 && std::ranges::any_of(symbols, has_run)) {
        return false;
      }
      (kind == 0 ? dc_codes_ : ac_codes_)[slot] = {counts, symbols};
    }
    return true;
  }

  bool read_steps(Fields& segment) {
    while (!segment.rest().empty()) {
      // The upper half of this byte is zero for steps of eight bits.
      const int slot = segment.byte();
      if (slot >= slots) {
        return false;
      }
      steps_[slot] = segment.take(block_size);
    }
    return true;
  }

  bool read_scan_header(Fields& segment) {
    if (segment.byte() != std::ssize(layout_.components)) {
      return false;
    }
    for (std::size_t index = 0; index < layout_.components.size(); ++index) {
      const int name = segment.byte();
      const auto [dc_slot, ac_slot] = segment.nibbles();
      if (name != names_[index] || std::max(dc_slot, ac_slot) >= slots) {
        return false;
      }
      Component& component = layout_.components[index];
      component.steps = steps_[step_slots_[index]];
      component.dc_code = dc_codes_[dc_slot];
      component.ac_code = ac_codes_[ac_slot];
      if (component.steps.empty() || component.dc_code.symbols.empty() ||
          component.ac_code.symbols.empty()) {
        return false;
      }
    }
    // Every coefficient, with all its bits.
    return segment.byte() == 0 && segment.byte() == block_size - 1 && segment.byte() == 0;
  }

  Layout layout_;
  std::array<int, 3> names_{};
  std::array<int, 3> step_slots_{};
  std::array<std::string_view, slots> steps_;
  std::array<CodeLengths, slots> dc_codes_;
  std::array<CodeLengths, slots> ac_codes_;
};

}  // namespace

std::optional<Layout> read_layout(std::string_view file) {
  return LayoutReader().read(Fields(file));
}

}  // namespace shoebox::jpeg
