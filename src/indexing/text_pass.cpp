#include "indexing/text_pass.h"

#include <utility>

#include <fmt/format.h>

#include "base/disk.h"
#include "indexing/read_ahead.h"
#include "indexing/settle.h"
#include "life/words/printed_text.h"
#include "perceive/text/text_reader.h"

namespace shoebox {
namespace {

constexpr std::size_t backlog = 8;
/// A fraction of a second's work, for which nothing else can write to the library.
constexpr std::size_t judged_together = 2000;

const TextReader& reader_of(Run& run, const OptionalModel& model) {
  if (!run.text_reader) {
    run.text_reader = std::make_shared<const TextReader>(model);
  }
  return *run.text_reader;
}

class TextPass {
 public:
  TextPass(Run& run, const OptionalModel& model, std::span<const TextJob> jobs)
      : run_(run), reader_(reader_of(run, model)), model_name_(model.name), jobs_(jobs) {}

  void run() {
    report(0);
    run_.crew.run({.count = jobs_.size(),
                   .make_task = [this](std::size_t index) { return make_task(jobs_[index]); },
                   .backlog = backlog,
                   .on_advance = [this](std::size_t done) { advance(done); }});
    commit();
  }

 private:
  Crew::Task make_task(const TextJob& job) {
    const PictureJob source = run_.library.pictures().job_for(job.item);
    return read_ahead_.prepare(source, [this, job, source](Workbench& bench) {
      const DecodeRequest request{.orientation = source.orientation,
                                  .wants_hash = false,
                                  .picture_side = TextReader::side_for(job.width, job.height)};
      for (const StoredFile& copy : source.copies) {
        if (const auto text = read(copy.path, request, bench)) {
          return Crew::Completion(
              [this, read = PictureText{job.item, *text, words::keys_of_print(*text)}] {
                texts_.push_back(read);
              });
        }
      }
      return Crew::Completion();
    });
  }

  /// Runs on a worker. Nothing when this copy cannot be read just now, and no text when it never
  /// will be.
  std::optional<std::string> read(const std::filesystem::path& file, const DecodeRequest& request,
                                  Workbench& bench) {
    if (!can_be_reached(file, bench.is_cancelled)) {
      return std::nullopt;
    }
    try {
      return reader_.read(bench.decoder.decode(file, request).picture, bench.is_cancelled);
    } catch (const FileError& error) {
      if (bench.is_cancelled() || error.failure() == FileFailure::vanished) {
        return std::nullopt;
      }
      run_.reporter.warn(file, error.what());
      return is_lasting(error.failure()) ? std::optional<std::string>("") : std::nullopt;
    }
  }

  void advance(std::size_t done) {
    report(done);
    pacer_.run_if_due([this] {
      commit();
      settle_new_corrections(run_);
    });
  }

  void report(std::size_t done) {
    run_.reporter.progress(IndexPhase::reading_text, static_cast<std::int64_t>(done),
                           static_cast<std::int64_t>(jobs_.size()));
  }

  void commit() { run_.library.writing().store(std::exchange(texts_, {}), model_name_); }

  Run& run_;
  const TextReader& reader_;
  std::string model_name_;
  std::span<const TextJob> jobs_;
  std::vector<PictureText> texts_;
  Pacer pacer_;
  ReadAhead read_ahead_{ReadAhead::for_pictures(run_.crew)};
};

void read_likely_pictures(Run& run, const PathFilter& is_wanted) {
  const auto warn = [&](const std::string& message) { run.reporter.warn({}, message); };
  const auto model = find_optional_model(ocr_role(), run.reporter.model_settings(), warn);
  if (!model) {
    return;
  }
  const std::vector<TextJob> jobs = run.library.writing().unread(model->name, is_wanted);
  try {
    if (!jobs.empty()) {
      TextPass(run, *model, jobs).run();
    }
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::unsupported) {
      throw;
    }
    warn(fmt::format("{}. {}", ocr_role().loss, error.what()));
  }
}

}  // namespace

void judge_new_pictures(Run& run, const PictureModel& model) {
  WritingStore& store = run.library.writing();
  const std::vector<ItemId> items = store.unjudged(TextGate::version);
  if (items.empty()) {
    return;
  }
  const TextGate gate(model.embed_phrases);
  for (std::span<const ItemId> rest = items; !rest.empty() && !run.is_stopped();) {
    const auto some = rest.first(std::min(rest.size(), judged_together));
    store.judge(some, TextGate::version,
                [&](const PictureLook& look) { return gate.admits(look.kind, look.embedding); });
    rest = rest.subspan(some.size());
  }
}

void read_texts(Run& run, const PictureModel& model, const PathFilter& is_wanted) {
  if (!model.embed_phrases || run.is_stopped()) {
    return;
  }
  try {
    judge_new_pictures(run, model);
    if (!run.is_stopped() && run.library.writing().has_likely_pictures()) {
      read_likely_pictures(run, is_wanted);
    }
  } catch (const Stopped&) {
    // A model was still being prepared.
    return;
  }
}

}  // namespace shoebox
