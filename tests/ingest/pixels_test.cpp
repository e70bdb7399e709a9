#include <csignal>
#include <cstring>
#include <thread>

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#include <xxhash.h>

#include "base/files.h"
#include "base/folders.h"
#include "ingest/child_process.h"
#include "ingest/common/protocol.h"
#include "ingest/files.h"
#include "support/scratch_folder.h"

namespace shoebox {
namespace {

using namespace std::chrono_literals;
using namespace testing;
using Colours = std::vector<Colour>;

constexpr int side = DecodeRequest{}.square_side;
const Colours upright = {red, green, blue, yellow};

/// Whether the middles of the four quarters have these colours, row by row, or all the one colour.
::testing::AssertionResult shows(const Decoded& decoded, const Colours& colours,
                                 int tolerance = 12) {
  for (std::size_t quarter = 0; quarter < 4; ++quarter) {
    const std::size_t row = side / 4 + quarter / 2 * side / 2;
    const std::size_t column = side / 4 + quarter % 2 * side / 2;
    const std::uint8_t* seen = &decoded.square.at((row * side + column) * 3);
    const Colour wanted = colours[quarter % colours.size()];
    if (std::max({std::abs(seen[0] - wanted.red), std::abs(seen[1] - wanted.green),
                  std::abs(seen[2] - wanted.blue)}) > tolerance) {
      return ::testing::AssertionFailure()
             << fmt::format("quarter {} is {}, {}, {}", quarter, seen[0], seen[1], seen[2]);
    }
  }
  return ::testing::AssertionSuccess();
}

class Pixels : public ::testing::Test {
 protected:
  Decoded decode(const std::string& name, const DecodeRequest& request = {}) {
    return shared_decoder().decode(folder / name, request);
  }

  Decoded decode_photo(const std::string& name, const TestPhoto& photo) {
    write_photo(folder / name, photo);
    return decode(name);
  }

