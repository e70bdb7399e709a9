#include <atomic>
#include <chrono>
#include <filesystem>
#include <stop_token>
#include <thread>

#include "bindings.h"

namespace shoebox::python {
namespace {

std::atomic<int> calls_without_gil = 0;

/// Daemon threads outlive the interpreter, and must leave the library before its globals go.
void wait_for_calls() {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(10);
  while (calls_without_gil > 0 && std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

const char* class_of(ErrorKind kind) {
  switch (kind) {
    case ErrorKind::bad_input:
      return "BadInputError";
    case ErrorKind::not_found:
      return "NotFoundError";
    case ErrorKind::busy:
      return "BusyError";
    case ErrorKind::storage:
      return "StorageError";
    case ErrorKind::network:
      return "NetworkError";
    case ErrorKind::unsupported:
      break;
  }
  return "UnsupportedError";
}

void set_error(ErrorKind kind, const std::string& message) {
  const nb::object type = nb::module_::import_("shoebox.errors").attr(class_of(kind));
  PyErr_SetObject(type.ptr(), text_of(message).ptr());
}

void translate_error(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    set_error(error.kind(), error.what());
  } catch (const std::filesystem::filesystem_error& error) {
    set_error(ErrorKind::storage, error.what());
  }
}

}  // namespace

ReleasedGil::ReleasedGil() {
  ++calls_without_gil;
  thread_ = PyEval_SaveThread();
}

ReleasedGil::~ReleasedGil() {
  --calls_without_gil;
  try {
    PyEval_RestoreThread(thread_);
  } catch (...) {
    // Python is shutting down, and ends a daemon thread by unwinding it, which would abort the
    // process here. So the thread sleeps until the end, as it does by itself from Python 3.14.
    while (true) {
      std::this_thread::sleep_for(std::chrono::hours(1));
    }
  }
}

nb::object text_of(const std::string& text) {
  PyObject* decoded = PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace");
  if (decoded == nullptr) {
    throw nb::python_error();
  }
  return nb::steal(decoded);
}

}  // namespace shoebox::python

NB_MODULE(_native, module) {
  using namespace shoebox::python;
  // Objects that daemon threads hold at exit are no leak.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(translate_error);
  Py_AtExit(wait_for_calls);

  module.attr("version") = SHOEBOX_VERSION;
  nb::class_<std::stop_source>(module, "Stop")
      .def(nb::init<>())
      .def("request", [](std::stop_source& source) { source.request_stop(); });
  bind_library(module);
  bind_shards(module);
}
