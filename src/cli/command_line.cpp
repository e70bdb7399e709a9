#include "cli/command_line.h"

#include <map>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/reference/completion.h"
#include "cli/reference/manual.h"
#include "cli/reference/parser_tree.h"
#include "cli/terminal/output.h"
#include "query/plan/when_notation.h"

namespace shoebox::cli {
namespace {

constexpr const char* overview = R"(Start with:
  shoebox serve ~/Pictures

Or, in the terminal:
  shoebox index ~/Pictures
  shoebox search "beach in Spain last summer"

Photos are never changed, and nothing about them leaves this computer.
Exit status: 0 for success, 1 when a search finds nothing or an answer is unknown, 2 for an error.)";

constexpr const char* search_examples = R"(Examples:
  shoebox search "dog in the snow, Christmas 2021"
  shoebox search "boats or bridges in Portugal, but not Lisbon"
  shoebox search 去年夏天的海滩
  shoebox search --like old-house.jpg before 2010
  shoebox search --plan 'see("kite") & when(2019..2021, sat, sun)'
  shoebox search -0 sunsets | xargs -0 cp -t ~/Sunsets)";

constexpr const char* ask_examples = R"(Examples:
  shoebox ask "How many times have we been to Lisbon?"
  shoebox ask "Where do we usually spend Easter?"
  shoebox ask 我们上次滑雪是什么时候
  shoebox ask --image visitor.jpg "Who is this?")";

/// An option whose value is one of some words.
template <typename Value>
void add_choice(CLI::App& command, const std::string& name, Value& value,
                const std::map<std::string, Value>& choices, const std::string& help) {
  const auto choose = [&value, choices](const std::string& word) { value = choices.at(word); };
  std::vector<std::string> words;
  words.reserve(choices.size());
  for (const auto& [word, meaning] : choices) {
    words.push_back(word);
  }
  command.add_option_function<std::string>(name, choose, help)
      ->check(one_of(words))
      ->type_name("WORD");
}

const CLI::Validator& whole_number() {
  static const CLI::Validator validator(
      [](const std::string& text) {
        const bool is_whole = text.find_first_not_of("0123456789") == std::string::npos;
        constexpr std::size_t most_digits = 18;
        if (is_whole && text.size() > most_digits) {
          return text + " is too large";
        }
        return is_whole && !text.empty() ? "" : text + " is not a whole number, such as 20";
      },
      "");
  return validator;
}

const CLI::Validator& not_empty() {
  static const CLI::Validator validator(
      [](const std::string& text) { return text.empty() ? "the path is empty" : ""; }, "");
  return validator;
}

void add_common_options(CLI::App& app, CommandLine& arguments) {
  app.add_option("--library", arguments.library.folder,
                 "Where the index lives; also SHOEBOX_LIBRARY. Default: "
                 "~/.local/share/shoebox/library")
      ->check(not_empty())
      ->type_name("DIR");
  app.add_option("--models", arguments.library.models,
                 "Look here for models first; also SHOEBOX_MODELS")
      ->check(not_empty())
      ->type_name("DIR");
  const auto set_today = [&arguments](const std::string& text) {
    arguments.library.today = parse_day(text);
    if (!arguments.library.today) {
      throw CLI::ValidationError("--today", text + " is not a date like 2024-04-20");
    }
  };
  app.add_option_function<std::string>("--today", set_today,
                                       "The day that \"last summer\" counts from")
      ->type_name("YYYY-MM-DD");
  app.add_option("--as", arguments.library.viewer, "Who \"me\" is. Default: the library's owner")
      ->type_name("NAME");
  app.add_flag("--json", arguments.wants_json, "Write one JSON object a line");
}

void add_zero_flag(CLI::App& command, CommandLine& arguments) {
  command.add_flag("-0,--null", arguments.ends_paths_with_zero,
                   "Write bare paths, each ended by a zero byte, for xargs -0");
}

