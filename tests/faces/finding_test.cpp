#include <cmath>

#include <gmock/gmock.h>

#include "base/files.h"
#include "perceive/faces/any_size.h"
#include "perceive/faces/detector.h"
#include "perceive/faces/face_search.h"
#include "perceive/faces/recognizer.h"
#include "perceive/faces/sampling.h"
#include "support/onnx_graph.h"
#include "support/scratch_folder.h"
#include "support/tiny_face_models.h"

namespace shoebox::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Detection face_at(double left, double top, double width, double score = 0.95) {
  const auto at = [&](double across, double down) {
    return Point{left + across * width, top + down * width};
  };
  return {{left, top, width, width},
          {at(0.3, 0.4), at(0.7, 0.4), at(0.5, 0.6), at(0.35, 0.8), at(0.65, 0.8)},
          score};
}

/// A photo 4000 pixels wide, and a detector that is sure of a face of 14 samples, suspects one of
/// 10, and reports what a window's edge leaves of a face.
class Spotting : public ::testing::Test {
 protected:
  SpottedFaces spot() {
    const auto look_closer = [this] {
      ++closer_looks;
      return Picture(2000, 1500);
    };
    return spot_faces(Picture(1000, 750), look_closer, std::bind_front(&Spotting::detect, this));
  }

  std::vector<Detection> detect(const Picture& picture, const Window& window) {
    ++windows;
    const double scale = picture.width / 4000.0;
    const double side = window_side * window.step;
    std::vector<Detection> found;
    for (const Box& box : faces) {
      const double samples = box.width * scale / window.step;
      Detection face =
          face_at(box.left * scale, box.top * scale, box.width * scale, samples < 14 ? 0.6 : 0.9);
      const double right = std::min(face.box.left + face.box.width, window.corner.across + side);
      face.box.left = std::max(face.box.left, window.corner.across);
      face.box.width = right - face.box.left;
      const double depth = face.box.top - window.corner.down;
      if (samples >= 10 && face.box.width > 0 && depth >= 0 && depth < side) {
        found.insert(found.end(), 2, face);
      }
    }
    return found;
  }

  std::vector<Box> faces;
  int closer_looks = 0;
  int windows = 0;
};

TEST_F(Spotting, AnOrdinaryPhotoCostsOneLookEvenWithAPasserBy) {
  faces = {{3000, 500, 100}, {1000, 800, 700}};
  const SpottedFaces spotted = spot();
  ASSERT_EQ(spotted.faces.size(), 2);
  EXPECT_EQ(spotted.faces[0].box.width, 175);
  EXPECT_EQ(windows, 1);
  EXPECT_EQ(closer_looks, 0);
}

TEST_F(Spotting, SignsOfAGroupLeadToEachOfItsFacesOnce) {
  for (int person = 0; person < 35; ++person) {
    faces.push_back({50.0 + person * 110, 300, person % 10 == 0 ? 70.0 : 55.0});
  }
  const SpottedFaces spotted = spot();
  ASSERT_EQ(spotted.faces.size(), 35);
  EXPECT_EQ(spotted.faces.back().box.width, 27.5);
  EXPECT_EQ(closer_looks, 1);
  EXPECT_EQ(windows, 4);
}

TEST_F(Spotting, SomeoneAloneInTheDistanceIsLookedAtCloser) {
  faces = {{2000, 1500, 110}};
  const SpottedFaces spotted = spot();
  ASSERT_EQ(spotted.faces.size(), 1);
  EXPECT_GE(quality_of(spotted.faces[0]), good_face_quality);
  EXPECT_DOUBLE_EQ(box_within(spotted.faces[0], *spotted.closer).left, 0.5);
}

TEST(FaceDetection, FindsTheSameFaceWithoutTheBlackPartOfItsWindow) {
  const ScratchFolder folder;
  write_tiny_face_models(folder / "models");
  const std::filesystem::path file = folder / "models/faces/detector.onnx";
  auto network = load_face_detector(file);
  EXPECT_THAT(network->input_shape(), ::testing::ElementsAre(1, 3, -1, -1));
  const FaceDetector cropping(std::move(network));
  const FaceDetector square(load_network(file));
  for (Picture picture : {Picture(640, 200), Picture(200, 640)}) {
    for (int row = 64; row < 96; ++row) {
      std::fill_n(&picture.bytes[row * picture.row_bytes() + 160 * 3], 32 * 3, 255);
    }
    for (const FaceDetector* detector : {&cropping, &square}) {
      const std::vector<Detection> found = detector->detect(picture, {});
      ASSERT_EQ(found.size(), 1);
      EXPECT_NEAR(found[0].box.left, 128, 0.01);
      EXPECT_NEAR(found[0].box.top, 32, 0.01);
    }
  }
}

TEST(FaceDetection, KeepsTheSizeOfANetworkThatWorksAtNoOther) {
  const ScratchFolder folder;
  OnnxGraph graph;
  graph.add_input("input", {1, 3, 640, 640});
  graph.add_constant("offsets", {640}, std::vector<float>(640));
  graph.add_node("Add", {"input", "offsets"}, "sum");
  graph.add_output("sum");
  write_file_atomically(folder / "fixed.onnx", graph.model());
  EXPECT_THAT(load_face_detector(folder / "fixed.onnx")->input_shape(),
              ::testing::ElementsAre(1, 3, 640, 640));
}

