#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "catalog/catalog.h"

namespace shoebox {

/// Empty when none was kept, or when photos, faces or notes about people have changed since.
std::string read_kept_census(const Catalog& catalog);

/// The same for as long as nothing changes that goes into a census. Empty when that cannot be told.
std::optional<std::int64_t> read_census_ticket(const Catalog& catalog);

/// Keeps what `work_out` returns, unless the library changes meanwhile. No lock is held as it runs.
void keep_census(const std::filesystem::path& folder, const std::function<std::string()>& work_out);

}  // namespace shoebox
