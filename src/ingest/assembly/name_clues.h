#pragma once

#include <optional>
#include <string_view>

#include "records/file_facts.h"

namespace shoebox {

/// The first believable year-first date in a file's name, with the time that follows it, or the
/// Unix time in a chat app's name.
std::optional<DateClaim> date_in_name(std::string_view path);

/// Screenshots, panoramas and scans, by the names that devices give them; else `photo`.
MediaKind kind_in_name(std::string_view path);

}  // namespace shoebox