void add_folders_and_passes(CLI::App& command, CommandLine& arguments) {
  command.add_option("FOLDER", arguments.folders, "By default, the folders indexed before")
      ->take_all()
      ->check(not_empty())
      ->type_name("");
  const auto skip = [&arguments](const std::vector<std::string>& passes) {
    for (const std::string& pass : passes) {
      (pass == "faces" ? arguments.skipped.faces : arguments.skipped.ocr) = true;
    }
  };
  command
      .add_option_function<std::vector<std::string>>(
          "--skip", skip, "Passes to leave for a later run: faces, ocr or both")
      ->delimiter(',')
      ->take_all()
      ->allow_extra_args(false)
      ->check(one_of({"faces", "ocr"}))
      ->type_name("PASSES");
}

void add_serve(CLI::App& app, CommandLine& arguments) {
  CLI::App& serve =
      *app.add_subcommand("serve", "Open the library in a browser, and keep it up to date");
  add_folders_and_passes(serve, arguments);
  server::ServerOptions& options = arguments.serve.server;
  serve.add_option("--port", options.port, "0 for any. Default: 7463, or the next that is free")
      ->check(CLI::Range(0, 65535).description(""))
      ->type_name("N");
  serve
      .add_option("--host", arguments.serve.host,
                  "0.0.0.0 lets in other devices that have the token. Default: 127.0.0.1")
      ->check([](const std::string& host) { return host.empty() ? "the address is empty" : ""; })
      ->type_name("ADDRESS");
  serve.add_flag("--no-open", arguments.serve.leaves_browser_closed, "Do not open a browser");
  serve.add_flag("--paused", options.starts_paused, "Start with indexing paused");
}

void add_index(CLI::App& app, CommandLine& arguments) {
  CLI::App& index = *app.add_subcommand(
      "index", "Add folders to the library, or bring it up to date. Ctrl-C keeps what is done");
  add_folders_and_passes(index, arguments);
  index.add_flag("--watch", arguments.watches, "Then keep following changes, until Ctrl-C");
}

void add_thumbnails(CLI::App& command, Graphics& graphics) {
  add_choice(command, "--thumbnails", graphics,
             {{"auto", detect_graphics()},
              {"none", Graphics::none},
              {"kitty", Graphics::kitty},
              {"iterm", Graphics::iterm},
              {"sixel", Graphics::sixel}},
             "How to draw photos: auto, none, kitty, iterm or sixel");
}

/// Returns the option --agent.
CLI::Option* add_seeking(CLI::App& command, SeekingArguments& seeking) {
  const std::string group = "With a language model (see: shoebox settings)";
  CLI::Option* agent =
      command.add_flag("--agent", seeking.uses_agent, "Let the model search with tools, in turns")
          ->group(group);
  const auto add_number = [&](const char* name, auto& value, const char* help) {
    command.add_option(name, value, help)->check(whole_number())->type_name("N")->group(group);
  };
  add_number("--runs", seeking.runs, "Run it N times at once, up to 8, and vote");
  add_number("--turns", seeking.turns, "The most turns of a run. Default and most: 30");
  add_number("--seconds", seeking.seconds, "The longest that a run may take. Default: 600");
  add_number("--tokens", seeking.tokens, "The most tokens of a run. Default: 1000000");
  command.add_option("--trace", seeking.trace, "Add every step to this file, as JSON lines")
      ->check(not_empty())
      ->type_name("FILE")
      ->group(group);
  command.final_callback([&seeking] {
    if (seeking.sets_anything() && !seeking.uses_model()) {
      throw CLI::ValidationError("--runs, --turns, --seconds, --tokens and --trace need --agent");
    }
  });
  return agent;
}

