#pragma once

#include "catalog/library_folder.h"
#include "catalog/sql/database.h"

namespace shoebox {

/// Writes search files for what has been committed since the last generation, then commits a new
/// one that names them. Does nothing when nothing is new. Needs the indexer's lock.
void publish_generation(sql::Database& database, const LibraryFolder& folder);

/// Repairs the current search files, and deletes all others. Needs the indexer's lock.
void tidy_search_files(sql::Database& database, const LibraryFolder& folder);

}  // namespace shoebox
