#include "records.h"

namespace shoebox::python {

Records::Field Records::optional_text(const char* name, const std::string& text) {
  return {name, text.empty() ? nb::none() : text_of(text)};
}

nb::object Records::make(const char* class_name, Fields fields, Fields more) const {
  const nb::dict arguments;
  for (const Fields& some : {fields, more}) {
    for (const Field& one : some) {
      arguments[one.name] = one.value;
    }
  }
  return classes_.attr(class_name)(**arguments);
}

nb::object Records::drawable(nb::object record) const {
  // Not by assignment, which a frozen dataclass refuses.
  if (library_ &&
      PyObject_GenericSetAttr(record.ptr(), nb::str("_library").ptr(), library_.ptr()) != 0) {
    throw nb::python_error();
  }
  return record;
}

nb::object Records::operator()(std::chrono::local_seconds time) const {
  const auto day = std::chrono::floor<std::chrono::days>(time);
  const std::chrono::year_month_day date(day);
  const std::chrono::hh_mm_ss clock(time - day);
  return datetime_.attr("datetime")(static_cast<int>(date.year()),
                                    static_cast<unsigned>(date.month()),
                                    static_cast<unsigned>(date.day()), clock.hours().count(),
                                    clock.minutes().count(), clock.seconds().count());
}

nb::object Records::operator()(std::chrono::local_days day) const {
  return (*this)(std::chrono::local_seconds(day)).attr("date")();
}

nb::object Records::operator()(std::chrono::duration<double> span) const {
  return datetime_.attr("timedelta")("seconds"_a = span.count());
}

nb::object Records::operator()(const Progress& progress) const {
  return make("Progress", {
                              field("step", progress.step),
                              field("done", progress.done),
                              field("total", progress.total),
                              field("counts_bytes", progress.counts_bytes),
                          });
}

nb::object Records::operator()(const IndexSummary& summary) const {
  return make("IndexSummary", {
                                  field("added", summary.added),
                                  field("changed", summary.changed),
                                  field("moved", summary.moved),
                                  field("removed", summary.removed),
                                  field("unchanged", summary.unchanged),
                                  field("duplicates", summary.duplicates),
                                  field("unreadable", summary.unreadable),
                                  field("embedded", summary.embedded),
                                  field("total", summary.total),
                                  field("was_stopped", summary.was_stopped),
                              });
}

nb::object Records::operator()(const RootStatus& root) const {
  return make("Root", {
                          field("path", root.path),
                          field("is_offline", root.is_offline),
                      });
}

nb::object Records::operator()(const Problem& problem) const {
  return make("Problem", {
                             field("path", problem.path),
                             field("message", problem.message),
                         });
}

nb::object Records::operator()(const LibraryStatus& status) const {
  return make("Status", {
                            field("items", status.items),
                            field("with_date", status.with_date),
                            field("with_position", status.with_position),
                            field("with_estimated_position", status.with_estimated_position),
                            field("embedded", status.embedded),
                            field("waiting", status.waiting),
                            field("events", status.events),
                            field("earliest", status.earliest),
                            field("latest", status.latest),
                            field("roots", status.roots),
                            field("problems", status.problems),
                            field("bytes_on_disk", status.bytes_on_disk),
                            field("thumbnail_bytes", status.thumbnail_bytes),
                            optional_text("embedding_model", status.embedding_model),
                            field("format_version", status.format_version),
                        });
}

nb::object Records::operator()(const Photo& photo) const {
  return drawable(make("Photo", {
                                    field("id", photo.id),
                                    field("path", photo.path),
                                    field("kind", photo.kind),
                                    field("taken", photo.taken),
                                    field("has_clock_time", photo.has_clock_time),
                                    field("utc_offset", photo.utc_offset),
                                    field("latitude", photo.latitude),
                                    field("longitude", photo.longitude),
                                    field("width", photo.width),
                                    field("height", photo.height),
                                    optional_text("caption", photo.caption),
                                    field("people", photo.people),
                                    field("is_offline", photo.is_offline),
                                }));
}

nb::object Records::operator()(const Hit& hit) const {
  return make("Hit", {
                         field("photo", hit.photo),
                         field("score", hit.score),
                         field("why", hit.why),
                         optional_text("fails", hit.fails),
                         optional_text("place", hit.place),
                         field("place_is_estimated", hit.place_is_estimated),
                         field("video_time", hit.video_time),
                         field("stacked", gallery(hit.stacked)),
                     });
}

nb::object Records::operator()(const OtherReading& reading) const {
  return make("OtherReading", {
                                  field("plan", reading.plan),
                                  field("description", reading.description),
                                  field("match_count", reading.match_count),
                              });
}

nb::object Records::operator()(const SearchStep& step) const {
  return make("SearchStep", {
                                field("plan", step.plan),
                                field("description", step.description),
                                field("count", step.count),
                                field("anchors", gallery(step.anchors)),
                            });
}

nb::object Records::operator()(const SearchResult& result) const {
  return make("SearchResult", {
                                  field("plan", result.plan),
                                  field("description", result.description),
                                  field("sources", result.sources),
                                  field("matches", gallery(result.matches)),
                                  field("match_count", result.match_count),
                                  field("near", gallery(result.near)),
                                  field("ranked", gallery(result.ranked)),
                                  optional_text("reason", result.reason),
                                  field("notes", result.notes),
                                  field("other_readings", result.other_readings),
                                  field("steps", result.steps),
                                  field("time_taken", result.time_taken),
                              });
}

nb::object Records::operator()(const TallyLine& line) const {
  return make("TallyLine", {
                               field("label", line.label),
                               field("count", line.count),
                           });
}

nb::object Records::operator()(const Fact& fact) const {
  return make("Fact", {
                          field("text", fact.text),
                          field("origin", fact.origin),
                          field("photo_ids", fact.photos),
                      });
}

nb::object Records::operator()(const Answer& answer) const {
  return make("Answer", {
                            field("answer", answer.answer),
                            field("is_known", answer.is_known),
                            field("text", answer.text),
                            optional_text("unit", answer.unit),
                            optional_text("plan", answer.plan),
                            field("evidence", gallery(answer.evidence)),
                            field("evidence_count", answer.evidence_count),
                            field("tally", answer.tally),
                            optional_text("tally_unit", answer.tally_unit),
                            field("facts", answer.facts),
                            field("is_written", answer.is_written),
                            field("time_taken", answer.time_taken),
                        });
}

nb::object Records::operator()(const KnownPerson& person) const {
  return drawable(make("Person", {
                                     field("handle", person.handle),
                                     optional_text("name", person.name),
                                     field("aliases", person.aliases),
                                     field("kind", person.kind),
                                     optional_text("role", person.role),
                                     field("role_is_suggested", person.role_is_suggested),
                                     field("is_hidden", person.is_hidden),
                                     field("born", person.born),
                                     field("photo_ids", person.photos),
                                     field("cover_id", person.cover),
                                     field("plan", person.plan),
                                 }));
}

nb::object Records::episode(const char* class_name, const LifeEvent& event, Fields more) const {
  return drawable(make(class_name,
                       {
                           field("id", event.id),
                           field("title", event.title),
                           field("title_is_given", event.title_is_given),
                           field("summary", event.summary),
                           field("start", event.start),
                           field("end", event.end),
                           optional_text("place", event.place),
                           field("people", event.people),
                           field("tags", event.tags),
                           field("photo_ids", event.photos),
                           field("cover_id", event.cover),
                           field("plan", event.plan),
                       },
                       more));
}

nb::object Records::operator()(const LifeEvent& event) const {
  return episode("Event", event, {});
}

nb::object Records::operator()(const Trip& trip) const {
  return episode("Trip", trip.whole, {field("legs", trip.legs)});
}

nb::object Records::operator()(const TripLeg& leg) const {
  return make("Leg", {
                         optional_text("place", leg.place),
                         field("first_day", leg.first_day),
                         field("last_day", leg.last_day),
                         field("photo_ids", leg.photos),
                     });
}

nb::object Records::operator()(const GraphNode& node) const {
  return make("Node", {
                          field("id", node.id),
                          field("kind", node.kind),
                          field("label", node.label),
                          field("origin", node.origin),
                          field("photo_ids", node.photos),
                      });
}

nb::object Records::operator()(const GraphEnd& end) const {
  return make("End", {
                         field("role", end.role),
                         field("node", end.node),
                     });
}

nb::object Records::operator()(const GraphEdge& edge) const {
  return make("Edge", {
                          field("relation", edge.relation),
                          field("ends", edge.ends),
                          field("sentence", edge.sentence),
                          optional_text("reason", edge.reason),
                          field("origin", edge.origin),
                          field("photo_ids", edge.photos),
                      });
}

nb::object Records::operator()(const GraphPart& part) const {
  return make("Graph", {
                           field("nodes", part.nodes),
                           field("edges", part.edges),
                           field("left_out", part.left_out),
                       });
}

}  // namespace shoebox::python
