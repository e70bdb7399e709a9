#include <gmock/gmock.h>

#include "cli/terminal/graphics.h"
#include "cli/terminal/progress_bar.h"

namespace shoebox::cli {
namespace {

using namespace std::chrono_literals;
using ::testing::EndsWith;
using ::testing::StartsWith;

TEST(ProgressBar, TellsTheRateAndTheTimeLeft) {
  EXPECT_EQ(describe_progress({"", 1000, 4000}, 80, 10s),
            "[####------------] 1,000/4,000  8.0/s  6 min left");
  EXPECT_EQ(describe_progress({"", 750'000'000, 1'500'000'000, true}, 50'000'000, 2s),
            "[########--------] 750.0 MB/1.50 GB  25.0 MB/s  30 s left");
  EXPECT_EQ(describe_progress({"", 12345, 0}, 12345, 3s), "12,345");
}

TEST(Thumbnails, AreFittedIntoTheirCells) {
  const Picture wide{40, 20, std::vector<std::uint8_t>(2400, 200)};
  const Picture strip = strip_of(std::vector<std::string>{"not a JPEG", encode_jpeg(wide)}, 26);
  ASSERT_EQ(strip.width, 52);
  const auto level = [&strip](int row, int column) {
    return strip.pixels[(row * 52 + column) * 3];
  };
  EXPECT_NEAR(level(13, 39), 200, 2);
  EXPECT_EQ(level(2, 39), level(13, 13));
  EXPECT_LT(level(13, 13), 100);
}

TEST(Thumbnails, AreSpeltAsEachTerminalExpects) {
  const Picture red_and_blue{2, 1, {255, 0, 0, 0, 0, 255}};
  EXPECT_EQ(draw(red_and_blue, Graphics::kitty), "\x1b_Ga=T,q=2,f=24,s=2,v=1,m=0;/wAAAAD/\x1b\\");
  EXPECT_THAT(draw(red_and_blue, Graphics::sixel), EndsWith("#5?@$#180@?$-\x1b\\"));
  EXPECT_THAT(draw(red_and_blue, Graphics::iterm), StartsWith("\x1b]1337;File=inline=1;size="));
}

}  // namespace
}  // namespace shoebox::cli
