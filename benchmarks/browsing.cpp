// Times what the pages ask for, on a library that make_library has written.
//   browsing_benchmark LIBRARY
#include <ctime>

#include <fmt/format.h>

#include "operations/operation.h"
#include "operations/workspace.h"

namespace shoebox {
namespace {

using Given = std::vector<std::pair<std::string, std::string>>;

struct MeasuredReply final : Reply {
  void add(const JsonObject& object, const std::vector<std::string>& /*lines*/) override {
    bytes += object.line().size();
  }
  void remark(const std::string& /*message*/) override {}

  std::size_t bytes = 0;
};

/// The first call of each opens the library anew, as any change to it makes a server do.
void measure(const std::filesystem::path& folder, const std::string& name, const Given& given) {
  const std::vector<Operation> operations = all_operations();
  Arguments arguments;
  std::string call = name;
  for (const auto& [parameter, value] : given) {
    arguments.values[parameter].push_back(value);
    call += fmt::format(" {} {}", parameter, value);
  }
  Workspace workspace({.folder = folder});
  MeasuredReply reply;
  const auto milliseconds = [&] {
    reply.bytes = 0;
    const std::clock_t start = std::clock();
    std::ranges::find(operations, name, &Operation::name)->run(workspace, arguments, reply);
    return 1000.0 * (std::clock() - start) / CLOCKS_PER_SEC;
  };
  const double first = milliseconds();
  const double again = milliseconds();
  fmt::print("{:8.1f} {:8.1f} {:9}  {}\n", first, again, reply.bytes, call);
}

void measure_all(const std::filesystem::path& folder) {
  fmt::print("first ms again ms     bytes  (processor time)\n");
  measure(folder, "timeline", {});
  measure(folder, "timeline photos", {{"--offset", "50000"}});
  measure(folder, "results", {{"TEXT", "Lisbon"}});
  measure(folder, "results", {{"TEXT", "Lisbon in 2009"}});
  measure(folder, "suggest", {{"TEXT", "dinner in l"}});
  measure(folder, "on-this-day", {});
  measure(folder, "map", {});
  measure(folder, "map", {{"--box", "45.7,4.7,45.85,5"}, {"--zoom", "13"}});
  measure(folder, "map outlines", {});
  measure(folder, "map outlines", {{"--box", "30,-20,62,40"}, {"--zoom", "5"}});
  measure(folder, "events", {{"--newest", ""}, {"--limit", "60"}, {"--brief", ""}});
  measure(folder, "graph", {{"--node", "event:50000"}, {"--limit", "60"}});
}

}  // namespace
}  // namespace shoebox

int main(int count, char** words) {
  if (count != 2) {
    std::fputs("Usage: browsing_benchmark LIBRARY\n", stderr);
    return 2;
  }
  try {
    shoebox::measure_all(words[1]);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
  return 0;
}
