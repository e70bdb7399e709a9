#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// The wire format of Protocol Buffers, as far as ONNX files need it.
namespace shoebox::convolution {

/// The file is damaged, or uses something that only ONNX Runtime knows.
struct Unfamiliar : std::runtime_error {
  Unfamiliar() : std::runtime_error("an unfamiliar ONNX file") {}
};

/// Its views are of the message.
struct Field {
  std::uint64_t number = 0;
  /// As stored: a whole number, a float, a text, a message or a packed list.
  std::string_view value;
  /// With its number and length, so that it can be copied into another message.
  std::string_view whole;
};

/// Throws Unfamiliar if the message is cut short.
std::vector<Field> fields_of(std::string_view message);

/// One whole number, or a packed list of them.
std::vector<std::int64_t> integers_in(std::string_view value);
/// One float, or a packed list of them.
std::vector<float> floats_in(std::string_view value);

std::string integer_field(std::uint64_t number, std::uint64_t value);
/// For a text or a message.
std::string bytes_field(std::uint64_t number, std::string_view value);

}  // namespace shoebox::convolution
