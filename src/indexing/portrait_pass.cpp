#include "indexing/portrait_pass.h"

#include <algorithm>

#include <fmt/format.h>

#include "base/memory_file.h"
#include "catalog/notes/notebook.h"
#include "indexing/portraits.h"
#include "ingest/decoder.h"
#include "life/people/face_sheet.h"
#include "life/people/naming.h"
#include "life/people/people_notes.h"
#include "life/people/roster.h"
#include "life/people/stored_people.h"
#include "perceive/embedder.h"

namespace shoebox {
namespace {

/// Runs the models, each of which is loaded when it is first needed.
class PortraitModels {
 public:
  explicit PortraitModels(const ModelSettings& settings) : settings_(settings) {}

  std::vector<float> face_in(const std::string& jpeg, const std::string& model) {
    if (!faces_) {
      faces_.emplace(settings_);
    }
    require_same(faces_->model().name, model);
    Portrait portrait = faces_->read_bytes(jpeg);
    return portrait.faces.empty() ? std::vector<float>{} : std::move(portrait.faces.front().vector);
  }

  std::vector<float> look_of(const std::string& jpeg, const std::string& model) {
    if (!embedding_) {
      embedding_.emplace(settings_);
    }
    require_same(embedding_->name(), model);
    if (!embedder_) {
      embedder_.emplace(*embedding_);
    }
    const MemoryFile file(jpeg);
    const DecodeRequest request{.square_side = embedding_->picture_side(),
                                .wants_hash = false,
                                .crops_square = embedding_->crops_pictures()};
    return embedder_->embed(decoder_.decode(file.path(), request).square);
  }

 private:
  static void require_same(const std::string& in_use, const std::string& indexed) {
    if (in_use != indexed) {
      throw Error(ErrorKind::unsupported,
                  fmt::format("The library was indexed with the model {}, but {} is in use now. "
                              "Pass the same --models as before, or run: shoebox index",
                              indexed, in_use));
    }
  }

  const ModelSettings& settings_;
  std::optional<PortraitReader> faces_;
  std::optional<EmbeddingModel> embedding_;
  std::optional<PictureEmbedder> embedder_;
  Decoder decoder_;
};

const PortraitVector* find_among(const std::vector<PortraitVector>& vectors,
                                 const PortraitVector& wanted) {
  const auto found = std::ranges::find_if(vectors, [&wanted](const PortraitVector& known) {
    return known.portrait == wanted.portrait && known.is_face == wanted.is_face &&
           known.model == wanted.model;
  });
  return found == vectors.end() ? nullptr : &*found;
}

/// By what went wrong, the names of those whose portraits it went wrong with.
using Failures = std::map<std::string, std::vector<std::string>>;

std::vector<PortraitVector> vectors_for(const Catalog& catalog, const ModelSettings& settings,
                                        const std::vector<PortraitVector>& cached,
                                        Failures& failures) {
  const std::vector<Note> notes = read_notes(catalog, people_notes::portrait_topic);
  if (notes.empty()) {
    return {};
  }
  const Roster roster = read_roster(catalog, false);
  const std::string face_model = read_face_model(catalog).value_or(FaceModelFacts{}).name;
  const std::string embedding_model = catalog.snapshot()->embedding_model();
  PortraitModels models(settings);
  std::vector<PortraitVector> vectors;
  for (const Note& note : notes) {
    const auto index = roster.with_key(note.key.subject);
    if (!index) {
      continue;
    }
    const Person& person = roster.people.everyone[*index];
    const bool is_face = person.kind == PersonKind::human;
    PortraitVector wanted{note.key.detail, is_face, is_face ? face_model : embedding_model};
    if (wanted.model.empty() || find_among(vectors, wanted) != nullptr) {
      continue;
    }
    if (const PortraitVector* known = find_among(cached, wanted)) {
      vectors.push_back(*known);
      continue;
    }
    try {
      wanted.vector = is_face ? models.face_in(note.attachment, wanted.model)
                              : models.look_of(note.attachment, wanted.model);
      if (wanted.vector.empty()) {
        failures
            ["No face was found. Add one in which the face is larger: shoebox people add NAME "
             "PHOTO"]
                .push_back(display_name(person));
      }
      vectors.push_back(std::move(wanted));
    } catch (const Error& error) {
      failures[error.what()].push_back(display_name(person));
    }
  }
  return vectors;
}

}  // namespace

void read_portraits(const std::filesystem::path& library, const ModelSettings& settings,
                    const std::function<void(const std::string&)>& warn) {
  const Catalog catalog(library);
  const std::vector<PortraitVector> cached = read_portrait_vectors(catalog);
  Failures failures;
  std::vector<PortraitVector> vectors = vectors_for(catalog, settings, cached, failures);
  const auto snapshot = catalog.snapshot();
  if (!vectors.empty()) {
    FaceSheet(catalog, *snapshot).compare(vectors);
  }
  if (vectors != cached) {
    write_portrait_vectors(library, vectors);
  }
  // In a smaller library, a search works out who is where in a few milliseconds.
  constexpr std::uint64_t fewest_photos_to_keep = 2000;
  if (snapshot->all().cardinality() >= fewest_photos_to_keep) {
    keep_people(library);
  }
  for (const auto& [cause, names] : failures) {
    warn(fmt::format("Cannot use the portrait of {}. {}", listed(names), cause));
  }
}

}  // namespace shoebox
