#include "indexing/roots.h"

#include <algorithm>
#include <cerrno>
#include <optional>

#include "base/disk.h"
#include "catalog/paths.h"

namespace shoebox {
namespace {

namespace fs = std::filesystem;

/// Gives each folder one path, so that its photos are not taken for copies of themselves.
class RootSpellings {
 public:
  explicit RootSpellings(std::span<const fs::path> known) : known_(known), real_(known.size()) {
    std::ranges::transform(known, real_.begin(), without_links);
  }

  [[nodiscard]] fs::path of(const fs::path& path) const {
    const fs::path real = without_links(path);
    for (std::size_t index = 0; index < known_.size(); ++index) {
      if (!real_[index].empty() && is_within_any(real.native(), {&real_[index], 1})) {
        return stored_form(known_[index] / real.lexically_relative(real_[index]));
      }
    }
    return path;
  }

 private:
  std::span<const fs::path> known_;
  std::vector<fs::path> real_;
};

/// Also when its files were moved out and their folders left.
bool is_deserted(const fs::path& root, FileStore& files) {
  return files.is_offline(root) || is_missing(root) || is_empty_folder(root);
}

/// None unless they are most of its files: a few may be copies from a drive that is unplugged.
std::vector<FileId> files_moved_from(const fs::path& root, FileStore& files) {
  const std::vector<FileId> again = files.come_again();
  if (again.empty()) {
    return {};
  }
  std::vector<FileId> moved;
  std::size_t count = 0;
  files.visit_under(root, [&](FileId file, std::string_view folder, std::string_view name) {
    ++count;
    if (std::ranges::binary_search(again, file) && is_missing(fs::path(folder) / name)) {
      moved.push_back(file);
    }
  });
  return 2 * moved.size() > count ? moved : std::vector<FileId>();
}

}  // namespace

std::vector<fs::path> named_roots(const fs::path& library, std::span<const fs::path> paths) {
  std::vector<fs::path> named(paths.size());
  std::ranges::transform(paths, named.begin(), stored_form);
  if (std::error_code unreachable; !fs::exists(library, unreachable)) {
    choose_roots(named, {});
  }
  return named;
}

std::vector<fs::path> choose_roots(std::span<const fs::path> named,
                                   std::span<const fs::path> known) {
  if (named.empty() && known.empty()) {
    throw Error(ErrorKind::bad_input,
                "No folder has been indexed yet. Name one, as in: shoebox index ~/Pictures");
  }
  if (named.empty()) {
    return {known.begin(), known.end()};
  }
  std::optional<RootSpellings> spellings;
  std::vector<fs::path> chosen;
  for (const fs::path& path : named) {
    if (std::ranges::find(known, path) == known.end() && is_missing(path)) {
      throw file_error("index", path, ENOENT);
    }
    if (is_within_any(path.native(), known)) {
      chosen.push_back(path);
    } else {
      chosen.push_back((spellings ? *spellings : spellings.emplace(known)).of(path));
    }
  }
  return chosen;
}

fs::path spelt_as_known(const fs::path& path, std::span<const fs::path> known) {
  return is_within_any(path.native(), known) ? path : RootSpellings(known).of(path);
}

void forget_moved_roots(Run& run) {
  FileStore& files = run.library.files();
  if (!files.has_newcomers()) {
    return;
  }
  std::vector<fs::path> deserted = files.roots();
  std::erase_if(deserted, [&](const fs::path& root) { return !is_deserted(root, files); });
  for (const fs::path& root : deserted) {
    for (const FileId file : files_moved_from(root, files)) {
      files.remove(file);
    }
  }
  for (const fs::path& root : deserted) {
    if (!files.has_files_under(root)) {
      files.forget_root(root);
    }
  }
  files.end_newcomers();
}

}  // namespace shoebox
