#include "models/hub/hub.h"

#include <future>
#include <mutex>
#include <thread>

#include <gmock/gmock.h>
#include <httplib.h>

#include "base/files.h"
#include "helpers.h"
#include "models/hub/model_folder.h"
#include "models/hub/optional_models.h"
#include "support/scratch_folder.h"

namespace shoebox::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

// The third example of FIPS 180-2, so that its hash does not come from the code under test.
const std::string contents(1'000'000, 'a');
const std::string contents_sha256 =
    "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0";

struct Interrupted {};

/// A hub on the loopback address that redirects to its storage, as the real one does.
class Hub : public ::testing::Test {
 protected:
  void SetUp() override {
    server.Get("/maker/net/resolve/abc/net.bin",
               [](const auto&, httplib::Response& response) { response.set_redirect("/storage"); });
    server.Get("/storage",
               [this](const auto& request, auto& response) { send(request, response); });
    address = "http://127.0.0.1:" + std::to_string(server.bind_to_any_port("127.0.0.1"));
    listener = std::jthread([this] { server.listen_after_bind(); });
    server.wait_until_ready();

    variables.set("HF_ENDPOINT", address + "/");
    variables.set("HF_HOME", scratch / "home");
    variables.set("XDG_CACHE_HOME", scratch / "cache");
    variables.set("no_proxy", "127.0.0.1");
    variables.set("HF_HUB_CACHE", std::nullopt);
    variables.set("HF_HUB_OFFLINE", std::nullopt);
    settings.on_progress = [this](const PreparationProgress& progress) {
      const std::scoped_lock lock(mutex);
      furthest[progress.step] = progress.done;
    };
  }

  void TearDown() override { server.stop(); }

  void send(const httplib::Request& request, httplib::Response& response) {
    const std::scoped_lock lock(mutex);
    ranges.push_back(request.get_header_value("Range"));
    if (ignores_ranges) {
      response.status = httplib::OK_200;
    }
    response.set_content_provider(
        served.size(), "application/octet-stream",
        [this](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
          const std::size_t count = std::min(length, bytes_per_connection);
          return sink.write(&served[offset], count) && count == length;
        });
  }

  [[nodiscard]] fs::path fetch() const { return find_model(role, settings).at(0); }

  void leave_partial(const std::string& part) const {
    fs::create_directories(blob.parent_path());
    write_file_atomically(partial, part);
  }

  ScratchFolder scratch;
  const fs::path repository = scratch / "home/hub/models--maker--net";
  const fs::path blob = repository / "blobs" / contents_sha256;
  const fs::path partial = blob.native() + ".incomplete";
  ModelRole role{"faces", {{"maker/net", "abc", "net.bin", contents.size(), contents_sha256}}};
  ModelSettings settings;
  ScopedVariables variables;

  std::string served = contents;
  std::size_t bytes_per_connection = std::string::npos;
  bool ignores_ranges = false;
  std::mutex mutex;
  std::vector<std::string> ranges;
  std::map<std::string, std::uint64_t> furthest;
  std::string address;
  httplib::Server server;
  std::jthread listener;
};

TEST_F(Hub, DownloadsIntoTheStandardLayout) {
  const fs::path path = fetch();
  EXPECT_EQ(path, repository / "snapshots/abc/net.bin");
  EXPECT_EQ(fs::read_symlink(path), "../../blobs/" + contents_sha256);
  EXPECT_TRUE(read_file(path) == contents);
  EXPECT_FALSE(fs::exists(partial));
  EXPECT_EQ(furthest["Downloading net.bin"], contents.size());
}