TEST(FaceDetection, SamplesBetweenPixelsAndPadsWithBlack) {
  Picture picture(25, 13);
  for (std::size_t pixel = 0; pixel < picture.bytes.size() / 3; ++pixel) {
    picture.bytes[3 * pixel] = 10 * (pixel % 25);
    picture.bytes[3 * pixel + 1] = 20 * (pixel / 25);
    picture.bytes[3 * pixel + 2] = 77;
  }
  FloatTensor input{.values = std::vector<float>(1000, -1)};
  sample_window(picture, {.corner = {3, 1}, .step = 2}, 8, input);
  ASSERT_THAT(input.shape, ::testing::ElementsAre(1, 3, 8, 16));
  std::vector<float> expected(3 * 8 * 16);
  for (int row = 0; row < 6; ++row) {
    for (int column = 0; column < 11; ++column) {
      expected[row * 16 + column] = 77;
      expected[(8 + row) * 16 + column] = 20 * (1.5F + 2 * row);
      expected[(16 + row) * 16 + column] = 10 * (3.5F + 2 * column);
    }
  }
  EXPECT_EQ(input.values, expected);
}

TEST(FaceDetection, ADamagedNetworkIsReportedByItsOwnName) {
  const ScratchFolder folder;
  write_tiny_face_models(folder / "models");
  const std::string model = read_file(folder / "models/faces/detector.onnx");
  for (std::size_t size = 0; size < model.size(); size += 37) {
    EXPECT_FALSE(for_pictures_of_any_size(model.substr(0, size))) << size;
  }
  write_file_atomically(folder / "cut.onnx", model.substr(0, model.size() / 2));
  EXPECT_THAT([&] { load_face_detector(folder / "cut.onnx"); },
              ThrowsMessage<Error>(HasSubstr("cut.onnx")));
}

TEST(FaceQuality, IsPoorWhenSmallDoubtfulOrTurnedAway) {
  EXPECT_EQ(quality_of(face_at(0, 0, 100)), 1);
  EXPECT_LT(quality_of(face_at(0, 0, 25)), good_face_quality);
  EXPECT_LT(quality_of(face_at(0, 0, 100, 0.8)), good_face_quality);
  Detection turned = face_at(0, 0, 100);
  turned.landmarks[2].across = 80;
  EXPECT_LT(quality_of(turned), good_face_quality);
}

TEST(FaceAlignment, PutsTheLandmarksOfATiltedFaceInTheirPlacesAndScalesTheColours) {
  const Landmarks places{{{38, 52}, {74, 52}, {56, 72}, {42, 92}, {71, 92}}};
  Picture picture(500, 500);
  Landmarks found;
  for (std::size_t index = 0; index < places.size(); ++index) {
    const auto [across, down] = places[index];
    found[index] = {200 + 2.4 * across - 1.5 * down, 1.5 * across + 2.4 * down};
    for (int row = -6; row <= 6; ++row) {
      for (int column = -6; column <= 6; ++column) {
        const long pixel =
            std::lround(found[index].down + row) * 500 + std::lround(found[index].across + column);
        picture.bytes[pixel * 3] = 50 * (index + 1);
      }
    }
  }
  const RecognizerSettings settings{
      .takes_blue_first = true, .mean = {0, 0, 10}, .deviation = {1, 1, 2}};
  const std::vector<float> values = align_face(picture, found, settings).values;
  const auto red_at = [&](const Point& place) {
    return values[static_cast<std::size_t>((2 * 112 + place.down) * 112 + place.across)];
  };
  for (std::size_t index = 0; index < places.size(); ++index) {
    EXPECT_FLOAT_EQ(red_at(places[index]), (50.0F * (index + 1) - 10) / 2);
  }
  EXPECT_FLOAT_EQ(red_at({0, 111}), -5);
}

TEST(FaceModelDescription, IsReadWithAByteOrderMarkAndRefusedWithItsFault) {
  const ScratchFolder folder;
  const auto read = [&](const std::string& text) {
    write_file_atomically(folder / "model.json", text);
    return read_recognizer_settings(folder / "model.json");
  };
  const auto settings = read("\xEF\xBB\xBF{\r\n\"recognizer\": {\"std\": [2, 3, 4]}}\r\n");
  EXPECT_EQ(settings.deviation[2], 4);
  EXPECT_EQ(settings.same_person, 0.363F);
  EXPECT_THAT([&] { read(R"({"recognizer": {"std": [1, 0, 1]}})"); },
              ThrowsMessage<Error>(HasSubstr("std must be above zero")));
  for (const char* text : {"", "[]", R"({"recognizer": {"mean": [1]}})"}) {
    EXPECT_THAT([&] { read(text); }, ThrowsMessage<Error>(HasSubstr("model.json")));
  }
}

}  // namespace
}  // namespace shoebox::testing
