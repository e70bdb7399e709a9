// The methods of _native.Library. shoebox/library.py gives them their defaults and their manual.

#include <stop_token>
#include <tuple>
#include <variant>

#include <nanobind/ndarray.h>
#include <nanobind/stl/tuple.h>

#include "locked_library.h"

namespace shoebox::python {
namespace {

template <typename Number, std::size_t Axes>
using Array = nb::ndarray<nb::numpy, Number, nb::ndim<Axes>>;

/// The array takes the values over, without copying them.
template <typename Number, typename... Sizes>
Array<Number, sizeof...(Sizes)> array_of(std::vector<Number> values, Sizes... sizes) {
  values.reserve(1);  // An empty array needs an address too.
  auto* held = new std::vector<Number>(std::move(values));
  const nb::capsule owner(
      held, [](void* vector) noexcept { delete static_cast<std::vector<Number>*>(vector); });
  return {held->data(), {sizes...}, owner};
}

Array<float, 1> row_of(std::vector<float> values) {
  const std::size_t size = values.size();
  return array_of(std::move(values), size);
}

/// Runs `work` in its turn, and makes a record of what it gives.
template <TypeName Type, typename Work>
Typed<Type> record_from(LockedLibrary& self, const Work& work) {
  const auto result = self.in_turn(work);
  return Records(nb::find(self))(result);
}

template <TypeName Type, typename Work>
Typed<Type> gallery_from(LockedLibrary& self, const Work& work) {
  const auto results = self.in_turn(work);
  return Records(nb::find(self)).gallery(results);
}

void open_library(LockedLibrary* self, std::optional<Path> folder, std::optional<Path> models,
                  std::optional<int> today, std::string viewer) {
  LibraryOptions options{
      .folder = std::move(folder), .models = std::move(models), .viewer = std::move(viewer)};
  if (today) {
    options.today = std::chrono::local_days(std::chrono::days(*today));
  }
  new (self) LockedLibrary(std::move(options));
}

auto index_folders(const LockedLibrary& self, const Paths& folders, bool faces, bool ocr,
                   const std::stop_source& stop, const OnProgress& on_progress,
                   const OnWarning& on_warning) {
  const IndexSummary summary = without_gil([&] {
    return self.indexer(on_progress, on_warning).index(folders, stop.get_token(), {!faces, !ocr});
  });
  return Typed<"shoebox.records.IndexSummary">(Records()(summary));
}

void watch_folders(const LockedLibrary& self, const Paths& folders, bool faces, bool ocr,
                   const std::stop_source& stop, const OnProgress& on_progress,
                   const OnWarning& on_warning, const OnUpdate& on_update) {
  const auto report = [&on_update](const IndexSummary& summary) {
    const nb::gil_scoped_acquire gil;
    on_update(Records()(summary));
  };
  without_gil([&] {
    self.indexer(on_progress, on_warning).watch(folders, stop.get_token(), report, {!faces, !ocr});
  });
}

SortOrder order_named(const std::string& name) {
  if (name == "score") {
    return SortOrder::score;
  }
  if (name == "newest") {
    return SortOrder::newest;
  }
  if (name == "oldest") {
    return SortOrder::oldest;
  }
  throw Error(ErrorKind::bad_input, R"(The order must be "score", "newest" or "oldest".)");
}

auto search(LockedLibrary& self, const std::string& text, bool is_plan,
            const std::optional<Path>& like, const std::string& order,
            std::optional<std::size_t> limit, std::size_t rank, std::size_t offset) {
  const SearchRequest request{text, is_plan, like, order_named(order), limit, rank, offset};
  return record_from<"shoebox.records.SearchResult">(
      self, [&](Library& library) { return library.search(request); });
}

auto ask(LockedLibrary& self, const std::string& text, const std::optional<Path>& image, int depth,
         int width) {
  return record_from<"shoebox.records.Answer">(
      self, [&](Library& library) { return library.ask({text, image, depth, width}); });
}

auto status(LockedLibrary& self) {
  return record_from<"shoebox.records.Status">(self,
                                               [](Library& library) { return library.status(); });
}

auto photo(LockedLibrary& self, std::int64_t id) {
  return record_from<"shoebox.records.Photo">(self,
                                              [&](Library& library) { return library.photo(id); });
}

auto photo_at(LockedLibrary& self, const Path& file) {
  return record_from<"shoebox.records.Photo">(
      self, [&](Library& library) { return library.photo_at(file); });
}

auto photos(LockedLibrary& self) {
  return gallery_from<"shoebox.records.Gallery[shoebox.records.Photo]">(self, [](Library& library) {
    std::vector<Photo> all;
    library.list([&all](const Photo& one) { all.push_back(one); });
    return all;
  });
}

std::optional<nb::bytes> thumbnail(LockedLibrary& self, std::int64_t id) {
  const auto jpeg = self.in_turn([&](Library& library) { return library.thumbnail(id); });
  return jpeg ? std::optional(nb::bytes(jpeg->data(), jpeg->size())) : std::nullopt;
}

auto people(LockedLibrary& self, bool wants_all) {
  return gallery_from<"shoebox.records.Gallery[shoebox.records.Person]">(
      self, [&](Library& library) { return library.people(wants_all); });
}

template <void (Library::*Change)(const std::string&, const std::string&)>
void change_person(LockedLibrary& self, const std::string& who, const std::string& value) {
  self.in_turn([&](Library& library) {
    (library.*Change)(who, value);
    return std::monostate();
  });
}

auto events(LockedLibrary& self, const std::string& sentence) {
  return gallery_from<"shoebox.records.Gallery[shoebox.records.Event]">(
      self, [&](Library& library) { return library.events(sentence); });
}

auto trips(LockedLibrary& self, const std::string& sentence) {
  return gallery_from<"shoebox.records.Gallery[shoebox.records.Trip]">(
      self, [&](Library& library) { return library.trips(sentence); });
}

auto graph(LockedLibrary& self, const std::optional<std::string>& name,
           const std::optional<std::string>& node, bool wants_all, int depth,
           std::optional<std::size_t> limit) {
  return record_from<"shoebox.records.Graph">(
      self, [&](Library& library) { return library.graph({name, node, wants_all, depth, limit}); });
}

auto vectors(LockedLibrary& self, const std::optional<std::vector<std::int64_t>>& ids) {
  PhotoVectors found = self.in_turn(
      [&](Library& library) { return ids ? library.vectors(*ids) : library.vectors(); });
  const std::size_t count = found.photos.size();
  return std::tuple(array_of(std::move(found.photos), count),
                    array_of(std::move(found.values), count, found.dimensions), found.model);
}

auto embed_phrase(LockedLibrary& self, const std::string& phrase) {
  return row_of(self.in_turn([&](Library& library) { return library.embed_phrase(phrase); }));
}

auto embed_picture(LockedLibrary& self, const Path& file) {
  return row_of(self.in_turn([&](Library& library) { return library.embed_picture(file); }));
}

}  // namespace

void bind_library(nb::module_& module) {
  nb::class_<LockedLibrary>(module, "Library")
      .def("__init__", open_library, "folder"_a.none(), "models"_a.none(), "today"_a.none(),
           "viewer"_a)
      .def_prop_ro("folder", &LockedLibrary::folder)
      .def("close", &LockedLibrary::close)
      .def("index", index_folders, "folders"_a, "faces"_a, "ocr"_a, "stop"_a, "on_progress"_a,
           "on_warning"_a)
      .def("watch", watch_folders, "folders"_a, "faces"_a, "ocr"_a, "stop"_a, "on_progress"_a,
           "on_warning"_a, "on_update"_a)
      .def("search", search, "text"_a, "is_plan"_a, "like"_a.none(), "order"_a, "limit"_a.none(),
           "rank"_a, "offset"_a)
      .def("ask", ask, "text"_a, "image"_a.none(), "depth"_a, "width"_a)
      .def("status", status)
      .def("photo", photo, "id"_a)
      .def("photo_at", photo_at, "file"_a)
      .def("photos", photos)
      .def("thumbnail", thumbnail, "id"_a)
      .def("people", people, "wants_all"_a)
      .def("name_person", change_person<&Library::name_person>, "who"_a, "name"_a)
      .def("set_role", change_person<&Library::set_role>, "who"_a, "role"_a)
      .def("events", events, "sentence"_a)
      .def("trips", trips, "sentence"_a)
      .def("graph", graph, "name"_a.none(), "node"_a.none(), "wants_all"_a, "depth"_a,
           "limit"_a.none())
      .def("vectors", vectors, "ids"_a.none())
      .def("embed_phrase", embed_phrase, "phrase"_a)
      .def("embed_picture", embed_picture, "file"_a);
}

}  // namespace shoebox::python