TEST_F(Hub, FillsAFolderForAnOfflineComputerAndSparesOtherModels) {
  const auto fill = [&] { return fetch_into(scratch / "stick", role, {"net.bin"}, settings); };
  const fs::path copy = scratch / "stick/faces/net.bin";
  variables.set("HF_HUB_OFFLINE", "1");
  EXPECT_THAT(error_from(fill), HasSubstr("HF_HUB_OFFLINE"));
  EXPECT_FALSE(fs::exists(copy.parent_path()));
  variables.set("HF_HUB_OFFLINE", "0");
  EXPECT_THAT(error_from([&] { fetch_into(scratch / "stick", role, {std::string(999, 'n')}, {}); }),
              HasSubstr("Cannot write"));
  EXPECT_TRUE(fs::is_empty(scratch / "stick"));
  EXPECT_EQ(fill(), Fetching::copied);

  fs::remove_all(scratch / "home");
  variables.set("HF_HUB_OFFLINE", "1");
  EXPECT_EQ(fill(), Fetching::was_there);
  EXPECT_TRUE(read_file(copy) == contents);
  write_file_atomically(copy, "my own");
  EXPECT_EQ(fill(), Fetching::found_another);
  EXPECT_EQ(read_file(copy), "my own");
}

TEST_F(Hub, NamesSmallFilesByGitHashAndPrefersHubCache) {
  variables.set("HF_HUB_CACHE", scratch / "elsewhere");
  role.files[0].git_hash = "1234";
  EXPECT_TRUE(fs::equivalent(fetch(), scratch / "elsewhere/models--maker--net/blobs/1234"));
}

TEST_F(Hub, NeitherDownloadsNorHashesASecondTime) {
  const fs::path path = fetch();
  furthest.clear();
  variables.set("HF_HUB_OFFLINE", "1");
  EXPECT_EQ(fetch(), path);
  EXPECT_EQ(ranges.size(), 1);
  EXPECT_THAT(furthest, IsEmpty());
}

TEST_F(Hub, ResumesAfterAnInterruption) {
  ModelSettings impatient;
  impatient.on_progress = [](const PreparationProgress& progress) {
    if (progress.done > 0) {
      throw Interrupted();
    }
  };
  bytes_per_connection = 600'000;
  EXPECT_THROW(find_model(role, impatient), Interrupted);
  const std::string kept = std::to_string(fs::file_size(partial));
  ASSERT_NE(kept, "0");
  EXPECT_TRUE(read_file(fetch()) == contents);
  EXPECT_EQ(ranges.at(1), "bytes=" + kept + "-");
}

TEST_F(Hub, ReconnectsWhileItMakesProgress) {
  bytes_per_connection = 400'000;
  EXPECT_TRUE(read_file(fetch()) == contents);
  EXPECT_THAT(ranges, ElementsAre("", "bytes=400000-", "bytes=800000-"));
}

TEST_F(Hub, StartsOverWhenTheServerCannotResume) {
  leave_partial("aaa");
  ignores_ranges = true;
  EXPECT_TRUE(read_file(fetch()) == contents);
  EXPECT_THAT(ranges, ElementsAre("bytes=3-", ""));
}

TEST_F(Hub, StartsOverWhenThePartOnDiskWasWrong) {
  for (const std::string& part : {std::string("bad"), contents + "too long"}) {
    fs::remove_all(repository);
    leave_partial(part);
    EXPECT_TRUE(read_file(fetch()) == contents);
  }
}

TEST_F(Hub, RepairsADamagedFile) {
  const fs::path path = fetch();
  for (const std::string& damaged : {contents.substr(1), "b" + contents.substr(1)}) {
    write_file_atomically(blob, damaged);
    EXPECT_TRUE(read_file(fetch()) == contents);
  }
  fs::remove(path);
  EXPECT_TRUE(read_file(fetch()) == contents);
  EXPECT_EQ(ranges.size(), 3);
}

TEST_F(Hub, KeepsNothingThatIsWrong) {
  served.back() = 'b';
  EXPECT_THAT(error_from([&] { std::ignore = fetch(); }), HasSubstr("wrong checksum"));
  served += "more";
  EXPECT_THAT(error_from([&] { std::ignore = fetch(); }), HasSubstr("more than the file holds"));
  EXPECT_FALSE(fs::exists(blob));
  EXPECT_EQ(fs::file_size(partial), 0);
}

TEST_F(Hub, ReportsAFileThatTheHubLacks) {
  role.files[0].name = "absent.bin";
  EXPECT_THAT(error_from([&] { std::ignore = fetch(); }), HasSubstr("404"));
}

