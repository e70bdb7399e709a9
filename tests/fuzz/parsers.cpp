#include "fuzz/parsers.h"

#include <fstream>

#include <exiv2/error.hpp>

#include "fuzz/jpeg.h"
#include "ingest/assembly/name_clues.h"
#include "ingest/decoding_program/metadata/sidecars.h"
#include "ingest/scanning/file_names.h"
#include "models/weights/safetensors.h"
#include "query/language/reader.h"
#include "query/plan/notation.h"
#include "query/random_plans.h"
#include "query/run/findings.h"
#include "shoebox/error.h"
#include "support/scratch_folder.h"

namespace shoebox::testing {
namespace {

using namespace std::chrono_literals;

ImaginaryLibrary& library() {
  static const auto made = [] {
    std::mt19937 random(1);
    return random_library(random);
  }();
  return *made;
}

std::filesystem::path file_holding(std::string_view bytes) {
  static const ScratchFolder scratch;
  std::ofstream(scratch / "input", std::ios::binary) << bytes;
  return scratch / "input";
}

void require_round_trip(const Plan& plan) {
  const std::string text = print_plan(plan);
  if (print_plan(parse_plan(text)) != text) {
    throw std::logic_error("the plan changes when it is read back: " + text);
  }
}

template <void (*parse)(std::string_view)>
bool unless_refused(std::string_view bytes) {
  try {
    parse(bytes);
    return true;
  } catch (const Error&) {
    return false;
  }
}

void plan(std::string_view text) {
  const Plan parsed = parse_plan(text);
  require_round_trip(parsed);
  // The imaginary library has no files to compare with.
  if (std::ranges::none_of(conditions_within(parsed), &Plan::as<Like>)) {
    Evaluator evaluator = library().evaluator();
    find_photos(evaluator, parsed, 3);
  }
}

void sentence(std::string_view text) {
  const Context context{Day{2025y / 10 / 15}, {}, library().library_places(), library()};
  for (const Reading& reading : read_sentence(text, context)) {
    require_round_trip(reading.plan);
  }
}

bool file_name(std::string_view name) {
  kind_in_name(name);
  xmp_sidecar_names(name);
  takeout_sidecar_names(name);
  return date_in_name(name).has_value() && may_be_media(name) && !is_junk("photos", name);
}

template <auto read_sidecar>
bool sidecar(std::string_view bytes) {
  Exiv2::LogMsg::setLevel(Exiv2::LogMsg::mute);
  std::vector<std::string> warnings;
  read_sidecar({file_holding(bytes)}, warnings);
  return warnings.empty();
}

void safetensors_header(std::string_view header) {
  const std::uint64_t size = header.size();
  std::string bytes(reinterpret_cast<const char*>(&size), sizeof size);
  const Safetensors file(file_holding(bytes.append(header).append(64, '\0')));
  std::vector<float> row = file.read("weight", {2, 2});
  file.read_row("weight", 1, std::span(row).first(2));
}

}  // namespace

const std::map<std::string, Parser>& parsers() {
  static const std::map<std::string, Parser> all{
      {"plan", unless_refused<plan>},
      {"sentence", unless_refused<sentence>},
      {"file-name", file_name},
      {"jpeg", shrinks_jpeg},
      {"xmp", sidecar<read_xmp_sidecar>},
      {"takeout", sidecar<read_takeout_sidecar>},
      {"safetensors", unless_refused<safetensors_header>},
  };
  return all;
}

}  // namespace shoebox::testing
