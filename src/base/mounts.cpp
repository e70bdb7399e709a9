#include "base/mounts.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <deque>
#include <mutex>
#include <sstream>

#include <fcntl.h>
#include <poll.h>
#ifdef __APPLE__
#include <sys/mount.h>
#endif

#include "base/files.h"

namespace shoebox {
namespace {

namespace fs = std::filesystem;

constexpr auto network_types =
    std::to_array<std::string_view>({"nfs",        "nfs4",      "cifs",
                                     "smb3",       "smbfs",     "ncpfs",
                                     "afs",        "afpfs",     "coda",
                                     "ceph",       "ceph-fuse", "lustre",
                                     "beegfs",     "glusterfs", "sshfs",
                                     "rclone",     "davfs",     "s3fs",
                                     "gcsfuse",    "juicefs",   "curlftpfs",
                                     "smbnetfs",   "kio-fuse",  "onedriver",
                                     "gvfsd-fuse", "webdav",    "google-drive-ocamlfuse"});

constexpr auto other_share_types = std::to_array<std::string_view>(
    {"autofs", "9p", "virtiofs", "vboxsf", "vmhgfs-fuse", "prl_fs"});

/// As many as Linux follows.
constexpr int most_links = 40;

std::string_view without_fuse(std::string_view type) {
  constexpr std::string_view prefix = "fuse.";
  return type.substr(type.starts_with(prefix) ? prefix.size() : 0);
}

/// A space is written as \040.
std::string unescaped(std::string_view field) {
  constexpr std::size_t digits = 3;
  constexpr int octal = 8;
  std::string text;
  for (std::size_t index = 0; index < field.size(); ++index) {
    unsigned char byte = field[index];
    if (byte == '\\' && index + digits < field.size()) {
      const char* first = &field[index + 1];
      std::from_chars(first, first + digits, byte, octal);
      index += digits;
    }
    text.push_back(static_cast<char>(byte));
  }
  return text;
}

/// From "36 35 0:52 / /mnt/nas rw shared:1 - nfs4 nas:/photos rw".
std::optional<Mount> read_mount(const std::string& line) {
  const std::size_t separator = line.find(" - ");
  if (separator == std::string::npos) {
    return std::nullopt;
  }
  std::string skipped;
  Mount mount;
  std::istringstream(line) >> skipped >> skipped >> skipped >> skipped >> mount.point;
  std::istringstream(line.substr(separator)) >> skipped >> mount.type;
  mount.point = unescaped(mount.point);
  return mount;
}

}  // namespace

bool Mount::is_network() const {
  return std::ranges::count(network_types, without_fuse(type)) > 0;
}

bool Mount::is_share() const {
  return is_network() || std::ranges::count(other_share_types, without_fuse(type)) > 0;
}

MountTable::MountTable(std::string_view mountinfo) {
  std::istringstream lines{std::string(mountinfo)};
  for (std::string line; std::getline(lines, line);) {
    if (auto mount = read_mount(line)) {
      has_shares_ = has_shares_ || mount->is_share();
      mounts_.push_back(std::move(*mount));
    }
  }
  // The top folder may be listed after what is mounted in it.
  std::ranges::stable_sort(mounts_, {}, [](const Mount& mount) { return mount.point.size(); });
}

#ifdef __APPLE__

std::shared_ptr<const MountTable> MountTable::current() {
  // Without waiting, the kernel answers from memory and asks no server.
  std::vector<struct statfs> systems(std::max(0, ::getfsstat(nullptr, 0, MNT_NOWAIT)));
  const auto room = static_cast<int>(std::span(systems).size_bytes());
  systems.resize(std::max(0, ::getfsstat(systems.data(), room, MNT_NOWAIT)));

  auto table = std::make_shared<MountTable>("");
  for (const struct statfs& system : systems) {
    table->mounts_.push_back({.point = system.f_mntonname, .type = system.f_fstypename});
  }
  table->has_shares_ = std::ranges::any_of(table->mounts_, &Mount::is_share);
  std::ranges::stable_sort(table->mounts_, {},
                           [](const Mount& mount) { return mount.point.size(); });
  return table;
}

#else

std::shared_ptr<const MountTable> MountTable::current() {
  constexpr const char* source = "/proc/self/mountinfo";
  static std::mutex mutex;
  static const Descriptor opened(::open(source, O_RDONLY | O_CLOEXEC));
  static std::shared_ptr<const MountTable> latest;

  const std::scoped_lock lock(mutex);
  pollfd change{.fd = opened.get(), .events = POLLPRI};
  if (::poll(&change, 1, 0) > 0 || !latest) {
    latest = std::make_shared<const MountTable>(opened.is_open() ? read_file(source) : "");
  }
  return latest;
}

#endif

const Mount* MountTable::mount_around(std::string_view real_path) const {
  const auto found = std::find_if(mounts_.rbegin(), mounts_.rend(), [&](const Mount& mount) {
    const std::string& point = mount.point;
    return real_path.starts_with(point) &&
           (point == "/" || real_path.size() == point.size() || real_path[point.size()] == '/');
  });
  return found == mounts_.rend() ? nullptr : &*found;
}

std::optional<Mount> MountTable::share_of(const fs::path& path) const {
  if (!has_shares_) {
    return std::nullopt;
  }
  const auto share_around = [this](const fs::path& real) {
    const Mount* mount = mount_around(real.native());
    return mount != nullptr && mount->is_share() ? std::optional(*mount) : std::nullopt;
  };
  std::deque<fs::path> steps(path.begin(), path.end());
  fs::path real = "/";
  for (int links = 0; !steps.empty() && links < most_links;) {
    const fs::path step = std::move(steps.front());
    steps.pop_front();
    if (step.empty() || step == ".") {
      continue;
    }
    real = step == ".." ? real.parent_path() : real / step;
    // On a share, the rest of the path is taken at its word.
    std::error_code no_link;
    const fs::path target = share_around(real) ? fs::path() : fs::read_symlink(real, no_link);
    if (!target.empty()) {
      real = real.parent_path();
      steps.insert(steps.begin(), target.begin(), target.end());
      ++links;
    }
  }
  return share_around(real);
}

}  // namespace shoebox
