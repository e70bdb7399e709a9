#include "seed.h"

#include <map>

#include "catalog/notes/notebook.h"
#include "catalog/read/faces.h"
#include "catalog/read/writing.h"
#include "life/words/printed_text.h"
#include "shoebox/error.h"

namespace shoebox::made_up {
namespace {

std::map<ItemId, std::vector<SeedFace>> faces_by_item(const Catalog& catalog) {
  constexpr int fewest_recurrences = 8;
  const std::vector<StoredFace> faces = read_faces(catalog);
  std::map<std::optional<FaceGroup>, int> sizes;
  for (const StoredFace& face : faces) {
    ++sizes[face.group];
  }
  std::map<ItemId, std::vector<SeedFace>> by_item;
  for (const StoredFace& face : faces) {
    by_item[face.item].push_back(
        {.found = {face.box, face.quality, read_face_vectors(catalog, {&face.id, 1}).front()},
         .recurs = face.group && sizes[face.group] >= fewest_recurrences});
  }
  return by_item;
}

}  // namespace

Seed::Seed(const std::filesystem::path& library) {
  const Catalog catalog(library);
  const auto snapshot = catalog.snapshot();
  if (snapshot->embedded().isEmpty()) {
    throw Error(ErrorKind::bad_input, "The seed library has no vectors. Index some photos first.");
  }
  embedding_model = snapshot->embedding_model();
  face_model = read_face_model(catalog);
  portraits = read_portrait_vectors(catalog);
  auto faces = faces_by_item(catalog);
  for (const Row row : snapshot->embedded()) {
    const ItemId item = snapshot->item(row);
    const StoredText read = read_text(catalog, item).value_or(StoredText{});
    photos.push_back({.embedding = snapshot->embedding(row),
                      .faces = std::move(faces[item]),
                      .text = read.text,
                      .text_keys = words::keys_of_print(read.text)});
    text_model = read.model.empty() ? text_model : read.model;
  }
  mean_embedding.resize(photos.front().embedding.size());
  for (const SeedPhoto& photo : photos) {
    for (std::size_t index = 0; index < mean_embedding.size(); ++index) {
      mean_embedding[index] += photo.embedding[index] / static_cast<float>(photos.size());
    }
  }
  for (const char* topic : {"person", "owner", "relation", "portrait"}) {
    std::ranges::move(read_notes(catalog, topic), std::back_inserter(notes));
  }
}

}  // namespace shoebox::made_up
