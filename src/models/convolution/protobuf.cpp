#include "models/convolution/protobuf.h"

#include <algorithm>

namespace shoebox::convolution {
namespace {

enum WireType : std::uint8_t { varint = 0, eight_bytes = 1, counted = 2, four_bytes = 5 };
constexpr int wire_type_bits = 3;
constexpr int bits_per_digit = 7;
/// Set in every byte of a number but its last.
constexpr std::uint8_t continues = 0x80;

std::string_view take_bytes(std::string_view& rest, std::uint64_t count) {
  if (count > rest.size()) {
    throw Unfamiliar();
  }
  const std::string_view taken = rest.substr(0, count);
  rest.remove_prefix(count);
  return taken;
}

std::uint64_t take_varint(std::string_view& rest) {
  std::uint64_t value = 0;
  for (int shift = 0; shift < 64; shift += bits_per_digit) {
    const auto digit = static_cast<std::uint8_t>(take_bytes(rest, 1).front());
    value |= static_cast<std::uint64_t>(digit % continues) << shift;
    if (digit < continues) {
      return value;
    }
  }
  throw Unfamiliar();
}

std::string_view take_value(std::string_view& rest, std::uint64_t type) {
  switch (type) {
    case varint: {
      const std::string_view start = rest;
      take_varint(rest);
      return start.substr(0, start.size() - rest.size());
    }
    case counted:
      return take_bytes(rest, take_varint(rest));
    case eight_bytes:
      return take_bytes(rest, 8);
    case four_bytes:
      return take_bytes(rest, 4);
    default:
      throw Unfamiliar();
  }
}

std::string varint_of(std::uint64_t value) {
  std::string digits;
  for (; value >= continues; value >>= bits_per_digit) {
    digits += static_cast<char>(value | continues);
  }
  return digits + static_cast<char>(value);
}

}  // namespace

std::vector<Field> fields_of(std::string_view message) {
  std::vector<Field> fields;
  while (!message.empty()) {
    const std::string_view start = message;
    const std::uint64_t key = take_varint(message);
    const std::string_view value = take_value(message, key % (1 << wire_type_bits));
    fields.push_back({.number = key >> wire_type_bits,
                      .value = value,
                      .whole = start.substr(0, start.size() - message.size())});
  }
  return fields;
}

std::vector<std::int64_t> integers_in(std::string_view value) {
  std::vector<std::int64_t> integers;
  while (!value.empty()) {
    integers.push_back(static_cast<std::int64_t>(take_varint(value)));
  }
  return integers;
}

std::vector<float> floats_in(std::string_view value) {
  std::vector<float> floats(value.size() / sizeof(float));
  std::copy_n(value.begin(), floats.size() * sizeof(float), reinterpret_cast<char*>(floats.data()));
  return floats;
}

std::string integer_field(std::uint64_t number, std::uint64_t value) {
  return varint_of(number << wire_type_bits | varint) + varint_of(value);
}

std::string bytes_field(std::uint64_t number, std::string_view value) {
  return (varint_of(number << wire_type_bits | counted) + varint_of(value.size())).append(value);
}

}  // namespace shoebox::convolution
