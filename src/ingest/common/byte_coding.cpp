#include "ingest/common/byte_coding.h"

#include "shoebox/error.h"

namespace shoebox {
namespace {

constexpr unsigned bits_per_byte = 7;
constexpr unsigned more_follows = 1U << bits_per_byte;

[[noreturn]] void fail() {
  throw Error(ErrorKind::storage,
              "What the library knows about a file is damaged. Index into a new library.");
}

}  // namespace

void ByteWriter::put_integer(std::int64_t integer) {
  const std::uint64_t doubled = static_cast<std::uint64_t>(integer) << 1U;
  std::uint64_t zigzag = integer < 0 ? ~doubled : doubled;
  for (; zigzag >= more_follows; zigzag >>= bits_per_byte) {
    bytes_.push_back(static_cast<char>(zigzag | more_follows));
  }
  bytes_.push_back(static_cast<char>(zigzag));
}

void ByteWriter::put(const std::string& text) {
  put(text.size());
  bytes_ += text;
}

std::int64_t ByteReader::take_integer() {
  std::uint64_t zigzag = 0;
  for (unsigned shift = 0; shift < 64 && !rest_.empty(); shift += bits_per_byte) {
    const std::uint64_t byte = static_cast<std::uint8_t>(rest_.front());
    rest_.remove_prefix(1);
    zigzag |= (byte % more_follows) << shift;
    if (byte < more_follows) {
      return static_cast<std::int64_t>(zigzag % 2 == 0 ? zigzag / 2 : ~(zigzag / 2));
    }
  }
  fail();
}

std::size_t ByteReader::take_length() {
  const auto length = static_cast<std::size_t>(take_integer());
  if (length > rest_.size()) {
    fail();
  }
  return length;
}

void ByteReader::get(std::string& text) {
  const std::size_t length = take_length();
  text = rest_.substr(0, length);
  rest_.remove_prefix(length);
}

void ByteReader::finish() const {
  if (!rest_.empty()) {
    fail();
  }
}

}  // namespace shoebox
