#include "operations/commands/models.h"

#include <algorithm>

#include <fmt/ranges.h>

#include "base/utf8.h"
#include "life/people/naming.h"
#include "models/cache_folder.h"
#include "models/embedding/dual_encoder.h"
#include "models/hub/model_folder.h"
#include "models/hub/optional_models.h"
#include "models/siglip/embedding_role.h"
#include "operations/workspace.h"
#include "perceive/embedder.h"

namespace shoebox {
namespace {

namespace fs = std::filesystem;

struct ModelListing {
  std::string role;
  /// The user's own. Empty for the default model.
  std::optional<fs::path> folder;
  /// Empty until it is downloaded.
  std::string name;
  std::string details;
};

std::vector<std::string> repositories_of(const ModelRole& role) {
  std::vector<std::string> repositories;
  for (const HubFile& file : role.files) {
    if (repositories.empty() || repositories.back() != file.repository) {
      repositories.push_back(file.repository);
    }
  }
  return repositories;
}

void add_listing(const ModelListing& model, const ModelRole& defaults, Reply& reply) {
  const auto repositories = model.folder ? std::vector<std::string>() : repositories_of(defaults);
  const std::string folder = model.folder.value_or("").native();
  std::vector lines{
      fmt::format("{:<10} {}", model.role, model.name.empty() ? "not downloaded" : model.name),
      fmt::format("{:<10} {}{}", "", folder, fmt::join(repositories, ", "))};
  if (!model.details.empty()) {
    lines.push_back(fmt::format("{:<10} {}", "", model.details));
  }
  reply.add(JsonObject()
                .text("role", model.role)
                .text_or_null("name", model.name)
                .text_or_null("folder", folder)
                .texts("repositories", repositories)
                .text_or_null("details", model.details),
            lines);
}

void list_embedding_model(const ModelSettings& settings, Reply& reply) {
  const ModelRole defaults = embedding_role();
  ModelListing listing{.role = defaults.name, .folder = own_embedding_folder(settings)};
  if (listing.folder || is_in_hub_cache(defaults, settings)) {
    const EmbeddingModel model(settings);
    if (listing.folder) {
      model.try_out();
    }
    const std::string device = model.device_note();
    listing.name = model.name();
    listing.details =
        fmt::format("{}, {} dimensions, pictures {} to {} pixels. {}", model.kind(),
                    model.dimensions(), model.crops_pictures() ? "cropped" : "squashed",
                    model.picture_side(), device.empty() ? "It runs on the processor." : device);
  }
  add_listing(listing, defaults, reply);
}

std::vector<std::string> names_in_folder(const OptionalRole& role) {
  return {"detector.onnx", "recognizer.onnx", role.description_name};
}

void list_optional_model(const OptionalRole& role, const ModelSettings& settings, Reply& reply) {
  ModelListing listing{.role = role.defaults.name};
  if (settings.folder &&
      !files_in(*settings.folder / listing.role, {"detector.onnx", "recognizer.onnx"}).empty()) {
    listing.folder = *settings.folder / listing.role;
  }
  if (listing.folder || is_in_hub_cache(role.defaults, settings)) {
    const auto model =
        find_optional_model(role, settings, [&](const std::string& cause) { reply.remark(cause); });
    listing.name = model ? model->name : "";
  }
  add_listing(listing, role.defaults, reply);
}

Outcome list_models(Workspace& workspace, const Arguments& /*arguments*/, Reply& reply) {
  const ModelSettings settings = workspace.model_settings();
  if (std::error_code ignored; settings.folder && !fs::is_directory(*settings.folder, ignored)) {
    reply.remark(fmt::format("There is no folder {}, so these are the default models.",
                             escape_invalid_utf8(settings.folder->native())));
  }
  list_embedding_model(settings, reply);
  list_optional_model(faces_role(), settings, reply);
  list_optional_model(ocr_role(), settings, reply);
  return Outcome::done;
}

void add_fetched(const std::string& role, const fs::path& folder, Fetching fetching, Reply& reply) {
  const char* result = fetching == Fetching::copied ? "fetched" : "present";
  std::string line =
      fmt::format("{:<10} {} {}", role,
                  fetching == Fetching::copied ? "fetched into" : "is already in", folder.native());
  if (fetching == Fetching::found_another) {
    result = "kept";
    line = fmt::format(
        "{:<10} {} holds another model, or a damaged copy. To replace it, remove it "
        "and fetch again.",
        role, folder.native());
  }
  reply.add(JsonObject().text("role", role).text("folder", folder.native()).text("result", result),
            {line});
}

Outcome fetch_models(Workspace& workspace, const Arguments& arguments, Reply& reply) {
  if (arguments.text("DIR")->empty()) {
    throw Error(ErrorKind::bad_input, "Name a folder: shoebox models fetch DIR");
  }
  const fs::path models = fs::absolute(*arguments.text("DIR")).lexically_normal();
  const ModelSettings settings = workspace.model_settings();
  const ModelRole embedding = embedding_role();
  make_room_for(models / embedding.name);
  std::vector<std::string> missed;
  const auto fetch = [&](const ModelRole& role, const std::vector<std::string>& names) {
    try {
      add_fetched(role.name, models / role.name, fetch_into(models, role, names, settings), reply);
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::network && error.kind() != ErrorKind::not_found) {
        throw;
      }
      reply.remark(error.what());
      missed.push_back(role.name);
    }
  };
  std::vector<std::string> embedding_names;
  std::ranges::transform(embedding.files, std::back_inserter(embedding_names), &HubFile::name);
  fetch(embedding, embedding_names);
  fetch(faces_role().defaults, names_in_folder(faces_role()));
  fetch(ocr_role().defaults, names_in_folder(ocr_role()));
  if (!missed.empty()) {
    throw Error(ErrorKind::network,
                fmt::format("Could not fetch the model for {}. Run this again, and it goes on from "
                            "there.",
                            listed(missed, "or")));
  }
  reply.remark(fmt::format("Copy {} to the other computer, and pass it there as --models.",
                           escape_invalid_utf8(models.native())));
  return Outcome::done;
}

}  // namespace

std::vector<Operation> model_operations() {
  return {
      {.name = "models",
       .summary = "Show which models are in use, and where they are",
       .run = list_models,
       .offered = Offered::command_line_only},
      {.name = "models fetch",
       .summary = "Download the default models into a folder, for a computer that is offline",
       .parameters = {{.name = "DIR",
                       .help = "The folder, which --models then takes",
                       .is_required = true,
                       .names_file = true}},
       .run = fetch_models,
       .examples = {"shoebox models fetch /media/stick/models"},
       .offered = Offered::command_line_only},
  };
}

}  // namespace shoebox
