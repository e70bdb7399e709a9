#pragma once

#include <initializer_list>
#include <type_traits>

#include "bindings.h"
#include "shoebox/graph.h"
#include "shoebox/library.h"
#include "shoebox/people.h"
#include "shoebox/story.h"
#include "shoebox/vectors.h"

namespace shoebox::python {

/// Makes Python's values of the library's: the dataclasses of shoebox/records.py, and what they
/// hold.
class Records {
 public:
  /// Records draw themselves with the thumbnails of `library`, if it is given.
  explicit Records(nb::handle library = {}) : library_(library) {}

  nb::object operator()(const Progress& progress) const;
  nb::object operator()(const IndexSummary& summary) const;
  nb::object operator()(const RootStatus& root) const;
  nb::object operator()(const Problem& problem) const;
  nb::object operator()(const LibraryStatus& status) const;
  nb::object operator()(const Photo& photo) const;
  nb::object operator()(const Hit& hit) const;
  nb::object operator()(const OtherReading& reading) const;
  nb::object operator()(const SearchStep& step) const;
  nb::object operator()(const SearchResult& result) const;
  nb::object operator()(const TallyLine& line) const;
  nb::object operator()(const Fact& fact) const;
  nb::object operator()(const Answer& answer) const;
  nb::object operator()(const KnownPerson& person) const;
  nb::object operator()(const LifeEvent& event) const;
  nb::object operator()(const TripLeg& leg) const;
  nb::object operator()(const Trip& trip) const;
  nb::object operator()(const GraphNode& node) const;
  nb::object operator()(const GraphEnd& end) const;
  nb::object operator()(const GraphEdge& edge) const;
  nb::object operator()(const GraphPart& part) const;

  nb::object operator()(const nb::object& value) const { return value; }
  nb::object operator()(const std::string& text) const { return text_of(text); }
  nb::object operator()(const std::filesystem::path& path) const { return nb::cast(path); }
  nb::object operator()(std::chrono::local_seconds time) const;
  nb::object operator()(std::chrono::local_days day) const;
  nb::object operator()(std::chrono::duration<double> span) const;

  template <typename Number>
    requires std::is_arithmetic_v<Number>
  nb::object operator()(Number number) const {
    return nb::cast(number);
  }

  template <typename Value>
  nb::object operator()(const std::optional<Value>& value) const {
    return value ? (*this)(*value) : nb::none();
  }

  template <typename Value>
  nb::object operator()(const std::vector<Value>& values) const {
    nb::list list;
    for (const Value& value : values) {
      list.append((*this)(value));
    }
    return nb::tuple(nb::handle(list));
  }

  /// A tuple that draws its items.
  template <typename Value>
  [[nodiscard]] nb::object gallery(const std::vector<Value>& values) const {
    return classes_.attr("Gallery")((*this)(values));
  }

 private:
  struct Field {
    const char* name;
    nb::object value;
  };
  using Fields = std::initializer_list<Field>;

  template <typename Value>
  Field field(const char* name, const Value& value) const {
    return {name, (*this)(value)};
  }
  /// None for an empty text.
  static Field optional_text(const char* name, const std::string& text);

  [[nodiscard]] nb::object make(const char* class_name, Fields fields, Fields more = {}) const;
  [[nodiscard]] nb::object drawable(nb::object record) const;
  [[nodiscard]] nb::object episode(const char* class_name, const LifeEvent& event,
                                   Fields more) const;

  nb::handle library_;
  nb::object classes_ = nb::module_::import_("shoebox.records");
  nb::object datetime_ = nb::module_::import_("datetime");
};

}  // namespace shoebox::python
