#include "models/convolution/pages.h"

#include <utility>

#include <sys/mman.h>

namespace shoebox::convolution {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;

}  // namespace

Pages::Pages(std::size_t bytes)
    : size_((bytes / huge_page + 1) * huge_page),
      storage_(std::make_unique_for_overwrite<std::byte[]>(size_ + huge_page)),
      start_(storage_.get()) {
  std::size_t room = size_ + huge_page;
  std::align(huge_page, size_, start_, room);
#ifdef MADV_HUGEPAGE
  ::madvise(start_, size_, MADV_HUGEPAGE);
#endif
}

Pages SparePages::take(std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  if (spare_.empty()) {
    return Pages(bytes);
  }
  Pages pages = std::move(spare_.back());
  spare_.pop_back();
  if (pages.size() < bytes) {
    pages = Pages(bytes);
  }
  return pages;
}

void SparePages::keep(Pages pages) {
  const std::scoped_lock lock(mutex_);
  spare_.push_back(std::move(pages));
}

}  // namespace shoebox::convolution
