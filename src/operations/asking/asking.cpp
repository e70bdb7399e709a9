#include "operations/asking/asking.h"

#include <algorithm>

#include <fmt/format.h>

#include "agent/writing/model_guide.h"
#include "answer/answering.h"
#include "answer/reading/question_reader.h"
#include "answer/reading/words.h"
#include "catalog/row_sets.h"
#include "operations/asking/given_picture.h"
#include "operations/asking/stored_graph.h"
#include "operations/json.h"
#include "operations/searching.h"
#include "query/plan/notation.h"
#include "query/plan/wording.h"

namespace shoebox {
namespace {

constexpr int deepest_beam = 4;
constexpr int widest_beam = 20;
constexpr std::size_t most_evidence = 200;

void check_beam(const AskRequest& request) {
  if (request.depth < 1 || request.depth > deepest_beam || request.width < 1 ||
      request.width > widest_beam) {
    throw Error(ErrorKind::bad_input,
                fmt::format("The depth must be from 1 to {}, and the width from 1 to {}.",
                            deepest_beam, widest_beam));
  }
}

/// The surest first; but each line of the tally has its turn, so that none goes uncited.
std::vector<Finding> evidence_of(Evaluator& evaluator, const answer::Verdict& verdict) {
  const Selection none;
  const Selection& found = verdict.plan ? evaluator.whole(*verdict.plan) : none;
  const auto score_of = [&found](Row row) {
    return found.matches.contains(row) ? found.score(row) : 1.0F;
  };
  std::vector<std::tuple<std::size_t, float, Row>> turns;
  const auto add = [&](const RowSet& rows) {
    std::vector<std::pair<float, Row>> surest;
    for_each_row(rows, [&](Row row) {
      if (!found.scores.empty() || surest.size() < most_evidence) {
        surest.emplace_back(-score_of(row), row);
      }
    });
    const std::size_t count = std::min(surest.size(), most_evidence);
    std::ranges::partial_sort(surest, surest.begin() + count);
    for (std::size_t turn = 0; turn < count; ++turn) {
      turns.emplace_back(turn, surest[turn].first, surest[turn].second);
    }
  };
  RowSet left = verdict.evidence;
  for (const answer::Share& share : verdict.tally) {
    add(share.rows & left);
    left -= share.rows;
  }
  for (const graph::Edge& fact : verdict.facts) {
    add(fact.support.photos & left);
    left -= fact.support.photos;
  }
  add(left);
  const std::size_t count = std::min(turns.size(), most_evidence);
  std::ranges::partial_sort(turns, turns.begin() + count);
  turns.resize(count);

  const std::string why = verdict.plan ? describe(*verdict.plan) : "";
  std::vector<Finding> findings;
  findings.reserve(turns.size());
  for (const auto& [turn, negated_score, row] : turns) {
    findings.push_back({.row = row,
                        .score = -negated_score,
                        .why = found.matches.contains(row) ? why : "bearing on the question"});
  }
  return findings;
}

Answer answer_of(Searcher& searcher, Evaluator& evaluator, const answer::Verdict& verdict) {
  Answer result{.text = verdict.text,
                .plan = verdict.plan ? print_plan(*verdict.plan) : "",
                .evidence = searcher.hits_of(evidence_of(evaluator, verdict)),
                .evidence_count = verdict.evidence.cardinality(),
                .is_written = verdict.is_written};
  if (verdict.is_known()) {
    result.answer = verdict.answer;
    result.is_known = true;
    result.unit =
        name_of(verdict.unit == answer::Unit::holiday ? answer::Unit::time : verdict.unit);
  }
  for (const answer::Share& share : verdict.tally) {
    result.tally.push_back({share.label, share.count});
    result.tally_unit = name_of(verdict.tally_unit);
  }
  for (const graph::Edge& edge : verdict.facts) {
    result.facts.push_back({edge.sentence, std::string(name_of(edge.support.origin)),
                            ids_of(evaluator.snapshot(), edge.support.photos)});
  }
  return result;
}

}  // namespace

std::unique_ptr<answer::Guide> guide_of(const Consulting& consulting, const Catalog& catalog) {
  std::unique_ptr<ChatModel> model = consulting.connect ? consulting.connect() : nullptr;
  if (!model) {
    return nullptr;
  }
  const PictureSource thumbnails = [&catalog](ItemId photo) { return catalog.thumbnail(photo); };
  return make_model_guide(std::move(model), consulting.shows_pictures ? thumbnails : nullptr);
}

JsonObject answer_object(const AskRequest& request, const Answer& answer) {
  const auto line_object = [](const TallyLine& line) {
    return JsonObject().text("label", line.label).integer("count", line.count);
  };
  const auto fact_object = [](const Fact& fact) {
    return JsonObject()
        .text("text", fact.text)
        .text("origin", fact.origin)
        .integers("photos", fact.photos);
  };
  return JsonObject()
      .text("question", request.text)
      .text("answer", answer.answer)
      .text("text", answer.text)
      .text_or_null("unit", answer.unit)
      .text("plan", answer.plan)
      .objects("evidence", answer.evidence, hit_object)
      .integer("evidence_count", answer.evidence_count)
      .objects("tally", answer.tally, line_object)
      .text_or_null("tally_unit", answer.tally_unit)
      .objects("facts", answer.facts, fact_object)
      .flag("written_by_model", answer.is_written)
      .real("ms", answer.time_taken.count(), 2);
}

Consulting consulting_endpoint() {
  return {.connect = [] {
    const EndpointSettings endpoint = load_user_settings().endpoint;
    return endpoint.url.empty() ? nullptr : connect_endpoint(endpoint);
  }};
}

Answer ask(Workspace& workspace, const AskRequest& request, const Consulting& consulting) {
  const auto start = std::chrono::steady_clock::now();
  check_beam(request);
  StoredGraph stored(workspace);
  Searcher& searcher = workspace.searcher();
  answer::Inquiry inquiry{.evaluator = stored.evaluator(),
                          .context = searcher.context(workspace.today()),
                          .senses = stored.senses(),
                          .graph = stored.graph(),
                          .beam = {request.depth, request.width}};
  std::unique_ptr<answer::Guide> guide;
  inquiry.find_guide = [&] {
    guide = guide_of(consulting, workspace.catalog());
    return guide.get();
  };
  const answer::Question question =
      answer::read_question(request.text, inquiry.context, request.image.has_value());
  if (request.image) {
    inquiry.picture = look_at_picture(workspace, stored.evaluator().life(), *request.image);
  }
  Answer result = answer_of(searcher, stored.evaluator(), answer_question(inquiry, question));
  result.time_taken = std::chrono::steady_clock::now() - start;
  return result;
}

bool wants_an_answer(Workspace& workspace, const std::string& text) {
  if (!answer::plain_matcher(text).whole("wants_an_answer")) {
    return false;
  }
  workspace.life();
  const answer::Question question =
      answer::read_question(text, workspace.searcher().context(workspace.today()), false);
  return question.asked != answer::Asked::description && question.asked != answer::Asked::open;
}

std::string to_json(const AskRequest& request, const Answer& answer) {
  return answer_object(request, answer).line();
}

std::string failure_to_json(const AskRequest& request, std::string_view error) {
  return answer_object(request, {.answer = ""}).text("error", error).line();
}

}  // namespace shoebox
