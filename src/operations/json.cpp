#include "operations/json.h"

#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/utf8.h"
#include "operations/photos.h"

namespace shoebox {
namespace {

using Json = nlohmann::ordered_json;

Json text(std::string_view bytes) {
  return escape_invalid_utf8(bytes);
}

Json text_or_null(std::string_view bytes) {
  return bytes.empty() ? Json() : text(bytes);
}

template <typename Item, typename Convert>
Json array_of(const std::vector<Item>& items, Convert convert) {
  Json array = Json::array();
  for (const Item& item : items) {
    array.push_back(convert(item));
  }
  return array;
}

Json rounded(double value, double steps_in_one) {
  return std::round(value * steps_in_one) / steps_in_one;
}

Json time_or_null(const std::optional<std::chrono::local_seconds>& time, bool with_clock) {
  return time ? Json(iso_time(*time, with_clock)) : Json();
}

Json offset_or_null(const std::optional<std::chrono::minutes>& offset) {
  if (!offset) {
    return nullptr;
  }
  const auto minutes = std::abs(offset->count());
  return fmt::format("{}{:02}:{:02}", offset->count() < 0 ? '-' : '+', minutes / 60, minutes % 60);
}

Json hit_object(const Hit& hit) {
  Json object{{"id", hit.photo.id},
              {"path", text(hit.photo.path.native())},
              {"score", rounded(hit.score, 1e4)},
              {"why", text(hit.why)},
              {"taken", time_or_null(hit.photo.taken, hit.photo.has_clock_time)},
              {"place", text_or_null(hit.place)},
              {"place_is_estimated", hit.place_is_estimated}};
  if (!hit.fails.empty()) {
    object["fails"] = text(hit.fails);
  }
  return object;
}

Json reading_object(const OtherReading& reading) {
  return {{"plan", text(reading.plan)},
          {"description", text(reading.description)},
          {"match_count", reading.match_count}};
}

Json result_object(const SearchRequest& request, const SearchResult& result) {
  Json object{{"query", text(request.text)},
              {"plan", text(result.plan)},
              {"description", text(result.description)},
              {"sources", result.sources},
              {"match_count", result.match_count},
              {"matches", array_of(result.matches, hit_object)},
              {"near", array_of(result.near, hit_object)},
              {"reason", text_or_null(result.reason)},
              {"notes", array_of(result.notes, text)},
              {"other_readings", array_of(result.other_readings, reading_object)},
              {"ms", rounded(result.time_taken.count(), 1e2)}};
  if (request.rank > 0) {
    object["ranked"] = array_of(result.ranked, hit_object);
  }
  return object;
}

}  // namespace

std::string to_json(const Photo& photo) {
  const Json object{{"id", photo.id},
                    {"path", text(photo.path.native())},
                    {"taken", time_or_null(photo.taken, photo.has_clock_time)},
                    {"utc_offset", offset_or_null(photo.utc_offset)},
                    {"lat", photo.latitude ? rounded(*photo.latitude, 1e7) : Json()},
                    {"lon", photo.longitude ? rounded(*photo.longitude, 1e7) : Json()},
                    {"width", photo.width},
                    {"height", photo.height},
                    {"people", array_of(photo.people, text)},
                    {"caption", text_or_null(photo.caption)}};
  return object.dump();
}

std::string to_json(const IndexSummary& summary) {
  const Json object{{"total", summary.total},           {"added", summary.added},
                    {"changed", summary.changed},       {"moved", summary.moved},
                    {"removed", summary.removed},       {"unchanged", summary.unchanged},
                    {"duplicates", summary.duplicates}, {"unreadable", summary.unreadable},
                    {"embedded", summary.embedded},     {"stopped", summary.was_stopped}};
  return object.dump();
}

std::string to_json(const LibraryStatus& status, const std::filesystem::path& folder) {
  const auto root_object = [](const RootStatus& root) {
    return Json{{"path", text(root.path.native())}, {"offline", root.is_offline}};
  };
  const auto problem_object = [](const Problem& problem) {
    return Json{{"path", text(problem.path.native())}, {"message", text(problem.message)}};
  };
  const Json object{{"library", text(folder.native())},
                    {"format_version", status.format_version},
                    {"total", status.items},
                    {"with_date", status.with_date},
                    {"with_position", status.with_position},
                    {"with_estimated_position", status.with_estimated_position},
                    {"embedded", status.embedded},
                    {"waiting", status.waiting},
                    {"events", status.events},
                    {"earliest", time_or_null(status.earliest, true)},
                    {"latest", time_or_null(status.latest, true)},
                    {"model", text_or_null(status.embedding_model)},
                    {"bytes", status.bytes_on_disk},
                    {"thumbnail_bytes", status.thumbnail_bytes},
                    {"folders", array_of(status.roots, root_object)},
                    {"problems", array_of(status.problems, problem_object)}};
  return object.dump();
}

std::string to_json(const SearchRequest& request, const SearchResult& result) {
  return result_object(request, result).dump();
}

std::string failure_to_json(const SearchRequest& request, std::string_view error) {
  Json object = result_object(request, {});
  object["error"] = text(error);
  return object.dump();
}

}  // namespace shoebox
