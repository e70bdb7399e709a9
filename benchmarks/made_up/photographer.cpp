#include "photographer.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include <fmt/chrono.h>

#include "world/world.h"

namespace shoebox::made_up {
namespace {

using namespace std::chrono_literals;

// The lengths of what is added to a vector of length one.
constexpr float share_of_setting = 0.25F;
constexpr float share_of_other_photo = 0.3F;
constexpr float scene_noise = 0.2F;
constexpr float burst_noise = 0.12F;
constexpr float known_face_noise = 0.45F;
constexpr float made_up_face_noise = 0.75F;

constexpr std::array caption_subjects{"Picnic",  "Birthday cake", "Sunset",    "First snow",
                                      "Concert", "Long walk",     "Breakfast", "Market day"};
constexpr std::array caption_endings{"with friends", "by the river", "in the garden", "after work",
                                     "in the rain"};
constexpr std::array keywords{"family", "holiday", "food", "nature", "sport", "print"};
constexpr std::array cameras{"Canon PowerShot A570", "NIKON D90", "Apple iPhone 6",
                             "Google Pixel 4", "Apple iPhone 15"};

std::vector<float> normalised(std::vector<float> vector) {
  const float length =
      std::sqrt(std::transform_reduce(vector.begin(), vector.end(), vector.begin(), 0.0F));
  const float factor = length > 0 ? 1 / length : 0;
  for (float& value : vector) {
    value *= factor;
  }
  return vector;
}

bool is_blank(std::span<const float> vector) {
  return std::ranges::all_of(vector, [](float value) { return value == 0; });
}

}  // namespace

Photographer::Photographer(const Seed& seed, std::size_t acquaintances, Random& random)
    : seed_(seed), random_(random), noise_(1 << 18) {
  for (float& value : noise_) {
    value = static_cast<float>(2 * (fraction(random) + fraction(random) + fraction(random)) - 3);
  }
  while (seed.face_model && acquaintances_.size() < acquaintances) {
    acquaintances_.push_back(jittered(std::vector<float>(seed.face_model->dimensions), 1));
  }
}

std::span<const float> Photographer::noise(std::size_t dimensions) {
  return std::span(noise_).subspan(random_() % (noise_.size() - dimensions), dimensions);
}

/// Two stretches of noise are multiplied, so that no two vectors are alike by sharing one.
std::vector<float> Photographer::jittered(std::vector<float> vector, float amount) {
  const auto first = noise(vector.size());
  const auto second = noise(vector.size());
  const float factor = amount / std::sqrt(static_cast<float>(vector.size()));
  for (std::size_t index = 0; index < vector.size(); ++index) {
    vector[index] += factor * first[index] * std::copysign(1.0F, second[index]);
  }
  return normalised(std::move(vector));
}

/// Small albums are richer in receipts and signs than lives are.
const SeedPhoto& Photographer::any_model() {
  const SeedPhoto& first = seed_.photos[random_() % seed_.photos.size()];
  const bool draws_again = !first.text.empty() && fraction(random_) < 0.8;
  return draws_again ? seed_.photos[random_() % seed_.photos.size()] : first;
}

std::vector<float> Photographer::scene_like(const SeedPhoto& model, const SeedPhoto& setting) {
  const std::vector<float>& other = any_model().embedding;
  std::vector<float> scene = model.embedding;
  for (std::size_t index = 0; index < scene.size(); ++index) {
    const float mean = seed_.mean_embedding[index];
    scene[index] += share_of_setting * (setting.embedding[index] - mean) +
                    share_of_other_photo * (other[index] - mean);
  }
  return jittered(std::move(scene), scene_noise);
}

void Photographer::add_faces(Photo& photo, std::span<const std::size_t> guests) {
  for (const auto& [found, recurs] : photo.model->faces) {
    FoundFace& face = photo.faces.emplace_back(found);
    std::optional<std::size_t> acquaintance;
    if (recurs) {
      face.vector = jittered(face.vector, known_face_noise);
    } else if (!is_blank(face.vector)) {
      const std::size_t guest = guests[random_() % guests.size()];
      if (fraction(random_) < 0.5 && std::ranges::count(photo.acquaintances, guest) == 0) {
        acquaintance = guest;
      }
      face.vector =
          jittered(acquaintance ? acquaintances_[guest] : std::vector<float>(face.vector.size()),
                   made_up_face_noise);
    }
    photo.acquaintances.push_back(acquaintance);
  }
}

Details Photographer::details_in(std::chrono::year year) {
  const auto any_of = [this](const auto& choices) {
    return choices.at(random_() % choices.size());
  };
  const bool is_upright = fraction(random_) < 0.3;
  Details details{.kind = fraction(random_) < 0.02 ? MediaKind::selfie : MediaKind::photo,
                  .width = is_upright ? 3024 : 4032,
                  .height = is_upright ? 4032 : 3024,
                  .camera = cameras.at((year - 2007y).count() / 4),
                  .is_favourite = fraction(random_) < 0.02};
  if (fraction(random_) < 0.02) {
    details.caption = any_of(caption_subjects);
    details.caption.append(" ").append(any_of(caption_endings));
    details.keywords = {any_of(keywords)};
  }
  return details;
}

std::vector<Photo> Photographer::attend(const Occasion& occasion) {
  const auto offset = World::get().utc_offset(occasion.spot, occasion.start).value_or(0min);
  const std::chrono::year_month_day date(std::chrono::floor<std::chrono::days>(occasion.start));
  const SeedPhoto& setting = any_model();
  std::array<std::size_t, 3> guests{};
  for (std::size_t& guest : guests) {
    // Evenly on a logarithmic scale, as Zipf's law has it.
    guest = std::llround(std::pow(acquaintances_.size(), fraction(random_))) - 1;
  }
  const auto longest_pause = std::clamp<std::uint64_t>(
      occasion_length.count() / (occasion.photos + 1), 1, std::chrono::seconds(10min).count());

  std::vector<Photo> photos(occasion.photos);
  std::chrono::seconds clock = occasion.start.time_since_epoch();
  Position spot = occasion.spot;
  for (std::size_t index = 0; index < photos.size(); ++index) {
    Photo& photo = photos[index];
    const bool is_burst = index > 0 && fraction(random_) < 0.15;
    clock += is_burst ? 1s : std::chrono::seconds(1 + random_() % longest_pause);
    photo.model = is_burst ? photos[index - 1].model : &any_model();
    photo.embedding = is_burst ? jittered(photos[index - 1].embedding, burst_noise)
                               : scene_like(*photo.model, setting);
    add_faces(photo, guests);
    if (fraction(random_) < 0.2) {
      spot.latitude += 4e-4 * (fraction(random_) - 0.5);
      spot.longitude += 4e-4 * (fraction(random_) - 0.5);
    }
    photo.facts = {.details = details_in(date.year()),
                   .dates = {{DateSource::exif_original, ClockKind::local, clock, offset}}};
    if (fraction(random_) < 0.8) {
      photo.facts.position = RecordedPosition{spot};
    }
    photo.instant = std::chrono::sys_seconds(clock - offset);
    photo.path = fmt::format("{}/IMG_{:%Y%m%d_%H%M%S}.jpg", occasion.folder,
                             std::chrono::sys_seconds(clock));
  }
  return photos;
}

}  // namespace shoebox::made_up
