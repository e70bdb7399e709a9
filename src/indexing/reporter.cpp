#include "indexing/reporter.h"

#include <fmt/format.h>

#include "base/utf8.h"

namespace shoebox {
namespace {

constexpr std::chrono::milliseconds progress_interval{100};

}  // namespace

void Reporter::progress(IndexPhase phase, std::int64_t done, std::int64_t total) {
  const std::scoped_lock lock(mutex_);
  const auto now = std::chrono::steady_clock::now();
  const bool is_due = done == 0 || done == total || now - last_progress_ >= progress_interval;
  if (is_due && options_.on_progress) {
    last_progress_ = now;
    options_.on_progress(phase, done, total);
  }
}

void Reporter::warn(const std::filesystem::path& path, const std::string& message) {
  const std::scoped_lock lock(mutex_);
  if (options_.on_warning) {
    options_.on_warning(path, message);
  }
}

void Reporter::remark_on(const std::filesystem::path& path, const std::string& remark) {
  warn(path, fmt::format("{}: {}", escape_invalid_utf8(path.native()), remark));
}

void Reporter::unreadable(const std::filesystem::path& path, const std::string& message) {
  warn(path, message);
  const std::scoped_lock lock(mutex_);
  ++unreadable_;
}

std::int64_t Reporter::unreadable_count() {
  const std::scoped_lock lock(mutex_);
  return unreadable_;
}

ModelSettings Reporter::model_settings() {
  ModelSettings settings = options_.models;
  settings.on_progress = [this](const PreparationProgress& progress) {
    if (options_.stop.stop_requested()) {
      throw Stopped();
    }
    const std::scoped_lock lock(mutex_);
    if (options_.models.on_progress) {
      options_.models.on_progress(progress);
    }
  };
  return settings;
}

}  // namespace shoebox
