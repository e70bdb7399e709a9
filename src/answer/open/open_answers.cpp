#include "answer/open/open_answers.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "answer/open/linking.h"
#include "answer/open/retrieval.h"
#include "answer/reading/words.h"
#include "answer/sets/finding.h"
#include "answer/sets/shares.h"
#include "answer/sets/things.h"
#include "query/language/reader.h"
#include "shoebox/error.h"

namespace shoebox::answer {
namespace {

using Stems = std::set<std::string>;

Stems stem_set(const std::string& text) {
  const std::vector<std::string> stems = stems_of(text);
  return {stems.begin(), stems.end()};
}

/// A question, taken apart to be laid against facts.
struct Asking {
  /// "when", "where", "whether"… by the phrasebook.
  Bindings wants;
  std::set<graph::NodeId> people;
  Stems stems;
};

Asking asking_of(Inquiry& inquiry, const std::string& text) {
  const Mentions mentions = mentions_in(inquiry, text);
  Asking asking{.wants = matcher_for(text, inquiry.context).whole("wants").value_or(Bindings{}),
                .stems = stem_set(mentions.rest)};
  for (const PersonIndex person : mentions.people) {
    asking.people.insert(inquiry.graph.node_of(person));
  }
  if (mentions.has_me) {
    asking.people.insert(inquiry.graph.node_called("me"));
  }
  return asking;
}

/// Takes one end of a fact out of a question. False when the question does not mention it.
bool take_mention(Inquiry& inquiry, const std::string& name, Asking& asking) {
  if (asking.people.erase(inquiry.graph.node_called(name)) > 0) {
    return true;
  }
  const Stems stems = stem_set(name);
  if (stems.empty() || !std::ranges::includes(asking.stems, stems)) {
    return false;
  }
  std::erase_if(asking.stems, [&stems](const std::string& stem) { return stems.contains(stem); });
  return true;
}

/// The object as an answer, or nothing when it is not of the kind that is wanted.
std::string object_as_wanted(Inquiry& inquiry, const graph::StatedFact& fact,
                             const Bindings& wants) {
  const bool is_time = matcher_for(fact.object, inquiry.context).whole("known_time").has_value();
  if (is_time) {
    const Plan time = read_sentence(fact.object, inquiry.context).front().plan;
    const auto& dates = time.as<When>()->dates;
    const bool is_one_day = dates && dates->first == dates->last;
    return wants.has("where") ? "" : is_one_day ? iso_day(dates->first) : fact.object;
  }
  const bool fits =
      !wants.has("when") &&
      (!wants.has("where") || plain_matcher(fact.relation).whole("expects_place")) &&
      (!wants.has("amount") || fact.object.find_first_of("0123456789") != std::string::npos);
  return fits ? fact.object : "";
}

std::string answer_by(Inquiry& inquiry, const graph::StatedFact& fact, Asking asking) {
  const bool has_subject = take_mention(inquiry, fact.subject, asking);
  const bool has_object = take_mention(inquiry, fact.object, asking);
  const Stems relation = stem_set(fact.relation);
  for (const std::string& stem : stem_set(asking.wants.text("sort"))) {
    if (!relation.contains(stem)) {
      asking.stems.erase(stem);
    }
  }
  if (!asking.people.empty() || asking.stems != relation || asking.wants.has("reason")) {
    return "";
  }
  if (asking.wants.has("whether")) {
    return has_subject && has_object ? "yes" : "";
  }
  if (has_subject == has_object || relation.empty()) {
    return "";
  }
  const bool wants_someone =
      !asking.wants.has("when") && !asking.wants.has("where") && !asking.wants.has("amount");
  return has_subject ? object_as_wanted(inquiry, fact, asking.wants)
                     : (wants_someone ? fact.subject : "");
}

RowSet photos_behind(const std::vector<graph::Edge>& facts) {
  RowSet rows;
  for (const graph::Edge& fact : facts) {
    rows |= fact.support.origin == graph::Origin::typed ? RowSet{} : fact.support.photos;
  }
  return rows;
}

Verdict nearest_facts(std::vector<graph::Edge> facts) {
  Verdict verdict{.facts = std::move(facts)};
  verdict.evidence = photos_behind(verdict.facts);
  verdict.text = fmt::format(
      "Neither the photos nor anything that you typed answers that.{} To add a fact, run: shoebox "
      "remember",
      verdict.facts.empty() ? "" : " These are the nearest facts.");
  return verdict;
}

/// An answer that cites no fact is not accepted.
Verdict answer_with(Guide& guide, Inquiry& inquiry, const std::string& question) {
  constexpr std::size_t most_photos_shown = 4;
  Retrieved retrieved = retrieve_with(guide, inquiry, question);
  if (retrieved.facts.empty()) {
    return nearest_facts(retrieve_facts(inquiry, question));
  }
  std::vector<std::string> sentences;
  std::ranges::transform(retrieved.facts, std::back_inserter(sentences), &graph::Edge::sentence);
  retrieved.sources.resize(std::min(retrieved.sources.size(), most_photos_shown));
  std::vector<ItemId> photos;
  std::ranges::transform(retrieved.sources, std::back_inserter(photos),
                         [&inquiry](Row row) { return inquiry.snapshot().item(row); });

  const WrittenAnswer written = guide.write(question, sentences, photos);
  if (written.answer.empty() || written.cited.empty()) {
    return nearest_facts(std::move(retrieved.facts));
  }
  Verdict verdict{.answer = written.answer,
                  .text = (written.text.empty() ? written.answer : written.text) +
                          " (Written by a language model.)",
                  .is_written = true};
  for (const std::size_t place : written.cited) {
    verdict.facts.push_back(retrieved.facts.at(place));
  }
  verdict.evidence = photos_behind(verdict.facts);
  return verdict;
}

}  // namespace

std::optional<Verdict> answer_from_facts(Inquiry& inquiry, const Question& question) {
  if (inquiry.graph.facts().empty()) {
    return std::nullopt;
  }
  const Asking asking = asking_of(inquiry, question.text);
  Verdict verdict;
  std::vector<Share> answers;
  std::vector<std::string> sentences;
  for (const graph::StatedFact& fact : inquiry.graph.facts()) {
    if (std::string answer = answer_by(inquiry, fact, asking); !answer.empty()) {
      answers.push_back({std::move(answer)});
      sentences.push_back(fact.sentence);
      verdict.facts.push_back(inquiry.graph.edge_of(fact));
      for (const graph::End& end : verdict.facts.back().ends) {
        verdict.evidence |= inquiry.graph.node(end.node).value().support.photos;
      }
    }
  }
  if (answers.empty()) {
    return std::nullopt;
  }
  verdict.answer = asking.wants.has("whether") ? "yes" : labels_of(answers);
  verdict.text = fmt::format("You said: \"{}\"", fmt::join(sentences, "\", and \""));
  return verdict;
}

Verdict answer_open(Inquiry& inquiry, const Question& question) {
  std::string failure;
  try {
    if (Guide* guide = inquiry.find_guide ? inquiry.find_guide() : nullptr) {
      return answer_with(*guide, inquiry, question.text);
    }
  } catch (const Error& error) {
    failure = fmt::format("The language model could not help. {} ", error.what());
  }
  Verdict verdict = nearest_facts(retrieve_facts(inquiry, question.text));
  verdict.text.insert(0, failure);
  return verdict;
}

Verdict answer_doings(Inquiry& inquiry, const Question& question) {
  const Found found = find_set(inquiry, question.set, Focus::as_worded);
  if (found.rows.isEmpty() || found.plan.as<Everything>()) {
    return found.rows.isEmpty() ? none_found(inquiry, found) : answer_open(inquiry, question);
  }
  std::vector<graph::Node> events;
  const std::size_t most_events = inquiry.beam.depth * inquiry.beam.width;
  for (const graph::NodeId& id : inquiry.graph.largest_events_of(found.rows, most_events)) {
    events.push_back(inquiry.graph.node(id).value());
  }
  const std::size_t event_count = inquiry.graph.count_events_of(found.rows);
  Verdict verdict{.plan = found.plan};
  for (const graph::Node& event : events) {
    verdict.facts.push_back(inquiry.graph.happening(event.id));
    if (event.support.origin == graph::Origin::typed) {
      verdict.tally.push_back({event.label, event.support.photos});
    } else if (std::string caption = inquiry.graph.caption_of(event.support.photos & found.rows);
               !caption.empty()) {
      verdict.tally.push_back({std::move(caption), event.support.photos});
    }
  }
  verdict.evidence = photos_behind(verdict.facts);
  const bool has_titles = !verdict.tally.empty();
  if (!has_titles) {
    verdict.tally = things_in(inquiry.evaluator, inquiry.senses, verdict.evidence, "");
  }
  rank(inquiry, verdict.tally, Unit::moment);
  verdict.answer = labels_of(verdict.tally);
  verdict.text =
      fmt::format("{} with {}. {}", counted(event_count, Unit::event), photos_that(found.plan),
                  !verdict.is_known() ? "None has a title or a caption, or shows anything plain."
                  : has_titles        ? "You called them: " + verdict.answer + "."
                                      : "They show: " + verdict.answer + ".");
  return verdict;
}

}  // namespace shoebox::answer
