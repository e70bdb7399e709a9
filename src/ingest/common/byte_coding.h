#pragma once

#include <bit>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

// A compact encoding that is the same on every machine. A record takes part through a function
// `list_fields(coder, record)` that calls `coder(record.first, record.second, ...)`, which serves
// for both directions. Integers are zigzag varints; text and lists start with their length.

namespace shoebox {

class ByteWriter {
 public:
  template <typename... Values>
  void operator()(const Values&... values) {
    (put(values), ...);
  }

  [[nodiscard]] const std::string& bytes() const { return bytes_; }

 private:
  void put_integer(std::int64_t integer);
  void put(double number) { put_integer(std::bit_cast<std::int64_t>(number)); }
  void put(const std::string& text);

  template <typename Count, typename Period>
  void put(std::chrono::duration<Count, Period> duration) {
    put_integer(duration.count());
  }

  template <typename Clock, typename Duration>
  void put(std::chrono::time_point<Clock, Duration> time) {
    put(time.time_since_epoch());
  }

  template <typename Value>
  void put(const std::optional<Value>& value) {
    put(value.has_value());
    if (value) {
      put(*value);
    }
  }

  template <typename Value>
  void put(const std::vector<Value>& values) {
    put(values.size());
    for (const Value& value : values) {
      put(value);
    }
  }

  template <typename Value>
  void put(const Value& value) {
    if constexpr (std::is_class_v<Value>) {
      // list_fields() takes a mutable record for the reader's sake; nothing changes it here.
      list_fields(*this, const_cast<Value&>(value));
    } else {
      put_integer(static_cast<std::int64_t>(value));
    }
  }

  std::string bytes_;
};

/// Throws Error, of the kind `storage`, when the bytes end too soon.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  template <typename... Values>
  void operator()(Values&... values) {
    (get(values), ...);
  }

  /// Throws when bytes are left over.
  void finish() const;

 private:
  std::int64_t take_integer();
  std::size_t take_length();
  void get(double& number) { number = std::bit_cast<double>(take_integer()); }
  void get(std::string& text);

  template <typename Count, typename Period>
  void get(std::chrono::duration<Count, Period>& duration) {
    duration = std::chrono::duration<Count, Period>(take_integer());
  }

  template <typename Clock, typename Duration>
  void get(std::chrono::time_point<Clock, Duration>& time) {
    time = std::chrono::time_point<Clock, Duration>(Duration(take_integer()));
  }

  template <typename Value>
  void get(std::optional<Value>& value) {
    value.reset();
    if (take_integer() != 0) {
      get(value.emplace());
    }
  }

  template <typename Value>
  void get(std::vector<Value>& values) {
    values.clear();
    for (std::size_t left = take_length(); left > 0; --left) {
      get(values.emplace_back());
    }
  }

  template <typename Value>
  void get(Value& value) {
    if constexpr (std::is_class_v<Value>) {
      list_fields(*this, value);
    } else {
      value = static_cast<Value>(take_integer());
    }
  }

  std::string_view rest_;
};

}  // namespace shoebox
