#include "catalog/notes/census_cache.h"

#include "catalog/library_folder.h"
#include "catalog/sql/database.h"

namespace shoebox {

std::string read_kept_census(const Catalog& catalog) {
  std::string bytes;
  catalog.read([&](sql::Database& database) {
    if (auto row = database.query("SELECT people FROM census"); row.next()) {
      bytes = row.bytes(0);
    }
  });
  return bytes;
}

std::optional<std::int64_t> read_census_ticket(const Catalog& catalog) {
  std::optional<std::int64_t> ticket;
  catalog.read(
      [&](sql::Database& database) { ticket = database.number("SELECT ticket FROM census"); });
  return ticket;
}

void keep_census(const std::filesystem::path& folder,
                 const std::function<std::string()>& work_out) {
  sql::Database database(LibraryFolder::find(folder).catalog(), sql::Access::write);
  const auto ticket = database.number("SELECT random()");
  database.run("REPLACE INTO census (rowid, ticket) VALUES (1, ?)", ticket);
  const std::string bytes = work_out();
  database.run("UPDATE census SET people = ? WHERE ticket = ?", sql::Blob{bytes}, ticket);
}

}  // namespace shoebox
