#include <algorithm>
#include <array>

#include "server/services.h"

namespace shoebox::server {
namespace {

// Spelt unlike any operation's own, so that those that page by themselves are left to it.
constexpr std::string_view page_offset = "offset";
constexpr std::string_view page_limit = "limit";

/// Keeps one page of what an operation gives.
class PagedReply final : public Reply {
 public:
  explicit PagedReply(const Arguments& arguments)
      : offset_(arguments.whole_number(page_offset).value_or(0)),
        limit_(arguments.whole_number(page_limit)) {}

  void add(const JsonObject& object, const std::vector<std::string>& /*lines*/) override {
    if (total_++ >= offset_ && (!limit_ || std::ssize(items_) < *limit_)) {
      items_.push_back(object);
    }
  }

  void remark(const std::string& message) override { remarks_.push_back(message); }

  [[nodiscard]] const JsonObject& only_item() const { return items_.at(0); }

  [[nodiscard]] JsonObject listing(Outcome outcome) const {
    const std::int64_t end = offset_ + std::ssize(items_);
    return JsonObject()
        .objects("items", items_)
        .texts("remarks", remarks_)
        .integer("total", total_)
        .integer("next", end < total_ ? std::optional(end) : std::nullopt)
        .flag("found", outcome == Outcome::done);
  }

 private:
  std::int64_t offset_;
  std::optional<std::int64_t> limit_;
  std::int64_t total_ = 0;
  std::vector<JsonObject> items_;
  std::vector<std::string> remarks_;
};

/// These answer with the object of their command's --json, and nothing around it.
bool stands_alone(const Operation& operation) {
  return operation.name == "search" || operation.name == "ask" || operation.name == "status";
}

/// These need the indexer's lock, or give it new work.
bool concerns_the_indexer(const Operation& operation) {
  return operation.name.starts_with("folders ") || operation.name.starts_with("faces ");
}

/// These go through every face, event or file.
bool can_take_long(const Operation& operation) {
  constexpr std::array families{"people", "faces", "folders", "events",
                                "trips",  "graph", "status",  "undo"};
  return std::ranges::count(families, operation.name.substr(0, operation.name.find(' '))) > 0;
}

bool is_offered(const Operation& operation) {
  const auto needs_file = [](const Parameter& parameter) {
    return parameter.names_file && parameter.is_required;
  };
  return operation.offered != Offered::command_line_only &&
         std::ranges::none_of(operation.parameters, needs_file);
}

std::vector<Parameter> parameters_of(const Operation& operation) {
  std::vector<Parameter> parameters = operation.parameters;
  std::erase_if(parameters, [](const Parameter& parameter) { return parameter.names_file; });
  if (stands_alone(operation) || operation.effect == Effect::writes) {
    return parameters;
  }
  for (const auto& [name, help] : {std::pair(page_offset, "Skip so many items"),
                                   std::pair(page_limit, "Give at most so many. Default: all")}) {
    if (std::ranges::count(parameters, name, field_name) == 0) {
      parameters.push_back({std::string(name), help, ParameterKind::whole_number});
    }
  }
  return parameters;
}

Response run(Services& services, const Operation& operation, const Call& call) {
  services.catalog.get();
  PagedReply reply(call.arguments);
  Outcome outcome = Outcome::done;
  const auto work = [&](Workspace& workspace) {
    // Typing leaves a trail of requests that nobody waits for any more.
    if (operation.effect == Effect::reads && call.request.is_abandoned()) {
      throw Refusal(400, "bad_input", "The connection was closed before its turn came.");
    }
    const auto uploads = services.uploads.all();
    workspace.file_access.lent.clear();
    for (const auto& [name, picture] : uploads) {
      workspace.file_access.lent[name] = picture->path();
    }
    outcome = operation.run(workspace, call.arguments, reply);
  };
  Desk& desk = can_take_long(operation) ? services.back_desk : services.desk;
  if (concerns_the_indexer(operation)) {
    services.indexer.step_aside_for([&] { desk.attend(work); });
  } else {
    desk.attend(work);
  }
  return json_response(stands_alone(operation) ? reply.only_item() : reply.listing(outcome));
}

}  // namespace

std::vector<Route> operation_routes(Services& services) {
  std::vector<Route> routes;
  for (const Operation& operation : all_operations()) {
    if (!is_offered(operation)) {
      continue;
    }
    std::string path = "/api/" + operation.name;
    std::ranges::replace(path, ' ', '/');
    routes.push_back({.path = path,
                      .summary = operation.summary,
                      .parameters = parameters_of(operation),
                      .effect = operation.effect,
                      .is_listing = !stands_alone(operation),
                      .answer = std::bind_front(run, std::ref(services), operation)});
  }
  return routes;
}

}  // namespace shoebox::server
