#include "catalog/write/library_writer.h"

#include "catalog/search/publishing.h"
#include "catalog/sql/format.h"

namespace shoebox {
namespace {

std::unique_ptr<sql::Database> open_catalog(const LibraryFolder& folder) {
  auto database = std::make_unique<sql::Database>(folder.catalog(), sql::Access::write);
  sql::upgrade(*database, sql::catalog_format);
  return database;
}

}  // namespace

LibraryWriter::LibraryWriter(const std::filesystem::path& folder)
    : folder_(LibraryFolder::prepare(folder)),
      lock_(folder_.lock_for_indexing()),
      database_(open_catalog(folder_)),
      files_(*database_),
      assembly_(*database_),
      items_(*database_),
      timeline_(*database_),
      pictures_(*database_, folder_.thumbnails()) {}

void LibraryWriter::publish() {
  publish_generation(*database_, folder_);
}

void LibraryWriter::tidy() {
  tidy_search_files(*database_, folder_);
  // Waits for nobody: with a reader at work, the log is emptied on a later run.
  database_->run_script("PRAGMA busy_timeout = 0; PRAGMA main.wal_checkpoint(TRUNCATE)");
}

}  // namespace shoebox
