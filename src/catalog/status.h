#pragma once

#include "catalog/catalog.h"
#include "catalog/library_folder.h"
#include "catalog/sql/database.h"

namespace shoebox {

LibraryStatus read_status(sql::Database& database, const LibraryFolder& folder);

}  // namespace shoebox
