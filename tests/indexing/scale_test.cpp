// The short cuts of large libraries give what the long ways do.
#include <bit>
#include <numeric>
#include <random>
#include <set>

#include <gtest/gtest.h>

#include "catalog/health/health.h"
#include "catalog/made_up_library.h"
#include "catalog/read/face_pages.h"
#include "catalog/search/packed_vectors.h"
#include "indexing/near_bits.h"
#include "life/people/grouping.h"
#include "life/regroup.h"
#include "support/scratch_folder.h"

namespace shoebox::testing {
namespace {

using namespace std::chrono_literals;

TEST(NearBitsIndex, FindsExactlyThoseWithinReachNearestFirst) {
  std::mt19937_64 random(::testing::UnitTest::GetInstance()->random_seed());
  const std::uint64_t centre = random();
  NearBits index;
  std::vector<NearBits::Near> expected;
  for (std::uint32_t place = 0; place < 3000; ++place) {
    std::uint64_t bits = centre;
    for (auto flips = random() % 16; flips > 0; --flips) {
      bits ^= std::uint64_t{1} << random() % 64;
    }
    index.add(bits);
    if (std::popcount(bits ^ centre) <= NearBits::most_differing) {
      expected.push_back({std::popcount(bits ^ centre), place});
    }
  }
  std::ranges::sort(expected);
  EXPECT_TRUE(index.find(centre) == expected);
  EXPECT_TRUE(index.find(~centre).empty());
}

TEST(PackedProducts, EqualThoseTakenPairByPair) {
  std::mt19937_64 random(::testing::UnitTest::GetInstance()->random_seed());
  using Match = std::tuple<std::size_t, std::size_t, float>;
  const auto sorted = [](const std::vector<VectorMatch>& matches) {
    std::set<Match> set;
    for (const VectorMatch& match : matches) {
      EXPECT_TRUE(set.emplace(match.query, match.index, match.product).second);
    }
    return set;
  };
  for (const std::size_t dimensions : {1, 7, 33, 128}) {
    constexpr std::size_t count = 71;
    std::vector<std::int8_t> values(count * dimensions);
    std::ranges::generate(values, [&] { return static_cast<std::int8_t>(random()); });
    std::vector<VectorView> vectors;
    while (vectors.size() < count) {
      vectors.push_back({&values[vectors.size() * dimensions], 0.5F + random() % 4});
    }
    std::set<Match> all;
    for (std::size_t one = 0; one < count; ++one) {
      for (std::size_t other = 0; other < count; ++other) {
        const int sum = std::inner_product(vectors[one].values, vectors[one].values + dimensions,
                                           vectors[other].values, 0);
        if (const float product = sum * vectors[other].scale * vectors[one].scale; product >= -9) {
          all.emplace(one, other, product);
        }
      }
    }
    const PackedVectors packed(vectors, dimensions);
    EXPECT_EQ(sorted(packed.find(vectors, -9)), all);
    std::erase_if(all, [](const Match& match) { return get<1>(match) >= get<0>(match); });
    EXPECT_EQ(sorted(packed.find_earlier(vectors, -9)), all);
  }
}

/// A library whose ids span three pages of faces.
class PagedLibrary : public ::testing::Test {
 protected:
  static constexpr int dimensions = 4;

  PagedLibrary() {
    writer.pictures().use_model("pictures", 1);
    writer.faces().use_model({"faces", dimensions, 0.6F});
    for (int photo = 0; photo < 9; ++photo) {
      add(photo, photo % 3);
      database.run("UPDATE sqlite_sequence SET seq = seq + 299 WHERE name = 'items'");
    }
    settle();
  }

  static Moment moment_at(int hour) {
    return {.local = std::chrono::local_days(2020y / 1 / 1) + std::chrono::hours(hour),
            .precision = TimePrecision::second};
  }

  ItemId add(int photo, int person) {
    library.put(std::to_string(photo), moment_at(photo));
    const auto item = *database.number<ItemId>("SELECT max(id) FROM items");
    const FileId file = writer.pictures().job_for(item).copies.front().id;
    const ContentHash hash{{static_cast<std::uint8_t>(photo)}};
    writer.pictures().store(
        std::array{PictureResult{.item = item, .file = {file, hash}, .embedding = {1}}});
    show(item, person);
    return item;
  }