  ScratchFolder folder;
};

TEST_F(Pixels, EveryFormatComesOutUpright) {
  for (const char* name : {"a.jpg", "a.png", "a.webp", "a.tif", "a.heic", "a.avif", "a.jxl"}) {
    const Decoded decoded = decode_photo(name, {.orientation = 6});
    EXPECT_TRUE(shows(decoded, upright)) << name;
    EXPECT_TRUE(decoded.warnings.empty()) << name;
  }
  constexpr char one_red_pixel[] =
      "GIF89a\1\0\1\0\x80\0\0\xdc\x1e\x1e\0\0\0,\0\0\0\0\1\0\1\0\0\2\2\x44\1\0;";
  write_bytes(folder / "a.gif", {one_red_pixel, sizeof one_red_pixel - 1});
  EXPECT_TRUE(shows(decode("a.gif"), {red}));
}

TEST_F(Pixels, ACroppedSquareShowsOnlyTheMiddle) {
  const Colours tall{white, white, red, green, blue, yellow, white, white};
  for (const int orientation : {1, 6}) {
    write_photo(folder / "a.jpg",
                {.width = 900, .height = 1800, .colours = tall, .orientation = orientation});
    EXPECT_TRUE(shows(decode("a.jpg", {.crops_square = true}), upright)) << orientation;
  }
  write_photo(folder / "line.png", {.width = 5000, .height = 1, .colours = {red}});
  EXPECT_TRUE(shows(decode("line.png", {.crops_square = true}), {red}));
}

TEST_F(Pixels, AllOrientationsApplyUnlessASidecarOverrules) {
  for (int orientation = 0; orientation <= 8; ++orientation) {
    EXPECT_TRUE(shows(decode_photo("a.jpg", {.orientation = orientation}), upright)) << orientation;
  }
  write_photo(folder / "a.jpg");
  EXPECT_TRUE(shows(decode("a.jpg", {.orientation = 6}), {blue, red, yellow, green}));
}

TEST_F(Pixels, ProfilesAreConvertedToSrgb) {
  EXPECT_TRUE(shows(decode_photo("a.jpg", {.profile = "p3"}), upright, 5));
  const Colours printable = {{190, 80, 70}};
  EXPECT_TRUE(shows(decode_photo("a.jpg", {.colours = printable, .profile = "cmyk"}), printable));
}

TEST_F(Pixels, ACameraSizedJpegIsTurnedConvertedAndReportedLikeAnyOther) {
  const Decoded decoded =
      decode_photo("a.jpg", {.width = 1403, .height = 1205, .orientation = 6, .profile = "p3"});
  EXPECT_TRUE(shows(decoded, upright, 5));
  EXPECT_TRUE(decoded.warnings.empty());
  const std::string bytes = read_file(folder / "a.jpg");
  write_bytes(folder / "a.jpg", bytes.substr(0, bytes.size() - 1000));
  EXPECT_EQ(decode("a.jpg").warnings.size(), 1);
}

TEST_F(Pixels, ThePictureCanBeHadAlone) {
  const Decoded decoded = decode_photo("a.jpg", {});
  const Decoded alone = decode("a.jpg", {.picture_side = 100, .wants_only_picture = true});
  EXPECT_EQ(alone.picture.bytes, decode("a.jpg", {.picture_side = 100}).picture.bytes);
  EXPECT_EQ(alone.hash, decoded.hash);
  EXPECT_TRUE(alone.square.empty() && alone.thumbnail.empty());
}

TEST_F(Pixels, WhatIsTransparentIsWhite) {
  EXPECT_TRUE(
      shows(decode_photo("a.png", {.width = 1, .height = 1, .pixels = {0, 0, 0, 0}}), {white}));
  EXPECT_TRUE(shows(decode_photo("a.png", {.width = 1, .height = 1, .pixels = {255, 0, 0, 128}}),
                    {{255, 127, 127}}, 1));
}

TEST_F(Pixels, FineDetailIsAveragedRatherThanSampled) {
  TestPhoto stripes{.width = 500, .height = 10};
  for (int index = 0; index < stripes.width * stripes.height * 3; ++index) {
    stripes.pixels.push_back(index / 3 % 2 == 0 ? 0 : 255);
  }
  EXPECT_TRUE(shows(decode_photo("a.png", stripes), {{128, 128, 128}}, 8));
}

TEST_F(Pixels, ShrinkingByAWholeNumberDoesNotShiftThePicture) {
  // Seven columns are left over at an eighth, yet the halves must meet in the middle.
  for (const char* name : {"a.jpg", "a.png"}) {
    const Decoded decoded = decode_photo(
        name, {.width = 3207, .height = name[2] == 'j' ? 2240 : 8, .colours = {{}, white}});
    EXPECT_NEAR(decoded.square[(side / 2 - 1) * 3] + decoded.square[side / 2 * 3], 255, 12) << name;
  }
}

TEST_F(Pixels, TheThumbnailIsASmallUprightJpegOfTheSameShape) {
  write_bytes(folder / "small",
              decode_photo("a.jpg", {.width = 400, .height = 800, .orientation = 8}).thumbnail);
  EXPECT_EQ(shared_decoder().read_facts({.path = folder / "small"}).details,
            (Details{.format = MediaFormat::jpeg, .width = 192, .height = 384}));
  EXPECT_TRUE(shows(decode("small"), upright));
}

TEST_F(Pixels, ThePictureKeepsItsShapeAndIsNeverEnlarged) {
  write_photo(folder / "large.jpg", {.width = 1500, .height = 2000, .orientation = 6});
  EXPECT_TRUE(decode("large.jpg").picture.bytes.empty());
  for (const auto& [asked, given] : {std::pair(800, 800), {1280, 1000}, {100'000, 2000}}) {
    const Decoded decoded = decode("large.jpg", {.picture_side = asked});
    const Picture& picture = decoded.picture;
    EXPECT_EQ(picture.height, given);
    EXPECT_EQ(decoded.has_more_detail, given < 2000);
    EXPECT_EQ(picture.width, given * 3 / 4);
    EXPECT_NEAR(picture.bytes.at(0), red.red, 12);
    EXPECT_NEAR(picture.bytes.at(picture.row_bytes() - 2), green.green, 12);
    EXPECT_TRUE(shows(decoded, upright));
  }
}

TEST_F(Pixels, TheHashIsXxh3HoweverItIsMade) {
  write_photo(folder / "a.png");
  write_raw(folder / "a.dng", red, 1);
  for (const char* name : {"a.png", "a.dng"}) {
    const std::string bytes = read_file(folder / name);
    XXH128_canonical_t expected;
    XXH128_canonicalFromHash(&expected, XXH3_128bits(bytes.data(), bytes.size()));
    const ContentHash hash = decode(name).hash;
    EXPECT_EQ(std::memcmp(hash.bytes.data(), expected.digest, sizeof expected), 0) << name;
    EXPECT_EQ(hash_file(folder / name), hash) << name;
  }
  EXPECT_EQ(failure_of([&] { (void)hash_file(folder / "gone"); }), FileFailure::vanished);
}

TEST_F(Pixels, ARawFileShowsItsPreviewOrIsDeveloped) {
  write_raw(folder / "a.dng", red, 1);
  EXPECT_TRUE(shows(decode("a.dng"), {red}));
  write_raw(folder / "a.dng", std::nullopt, 1);
  const Decoded developed = decode("a.dng");
  const std::uint8_t grey = developed.square[side * (side + 1) / 2 * 3];
  EXPECT_GT(grey, 100);
  EXPECT_TRUE(shows(developed, {{grey, grey, grey}}));
}

TEST_F(Pixels, AVideoShowsItsMiddleOrTheTimeAskedFor) {
  for (const char* name : {"a.mp4", "a.mkv", "a.avi"}) {
    write_video(folder / name);
    EXPECT_TRUE(shows(decode(name), {green})) << name;
    EXPECT_TRUE(shows(decode(name, {.video_time = 0ms}), {red})) << name;
    EXPECT_TRUE(shows(decode(name, {.video_time = 2200ms}), {blue})) << name;
    EXPECT_TRUE(shows(decode(name, {.video_time = 1h}), {blue})) << name;
  }
}

TEST_F(Pixels, AHalfCopiedPictureGivesWhatThereIsWithAWarning) {
  // These values hardly compress, so a part of the file holds a part of the rows.
  TestPhoto busy;
  for (std::int64_t index = 1000; std::ssize(busy.pixels) < busy.width * busy.height * 3; ++index) {
    busy.pixels.push_back(index * index * index / 1009 % 251);
  }
  for (const char* name : {"a.jpg", "a.png"}) {
    const Decoded whole = decode_photo(name, busy);
    const std::string bytes = read_file(folder / name);
    write_bytes(folder / name, bytes.substr(0, bytes.size() / 2));
    const Decoded part = decode(name);
    EXPECT_EQ(part.square[0], whole.square[0]) << name;
    EXPECT_EQ(part.warnings.size(), 1) << name;
  }
}

TEST_F(Pixels, APictureBeyondTheLimitIsRefusedButKeepsItsFacts) {
  write_photo(folder / "a.jpg");
  std::string bytes = read_file(folder / "a.jpg");
  constexpr std::size_t size_in_frame_header = 5;
  write_bytes(folder / "a.jpg",
              bytes.replace(bytes.find("\xff\xc0") + size_in_frame_header, 4, "\xea\x60\xea\x60"));
  EXPECT_EQ(shared_decoder().read_facts({.path = folder / "a.jpg"}).details.width, 60000);
  EXPECT_EQ(failure_of([&] { decode("a.jpg"); }), FileFailure::too_large);
}

/// Runs the real program through a script that notes its process id.
class Faults : public Pixels {
 protected:
  Faults() {
    write_photo(folder / "a.jpg");
    write_bytes(settings.program,
                fmt::format("#!/bin/sh\necho $$ > '{}'\nexec '{}'\n", (folder / "id").native(),
                            (program_folder() / "shoebox-decode").native()));
    std::filesystem::permissions(settings.program, std::filesystem::perms::owner_all);
  }

  [[nodiscard]] pid_t child() const { return std::stoi(read_file(folder / "id")); }

  /// Sends a signal, and returns once the child has stopped or died of it.
  void signal_child(int signal) const {
    siginfo_t outcome{};
    ASSERT_EQ(::kill(child(), signal), 0);
    ASSERT_EQ(::waitid(P_PID, child(), &outcome, WEXITED | WSTOPPED | WNOWAIT), 0);
  }

  std::optional<FileFailure> attempt(Decoder& decoder) const {
    return failure_of([&] { EXPECT_TRUE(shows(decoder.decode(folder / "a.jpg", {}), upright)); });
  }

  /// Makes each further child greet, and then run this command instead of answering.
  void make_children_run(const std::string& command) const {
    const auto length = static_cast<std::uint32_t>(greeting.size());
    write_bytes(
        folder / "greeting",
        std::string(reinterpret_cast<const char*>(&length), sizeof length).append(greeting));
    write_bytes(settings.program,
                fmt::format("#!/bin/sh\ncat '{}' >&{}\nexec {}\n", (folder / "greeting").native(),
                            socket_descriptor, command));
  }

  /// What a call gives when every child fails in one way. The call after it must succeed.
  std::optional<FileFailure> attempt_with_children_that_run(const std::string& command) const {
    const std::string script = read_file(settings.program);
    make_children_run(command);
    Decoder decoder(settings);
    const auto failure = attempt(decoder);
    write_bytes(settings.program, script);
    EXPECT_EQ(attempt(decoder), std::nullopt);
    return failure;
  }

  /// What a call gives while the first child hangs. The calls before and after it must succeed.
  std::optional<FileFailure> attempt_while_stuck() {
    Decoder decoder(settings);
    EXPECT_EQ(attempt(decoder), std::nullopt);
    signal_child(SIGSTOP);
    is_stuck = true;
    const auto failure = attempt(decoder);
    is_stuck = false;
    EXPECT_EQ(attempt(decoder), std::nullopt);
    return failure;
  }

  DecoderSettings settings{.program = folder / "decoder"};
  bool is_stuck = false;
};

TEST_F(Faults, AHangCostsOneFile) {
  settings.time_limit = 2s;
  EXPECT_EQ(attempt_with_children_that_run("sleep 60"), FileFailure::timed_out);
}

TEST_F(Faults, ACrashCostsOneFile) {
  EXPECT_EQ(attempt_with_children_that_run("false"), FileFailure::crashed);
}

TEST_F(Faults, ACrashThatDoesNotRecurCostsNothing) {
  settings.is_cancelled = [&] {
    if (std::exchange(is_stuck, false)) {
      ::kill(child(), SIGKILL);
    }
    return false;
  };
  EXPECT_EQ(attempt_while_stuck(), std::nullopt);
}

TEST_F(Faults, AWaitCanBeCancelled) {
  settings.is_cancelled = [&] { return is_stuck; };
  EXPECT_EQ(attempt_while_stuck(), FileFailure::cancelled);
}

TEST_F(Faults, ADeathBetweenFilesCostsNothing) {
  Decoder decoder(settings);
  ASSERT_EQ(attempt(decoder), std::nullopt);
  signal_child(SIGKILL);
  EXPECT_EQ(attempt(decoder), std::nullopt);
}

TEST_F(Faults, TheChildIsApartFromTheTerminalAndOutlivesOnlyTheThreadThatStartedIt) {
  {
    Decoder decoder(settings);
    std::thread([&] { attempt(decoder); }).join();
    const pid_t first = child();
    EXPECT_EQ(attempt(decoder), std::nullopt);
    EXPECT_EQ(child(), first);
    EXPECT_NE(::getpgid(first), ::getpgrp());
    EXPECT_EQ(std::filesystem::read_symlink(fmt::format("/proc/{}/fd/2", first)), "/dev/null");
  }
  EXPECT_NE(::kill(child(), 0), 0);
}

TEST_F(Faults, TheChildEndsWhenItsParentsSocketCloses) {
  const ChildProcess process(settings.program);
  ASSERT_TRUE(process.wait_for_bytes(1min));
  ::shutdown(process.socket(), SHUT_RDWR);
  siginfo_t outcome{};
  ASSERT_EQ(::waitid(P_PID, child(), &outcome, WEXITED | WNOWAIT), 0);
  EXPECT_EQ(outcome.si_code, CLD_EXITED);
}

TEST_F(Faults, AProgramThatDoesNotStartIsNoFilesFault) {
  write_bytes(settings.program, "#!/bin/sh\nexit 1\n");
  Decoder broken(settings);
  EXPECT_THROW(attempt(broken), Error);
  Decoder missing({.program = folder / "missing"});
  EXPECT_THROW(attempt(missing), Error);
}

}  // namespace
}  // namespace shoebox
