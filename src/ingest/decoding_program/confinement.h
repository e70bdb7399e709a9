#pragma once

namespace shoebox {

/// Limits this process's memory, forbids it core dumps, and makes it end as soon as the other end
/// of `socket` closes, even while a decoder hangs.
void confine_this_process(int socket);

}  // namespace shoebox