TEST_F(Hub, StaysOfflineWhenTold) {
  variables.set("HF_HUB_OFFLINE", "True");
  EXPECT_THAT(error_from([&] { std::ignore = fetch(); }), HasSubstr("HF_HUB_OFFLINE"));
  EXPECT_THAT(ranges, IsEmpty());
}

TEST_F(Hub, GoesThroughAProxy) {
  httplib::Server proxy;
  proxy.Get(".*",
            [](const auto&, auto& response) { response.set_content(contents, "text/plain"); });
  const int port = proxy.bind_to_any_port("127.0.0.1");
  const std::jthread proxy_listener([&] { proxy.listen_after_bind(); });
  proxy.wait_until_ready();
  variables.set("http_proxy", "http://127.0.0.1:" + std::to_string(port));
  variables.set("no_proxy", std::nullopt);
  variables.set("NO_PROXY", std::nullopt);
  EXPECT_EQ(error_from([&] { std::ignore = fetch(); }), "no error");
  EXPECT_THAT(ranges, IsEmpty());
  proxy.stop();
}

TEST_F(Hub, DownloadsOnceForTwoCallers) {
  std::promise<void> second_is_waiting;
  std::once_flag told;
  ModelSettings second_settings;
  second_settings.on_progress = [&](const PreparationProgress& progress) {
    EXPECT_THAT(progress.step, HasSubstr("Waiting"));
    std::call_once(told, [&] { second_is_waiting.set_value(); });
  };
  std::future<std::vector<fs::path>> second;
  settings.on_progress = [&](const PreparationProgress&) {
    if (!second.valid()) {
      second = std::async(std::launch::async, [&] { return find_model(role, second_settings); });
      second_is_waiting.get_future().wait();
    }
  };
  const fs::path path = fetch();
  EXPECT_THAT(second.get(), ElementsAre(path));
  EXPECT_EQ(ranges.size(), 1);
}

TEST_F(Hub, LooksInTheUsersFolderFirst) {
  role.files.push_back(role.files.front());
  settings.folder = scratch / "mine";
  std::string message;
  const auto detector = [&] {
    const auto model = find_optional_model({.defaults = role}, settings,
                                           [&](const std::string& cause) { message = cause; });
    return model ? model->detector : fs::path();
  };
  EXPECT_EQ(detector(), repository / "snapshots/abc/net.bin");

  fs::create_directories(scratch / "mine/faces");
  write_file_atomically(scratch / "mine/faces/detector.onnx", "other weights");
  EXPECT_EQ(detector(), "");
  EXPECT_THAT(message, HasSubstr("lacks recognizer.onnx"));

  write_file_atomically(scratch / "mine/faces/recognizer.onnx", "other weights");
  EXPECT_EQ(detector(), scratch / "mine/faces/detector.onnx");
}

TEST_F(Hub, LeavesAnOptionalModelAloneForAWhileAfterAFailure) {
  role.files.push_back(role.files.front());
  const OptionalRole optional{.defaults = role, .loss = "Nobody was found"};
  std::vector<std::string> messages;
  const auto find = [&] {
    return find_optional_model(optional, settings,
                               [&](const std::string& message) { messages.push_back(message); });
  };
  served = "something else";
  EXPECT_FALSE(find());
  served = contents;
  EXPECT_FALSE(find());
  EXPECT_EQ(ranges.size(), 1);
  const auto is_helpful = ::testing::AllOf(HasSubstr("Nobody was found"), HasSubstr("--models"),
                                           HasSubstr("--skip faces"), Not(HasSubstr("this again")));
  EXPECT_THAT(messages, ElementsAre(is_helpful, is_helpful));

  variables.set("HF_ENDPOINT", address);
  const auto model = find();
  ASSERT_TRUE(model);
  EXPECT_EQ(model->detector, repository / "snapshots/abc/net.bin");

  // Once it is in the cache, an earlier failure does not matter.
  variables.set("HF_ENDPOINT", address + "/");
  EXPECT_TRUE(find());
}

}  // namespace
}  // namespace shoebox::testing