  void show(ItemId item, int person) {
    FoundFace face{{0.1, 0.2, 0.3, 0.4}, 1, std::vector<float>(dimensions)};
    face.vector[person] = 1;
    writer.faces().store(std::array{FaceResult{item, std::vector{face}}});
  }

  void settle() {
    regroup_events(writer.timeline());
    regroup_faces(writer.faces());
  }

  std::string all_faces() {
    std::string bytes;
    const auto append = [&bytes](const auto& elements) {
      bytes.append(reinterpret_cast<const char*>(elements.data()),
                   std::span(elements).size_bytes());
    };
    visit_face_pages(database, FaceVectors::wanted, [&](const FacePage& page) {
      append(page.faces);
      append(page.groups);
      append(page.vectors);
    });
    return bytes;
  }

  void expect_pages_to_equal_rows() {
    const std::string paged = all_faces();
    const sql::Transaction never_committed(database, sql::Access::write);
    database.run("DELETE FROM face_pages WHERE TRUE");
    EXPECT_TRUE(paged == all_faces());
  }

  std::int64_t whole_pages() { return *database.number("SELECT count(*) FROM face_page_groups"); }

  ScratchFolder scratch;
  MadeUpLibrary library{scratch / "library"};
  LibraryWriter& writer = library.writer();
  sql::Database database{scratch / "library/catalog.sqlite", sql::Access::write};
};

TEST_F(PagedLibrary, FollowsEveryChangeToItsFaces) {
  const std::vector<std::function<void()>> changes{
      [&] { show(ItemId{301}, 3); },
      [&] { library.put("4", moment_at(500)); },
      [&] { library.remove("0"); },
      [&] { database.run("UPDATE faces SET face_group = 77 WHERE item = 601"); },
      [&] { database.run("UPDATE face_pages SET vectors = x'00' WHERE page = 0"); },
      [&] { writer.faces().use_model({"other faces", dimensions, 0.6F}); }};
  for (const auto& change : changes) {
    ASSERT_EQ(whole_pages(), 2);
    expect_pages_to_equal_rows();
    change();
    expect_pages_to_equal_rows();
    settle();
  }
  EXPECT_EQ(all_faces(), "");
}

TEST_F(PagedLibrary, HasWrongPagesAndListsFoundAndMendedByTheDoctor) {
  EXPECT_EQ(count_bad_face_pages(database), 0);
  database.run("UPDATE face_pages SET vectors = zeroblob(length(vectors)) WHERE page = 0");
  EXPECT_EQ(count_bad_face_pages(database), 1);
  database.run("DELETE FROM unjudged WHERE item = 301");

  const std::filesystem::path copy = scratch / "copy";
  std::filesystem::create_directory(copy);
  database.run("VACUUM INTO ?", (copy / "catalog.sqlite").string());
  EXPECT_EQ(inspect_library(copy).bad_shortcuts, 2);
  repair_library(copy, Repair::what_is_broken);
  EXPECT_EQ(inspect_library(copy).bad_shortcuts, 0);
}

TEST_F(PagedLibrary, KeepsNoPageOnceFacesAreErased) {
  ASSERT_EQ(whole_pages(), 2);
  writer.faces().erase();
  regroup_faces(writer.faces());
  EXPECT_EQ(database.number("SELECT count(*) FROM face_pages"), 0);
  EXPECT_EQ(whole_pages(), 0);
}

TEST_F(PagedLibrary, ListsOnlyTheWorkThatIsOwed) {
  const auto any_path = [](std::string_view) { return true; };
  const auto listed = [&] {
    return *database.number(
        "SELECT count(*) FROM (SELECT * FROM unscanned UNION ALL"
        " SELECT * FROM unjudged)");
  };
  WritingStore& writing = writer.writing();
  writing.judge(writing.unjudged(1), 1, [](const PictureLook&) { return false; });
  EXPECT_EQ(listed(), 0);
  EXPECT_EQ(writing.unjudged(2).size(), 9);

  database.run("UPDATE items SET orientation = 6 WHERE id = 301");
  EXPECT_EQ(writing.unjudged(1), std::vector{ItemId{301}});
  EXPECT_EQ(writer.faces().owed(any_path), std::vector{ItemId{301}});
  library.remove("1");
  EXPECT_EQ(listed(), 0);

  writer.faces().use_model({"other faces", dimensions, 0.6F});
  EXPECT_EQ(writer.faces().owed(any_path).size(), 8);
}

}  // namespace
}  // namespace shoebox::testing
