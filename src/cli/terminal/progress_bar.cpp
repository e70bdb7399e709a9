#include "cli/terminal/progress_bar.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "base/counting.h"
#include "cli/terminal/output.h"

namespace shoebox::cli {
namespace {

using namespace std::chrono_literals;

std::string describe_wait(std::chrono::seconds wait) {
  if (wait >= 1h) {
    return fmt::format("{} h {} min", wait / 1h, wait % 1h / 1min);
  }
  return wait >= 100s ? fmt::format("{} min", (wait + 30s) / 1min) : fmt::format("{} s", wait / 1s);
}

}  // namespace

std::string describe_progress(const Progress& progress, std::uint64_t gained,
                              std::chrono::duration<double> elapsed) {
  const auto amount = progress.counts_bytes ? describe_bytes : with_commas;
  if (progress.total == 0) {
    return amount(progress.done);
  }
  constexpr std::uint64_t width = 16;
  const std::uint64_t done = std::min(progress.done, progress.total);
  const std::string bar(width * done / progress.total, '#');
  std::string text =
      fmt::format("[{:-<{}}] {}/{}", bar, width, amount(done), amount(progress.total));
  if (gained > 0 && elapsed >= 1s) {
    const double rate = static_cast<double>(gained) / elapsed.count();
    const std::chrono::duration<double> wait(static_cast<double>(progress.total - done) / rate);
    text += fmt::format("  {}/s  {} left",
                        progress.counts_bytes ? describe_bytes(static_cast<std::uint64_t>(rate))
                                              : fmt::format("{:.1f}", rate),
                        describe_wait(std::chrono::ceil<std::chrono::seconds>(wait)));
  }
  return text;
}

void ProgressBar::show(const Progress& progress) {
  const std::scoped_lock lock(mutex_);
  const auto now = Clock::now();
  if (progress.step != at_start_.step || progress.done < at_start_.done) {
    at_start_ = progress;
    started_ = now;
    last_shown_ = now;
  }
  const bool redraws = is_terminal(stderr);
  if (now - last_shown_ < (redraws ? 100ms : 10s)) {
    return;
  }
  last_shown_ = now;
  const std::string line =
      progress.step + "  " +
      describe_progress(progress, progress.done - at_start_.done, now - started_);
  if (redraws) {
    fmt::print(stderr, "\r{}\x1b[K", line.substr(0, terminal_size(stderr).columns - 1));
    is_on_screen_ = true;
  } else {
    print_message(line);
  }
}

void ProgressBar::clear() {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(is_on_screen_, false)) {
    std::fputs("\r\x1b[K", stderr);
  }
}

}  // namespace shoebox::cli
