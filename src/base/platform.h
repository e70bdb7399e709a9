#pragma once

#include <array>

#include <spawn.h>

#include "base/files.h"

// What Linux does in one call and other systems do otherwise. Child programs inherit none of these
// descriptors. After a failure they are not open, and errno tells why.

namespace shoebox {

/// The reading end, then the writing end.
std::array<Descriptor, 2> make_pipe();

std::array<Descriptor, 2> make_socket_pair();

/// An empty file without a name, which can be read, written and mapped. It is in memory on Linux,
/// and in the temporary folder elsewhere.
Descriptor make_nameless_file();

/// Keeps from a child every descriptor but those that `actions` sets up, which must be all those
/// below `first_unused`. Returns flags to add to the child's attributes.
[[nodiscard]] short inherit_nothing_else(posix_spawn_file_actions_t& actions, int first_unused);

/// Ends with a null pointer.
char** own_environment();

}  // namespace shoebox