void add_search(CLI::App& app, CommandLine& arguments) {
  CLI::App& search = *app.add_subcommand("search", "Find photos by what they show, where and when");
  search.footer(search_examples);
  SearchRequest& request = arguments.search.request;
  CLI::Option* words =
      search.add_option("TEXT", arguments.words, "A sentence in English or Chinese")
          ->take_all()
          ->type_name("");
  search.add_flag("--plan", request.text_is_plan, "Take the text as a plan, as searches print it");
  search.add_option("--like", request.like, "Find photos that resemble this picture")
      ->type_name("FILE");
  add_choice(search, "--sort", request.order,
             {{"score", SortOrder::score},
              {"newest", SortOrder::newest},
              {"date", SortOrder::newest},
              {"oldest", SortOrder::oldest}},
             "score (the default), newest (or date), or oldest");
  search.add_option("-n,--limit", request.limit, "Give at most N matches")
      ->check(whole_number())
      ->type_name("N");
  search.add_option("--rank", request.rank, "Give the best N photos, matching or not")
      ->check(whole_number())
      ->type_name("N");
  add_thumbnails(search, arguments.search.graphics);
  search
      .add_flag("--stdin", arguments.search.reads_lines, "Search for each line of standard input")
      ->excludes(words);
  add_zero_flag(search, arguments);
  CLI::Option* agent = add_seeking(search, arguments.search.seeking);
  search
      .add_flag("--one-plan", arguments.search.seeking.writes_one_plan,
                "Cheaper: it writes one plan, then looks at the borderline photos")
      ->group(agent->get_group());
}

void add_ask(CLI::App& app, CommandLine& arguments) {
  CLI::App& ask = *app.add_subcommand("ask", "Answer a question, with the photos as evidence");
  ask.footer(ask_examples);
  AskRequest& request = arguments.ask.request;
  CLI::Option* words = ask.add_option("TEXT", arguments.words, "A question in English or Chinese")
                           ->take_all()
                           ->type_name("");
  ask.add_option("--image", request.image, "The picture that \"this\" refers to")
      ->check(not_empty())
      ->type_name("FILE");
  ask.add_option("--depth", request.depth,
                 "For an open question, how many edges to follow. Default: 2")
      ->check(whole_number())
      ->type_name("N");
  ask.add_option("--width", request.width, "And how many paths to keep at each. Default: 4")
      ->check(whole_number())
      ->type_name("N");
  add_thumbnails(ask, arguments.ask.graphics);
  ask.add_flag("--stdin", arguments.ask.reads_lines, "Answer each line of standard input")
      ->excludes(words);
  CLI::Option* agent = add_seeking(ask, arguments.ask.seeking);
  ask.add_flag("--no-model", arguments.ask.keeps_from_model,
               "Do not send an open question to the language model that you have set")
      ->excludes(agent);
}

void add_mcp(CLI::App& app, McpArguments& arguments) {
  CLI::App& mcp = *app.add_subcommand(
      "mcp", "Let an assistant search the photos, by the Model Context Protocol");
  mcp.footer("A hosted assistant sends whatever the tools return to its maker's servers.");
  mcp.add_flag("--allow-writes", arguments.allows_writes,
               "Also let it name people, make albums and correct dates");
  mcp.add_flag("--no-pictures", arguments.withholds_pictures, "Give it text only");
}

void add_parameter(CLI::App& command, const Parameter& parameter, Arguments& given) {
  const auto keep = [&given, name = parameter.name](const std::vector<std::string>& values) {
    given.values[name] = values;
  };
  if (parameter.kind == ParameterKind::flag) {
    command.add_flag_callback(parameter.name, [keep] { keep({}); }, parameter.help);
    return;
  }
  CLI::Option* option = nullptr;
  if (parameter.kind == ParameterKind::texts) {
    option =
        command.add_option_function<std::vector<std::string>>(parameter.name, keep, parameter.help);
    // An option is repeated for each value, so that it cannot swallow what follows it.
    option->take_all()->allow_extra_args(option->get_positional());
  } else {
    const auto keep_one = [keep](const std::string& value) { keep({value}); };
    option = command.add_option_function<std::string>(parameter.name, keep_one, parameter.help);
  }
  if (parameter.kind == ParameterKind::whole_number) {
    option->check(whole_number());
  }
  option->required(parameter.is_required)->type_name(parameter.value_name);
}

