#include "catalog/sql/format.h"

#include <fmt/format.h>

#include "base/utf8.h"

namespace shoebox::sql {
namespace {

// Truncating the log when it is emptied keeps an idle library small. What is deleted is
// overwritten, so that a deleted photo's thumbnail does not linger.
constexpr const char* writer_settings = R"sql(
  PRAGMA journal_mode = WAL;
  PRAGMA journal_size_limit = 0;
  PRAGMA synchronous = FULL;
  PRAGMA secure_delete = ON;
  PRAGMA cache_size = -8192;
)sql";

void migrate(Database& database, const Format& format) {
  Transaction transaction(database, Access::write);
  for (const std::string_view script :
       format.migrations.subspan(stored_version(database, format))) {
    database.run_script(std::string(script));
  }
  database.run_script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                  format.application_id, format.version()));
  transaction.commit();
}

}  // namespace

int stored_version(Database& database, const Format& format) {
  auto header = database.query(
      "SELECT application_id, user_version, EXISTS (SELECT 1 FROM sqlite_schema)"
      " FROM pragma_application_id, pragma_user_version");
  header.next();
  const std::int64_t version = header.integer(1);
  if (version == 0 && header.integer(2) == 0) {
    return 0;
  }
  const std::string file = escape_invalid_utf8(database.file().native());
  if (header.integer(0) != format.application_id || version < 1) {
    throw Error(ErrorKind::bad_input,
                fmt::format("{} belongs to another program. Name a new or empty folder to keep "
                            "the library in.",
                            file));
  }
  if (version > format.version()) {
    throw Error(ErrorKind::unsupported,
                fmt::format("{} has format {}, and this release reads up to format {}. Update "
                            "Shoebox to open it.",
                            file, version, format.version()));
  }
  return static_cast<int>(version);
}

void upgrade(Database& database, const Format& format) {
  const int version = stored_version(database, format);
  if (database.number("PRAGMA page_count") == 0) {
    // Turning the log on would leave a journal, if interrupted, which no reader may roll back.
    database.run_script("PRAGMA journal_mode = MEMORY");
  }
  database.run_script(writer_settings);
  if (version < format.version()) {
    // A migration may replace a table, and must not set off the cascades of those that refer to it.
    database.run_script("PRAGMA foreign_keys = OFF");
    migrate(database, format);
  }
  database.run_script("PRAGMA foreign_keys = ON");
}

}  // namespace shoebox::sql
