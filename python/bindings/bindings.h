#pragma once

#include <algorithm>
#include <cstddef>
#include <string>

#include <nanobind/nanobind.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

// The module hides its symbols, but must catch the very type that the library throws.
#pragma GCC visibility push(default)
#include "shoebox/error.h"
#pragma GCC visibility pop

namespace shoebox::python {

namespace nb = nanobind;
using namespace nb::literals;

void bind_library(nb::module_& module);
void bind_shards(nb::module_& module);

/// Lets other Python threads run for as long as it lives. No Python object may be touched
/// meanwhile, except under an nb::gil_scoped_acquire.
class ReleasedGil {
 public:
  ReleasedGil();
  ReleasedGil(const ReleasedGil&) = delete;
  ReleasedGil& operator=(const ReleasedGil&) = delete;
  ~ReleasedGil();

 private:
  PyThreadState* thread_;
};

template <typename Work>
auto without_gil(const Work& work) {
  const ReleasedGil released;
  return work();
}

/// Bytes that are not UTF-8 become replacement characters.
nb::object text_of(const std::string& text);

template <std::size_t Size>
struct TypeName {
  consteval TypeName(const char (&name)[Size]) { std::copy_n(name, Size, text); }
  char text[Size]{};
};

/// A result whose class is written in Python. `Type` is what the stub calls it.
template <TypeName Type>
struct Typed : nb::object {
  // NOLINTNEXTLINE(readability-identifier-naming): nanobind looks for this name.
  static constexpr auto Name = nb::detail::const_name(Type.text);
  using nb::object::object;
  Typed(nb::object value) : nb::object(std::move(value)) {}
};

using Path = std::filesystem::path;
using Paths = std::vector<Path>;

template <typename Argument>
using Callback = nb::typed<nb::callable, void(Argument)>;
using OnProgress = Callback<Typed<"shoebox.records.Progress">>;
using OnUpdate = Callback<Typed<"shoebox.records.IndexSummary">>;
using OnWarning = Callback<nb::str>;

}  // namespace shoebox::python
