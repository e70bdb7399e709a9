#include "locked_library.h"

#include <utility>

namespace shoebox::python {

LockedLibrary::LockedLibrary(LibraryOptions options)
    : options_(std::move(options)), library_(options_) {
  // Settled now, so that a change of the working folder or the environment moves nothing.
  options_.folder = library_.folder();
  options_.on_warning = [this](const std::string& message) { warnings_.push_back(message); };
  library_ = Library(options_);
}

void LockedLibrary::close() {
  without_gil([this] {
    const std::scoped_lock lock(mutex_);
    library_ = Library(options_);
  });
}

Library LockedLibrary::indexer(const nb::callable& on_progress,
                               const nb::callable& on_warning) const {
  LibraryOptions options = options_;
  options.on_progress = [&on_progress](const Progress& progress) {
    const nb::gil_scoped_acquire gil;
    on_progress(Records()(progress));
  };
  options.on_warning = [&on_warning](const std::string& message) {
    const nb::gil_scoped_acquire gil;
    on_warning(text_of(message));
  };
  return Library(std::move(options));
}

void LockedLibrary::log(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) {
    nb::module_::import_("logging").attr("getLogger")("shoebox").attr("warning")("%s",
                                                                                 text_of(warning));
  }
}

}  // namespace shoebox::python