void add_operation(CLI::App& app, const Operation& operation, CommandLine& arguments) {
  const std::size_t space = operation.name.find(' ');
  const bool is_in_family = space != std::string::npos;
  CLI::App& parent = is_in_family ? *app.get_subcommand(operation.name.substr(0, space)) : app;
  CLI::App& command = *parent.add_subcommand(operation.name.substr(is_in_family ? space + 1 : 0),
                                             operation.summary);
  command.require_subcommand(0, 1);
  command.preparse_callback([&](std::size_t) { arguments.operation = &operation; });
  for (const Parameter& parameter : operation.parameters) {
    add_parameter(command, parameter, arguments.given);
  }
  command.footer(operation.examples.empty()
                     ? ""
                     : fmt::format("Examples:\n  {}", fmt::join(operation.examples, "\n  ")));
}

void add_commands(CLI::App& app, CommandLine& arguments) {
  app.fallthrough()->require_subcommand(0, 1);
  app.get_formatter()->enable_footer_formatting(false);
  app.set_version_flag("--version", "shoebox " SHOEBOX_VERSION);
  // An alias may set an option that its user then overrides.
  app.option_defaults()->take_last();
  add_common_options(app, arguments);
  add_serve(app, arguments);
  add_index(app, arguments);
  add_search(app, arguments);
  add_ask(app, arguments);
  add_mcp(app, arguments.mcp);
  add_zero_flag(*app.add_subcommand("list", "List every photo, oldest first"), arguments);
  app.add_subcommand("status", "Tell what the library holds, and what is left to do");
  for (const Operation& operation : arguments.operations) {
    if (operation.offered != Offered::programs_only) {
      add_operation(app, operation, arguments);
    }
  }
  app.footer(overview);
}

/// Serves --manual and --complete, which are for the build and the shells, and so not in the help.
bool print_reference(CLI::App& app, const std::vector<std::string>& words) {
  if (words.empty() || (words[0] != "--manual" && words[0] != "--complete")) {
    return false;
  }
  const CommandTree program = tree_of(app);
  std::string text = words[0] == "--manual"
                         ? manual_page(program, SHOEBOX_VERSION)
                         : completions(program, {words.begin() + 1, words.end()});
  text.pop_back();
  print_line(text);
  flush_output();
  return true;
}

}  // namespace

std::optional<ExitStatus> read_command_line(int count, char** words, CommandLine& arguments) {
  CLI::App app("Shoebox: private, local search over your own photos.", "shoebox");
  add_commands(app, arguments);
  if (print_reference(app, {words + 1, words + count})) {
    return ExitStatus::success;
  }

  try {
    app.parse(count, words);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return ExitStatus::success;
  } catch (const CLI::ParseError& mistake) {
    const auto chosen = app.get_subcommands();
    const std::string first_word = chosen.empty() ? "" : chosen.front()->get_name();
    const std::string command = arguments.operation ? arguments.operation->name : first_word;
    std::string_view cause = mistake.what();
    constexpr std::string_view own_name = "shoebox: ";
    cause.remove_prefix(cause.starts_with(own_name) ? own_name.size() : 0);
    print_error(fmt::format("{}\nFor what is accepted, run: shoebox {}--help", cause,
                            command.empty() ? "" : command + " "));
    return ExitStatus::failure;
  }
  if (app.get_subcommands().empty()) {
    print_message(app.help());
    return ExitStatus::failure;
  }
  arguments.command = app.get_subcommands().front()->get_name();
  return std::nullopt;
}

}  // namespace shoebox::cli
