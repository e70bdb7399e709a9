#include "ingest/scan.h"

#include <gtest/gtest.h>
#include <sys/stat.h>
#include <unistd.h>

#include "ingest/files.h"
#include "ingest/limits.h"
#include "support/scratch_folder.h"

namespace shoebox {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;
using Roots = std::vector<std::size_t>;

class Scan : public ::testing::Test {
 protected:
  void make(const Names& names) {
    for (const std::string& name : names) {
      testing::write_bytes(folder / name);
    }
  }

  [[nodiscard]] Names relative(Names paths) const {
    for (std::string& path : paths) {
      path.erase(0, folder.path().native().size() + 1);
    }
    return paths;
  }

  Names run() {
    files.clear();
    Names paths;
    report = scan(request, [&](MediaFile file) {
      paths.push_back(file.path);
      files.push_back(std::move(file));
    });
    return relative(paths);
  }

  testing::ScratchFolder folder;
  ScanRequest request{.roots = {folder.path()}};
  ScanReport report;
  std::vector<MediaFile> files;
};

TEST_F(Scan, SkipsJunkButNotInnocentNames) {
  make({"a.JPG", "caf\xe9.jpg", "no extension", "thumbnails/trash.png", "notes.txt", "._a.JPG",
        ".hidden/b.jpg", "@eaDir/b.jpg", "#recycle/b.jpg", "$Recycle.Bin/b.jpg", "__MACOSX/b.jpg",
        "Previews.lrdata/b.jpg", "SYNOFILE_THUMB_M.jpg", "SYNOPHOTO_THUMB_XL.jpg",
        "My.photoslibrary/originals/0/c.heic", "My.photoslibrary/resources/c.jpg"});
  ASSERT_EQ(::mkfifo((folder / "pipe.jpg").c_str(), S_IRWXU), 0);
  EXPECT_EQ(run(), (Names{"a.JPG", "caf\xe9.jpg", "no extension",
                          "My.photoslibrary/originals/0/c.heic", "thumbnails/trash.png"}));
  EXPECT_TRUE(report.unreadable.empty());
  EXPECT_TRUE(report.offline_roots.empty());
}

TEST_F(Scan, FollowsLinksOnceAndPrefersThePathWithoutThem) {
  make({"root/z/real.jpg", "outside/far.jpg", "lone.jpg"});
  fs::create_symlink("z", folder / "root/a");
  fs::create_symlink("z/real.jpg", folder / "root/b.jpg");
  fs::create_symlink("../outside/far.jpg", folder / "root/c.jpg");
  fs::create_symlink("../outside", folder / "root/d");
  fs::create_symlink("../lone.jpg", folder / "root/e.jpg");
  fs::create_symlink("../lone.jpg", folder / "root/f.jpg");
  fs::create_symlink("..", folder / "root/z/loop");
  fs::create_symlink("self", folder / "root/self");
  fs::create_symlink("nowhere.jpg", folder / "root/dangling.jpg");
  request.roots = {folder / "root"};
  EXPECT_EQ(run(), (Names{"root/z/real.jpg", "root/d/far.jpg", "root/e.jpg"}));
  EXPECT_TRUE(report.unreadable.empty());
}

TEST_F(Scan, ALinkToAnUnpluggedDriveIsUnreadableRatherThanEmpty) {
  make({"a.jpg"});
  fs::create_symlink("unplugged/photos", folder / "drive");
  run();
  ASSERT_EQ(report.unreadable.size(), 1);
  EXPECT_EQ(report.unreadable[0].path, folder / "drive");
}

TEST_F(Scan, RootsMayOverlapOrBeFiles) {
  make({"all/2019/a.jpg", "b.jpg", "b.xmp"});
  request.roots = {folder / "all/2019", folder / "all/", folder / "all/2019/a.jpg",
                   folder / "b.jpg", folder / "b.xmp"};
  ASSERT_EQ(run(), (Names{"all/2019/a.jpg", "b.jpg"}));
  EXPECT_EQ(files[1].root, 3);
  EXPECT_EQ(relative(files[1].xmp_sidecars), Names{"b.xmp"});
  EXPECT_EQ(report.offline_roots, Roots{4}) << "A sidecar is no photo, even when it is named";
}

TEST_F(Scan, AMissingOrEmptyRootIsOffline) {
  make({"here/a.jpg", "mount/NOT_MOUNTED"});
  request.roots = {folder / "missing", folder / "here", folder / "mount"};
  run();
  EXPECT_EQ(report.offline_roots, (Roots{0, 2}));
}

TEST_F(Scan, ExclusionsHoldHoweverAFileIsReached) {
  make({"a.jpg", "a.gif", "library/thumbs/b.jpg", "private/c.jpg", "work/private.jpg"});
  fs::create_symlink("library/thumbs", folder / "shortcut");
  request.excluded_paths = {folder / "library"};
  request.excluded_patterns = {"*.gif", "*/private"};
  EXPECT_EQ(run(), (Names{"a.jpg", "work/private.jpg"}));
}

TEST_F(Scan, ReportsAFolderThatIsTooDeep) {
  fs::path deep;
  for (int depth = 0; depth <= limits::folder_depth; ++depth) {
    deep /= "d";
  }
  make({deep / "a.jpg", deep.parent_path() / "b.jpg"});
  EXPECT_EQ(run(), Names{deep.parent_path() / "b.jpg"});
  ASSERT_EQ(report.unreadable.size(), 1);
  EXPECT_EQ(report.unreadable[0].path, folder / deep);
}

TEST_F(Scan, ReportsAFolderThatMayNotBeRead) {
  make({"a.jpg", "locked/b.jpg"});
  fs::permissions(folder.path(), fs::perms::all);
  fs::permissions(folder / "locked", fs::perms::none);
  // Permissions do not hold for root, so it steps down for a moment.
  constexpr uid_t nobody = 65534;
  const uid_t user = ::geteuid();
  const bool is_restricted = user != 0 || ::seteuid(nobody) == 0;
  const Names found = run();
  ASSERT_EQ(::seteuid(user), 0);
  fs::permissions(folder / "locked", fs::perms::owner_all);
  if (!is_restricted || found.empty()) {
    GTEST_SKIP() << "There is no ordinary user here who can reach the scratch folder.";
  }
  ASSERT_EQ(report.unreadable.size(), 1);
  EXPECT_EQ(report.unreadable[0].path, folder / "locked");
}

TEST_F(Scan, CanBeCancelled) {
  make({"a.jpg", "b.jpg", "c/d.jpg"});
  request.is_cancelled = [&] { return !files.empty(); };
  EXPECT_EQ(run(), Names{"a.jpg"});
  EXPECT_TRUE(report.was_cancelled);
}

TEST_F(Scan, FindsXmpSidecarsInOrder) {
  make({"a.jpg", "a.xmp", "a.jpg.XMP", "other.xmp"});
  run();
  EXPECT_EQ(relative(files.at(0).xmp_sidecars), (Names{"a.jpg.XMP", "a.xmp"}));
}

TEST_F(Scan, FindsTakeoutSidecars) {
  const std::string long_stem(38, 'x');
  const std::string wide_stem = "ééééééééééééééééééééééééééééééé";
  const std::vector<std::pair<std::string, std::string>> pairs = {
      {"a.jpg", "a.jpg.supplemental-metadata.json"},
      {"a.jpg", "a.jpg.json"},
      {"a.jpg", "a.json"},
      {long_stem + ".jpg", long_stem + ".jpg.sup.json"},
      {wide_stem + ".jpg", wide_stem + ".jpg.supplement.json"},
      {long_stem + "0123456789.jpg", long_stem + "01234567.json"},
      {long_stem + "(2).jpg", long_stem + ".jpg.sup(2).json"},
      {"a(1).jpg", "a.jpg(1).json"},
      {"a(1).jpg", "a.jpg.supplemental-metadata(1).json"},
      {"a(1).jpg", "a(1).jpg.json"},
      {"a-edited.jpg", "a.jpg.json"},
      {"a-modifié.jpg", "a.jpg.json"},
      {"a-編集済み.jpg", "a.jpg.json"},
      {"a-bearb.jpg", "a.jpg.json"},
      {"a-edited(1).jpg", "a.jpg(1).json"},
      {"a(1)-edited.jpg", "a.jpg(1).json"},
      {long_stem + "012-e.jpg", long_stem + "012.jpg..json"}};
  for (const auto& [photo, sidecar] : pairs) {
    fs::remove_all(folder.path());
    make({photo, sidecar});
    run();
    EXPECT_EQ(relative(files.at(0).takeout_sidecars), Names{sidecar}) << photo;
  }
}

TEST_F(Scan, DoesNotLendATakeoutSidecarToAnotherPhoto) {
  make({"a.jpg.json", "a(1).jpg", "a-sunset.jpg", "a-b.jpg"});
  ASSERT_EQ(run().size(), 3);
  for (const MediaFile& file : files) {
    EXPECT_TRUE(file.takeout_sidecars.empty()) << file.path;
  }
}

TEST_F(Scan, TheSignatureFollowsTheFileAndItsSidecarsButNotItsName) {
  const auto signature = [&] {
    run();
    return files.at(0).signature;
  };
  make({"a.jpg"});
  const std::uint64_t alone = signature();
  fs::rename(folder / "a.jpg", folder / "b.jpg");
  EXPECT_EQ(signature(), alone);

  make({"b.xmp"});
  const std::uint64_t with_sidecar = signature();
  EXPECT_NE(with_sidecar, alone);
  testing::write_bytes(folder / "b.xmp", "longer");
  EXPECT_NE(signature(), with_sidecar);

  fs::remove(folder / "b.xmp");
  EXPECT_EQ(signature(), alone);
  fs::last_write_time(folder / "b.jpg",
                      fs::last_write_time(folder / "b.jpg") - std::chrono::hours(1));
  EXPECT_NE(signature(), alone);
}

}  // namespace
}  // namespace shoebox
