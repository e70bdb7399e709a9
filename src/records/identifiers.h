#pragma once

#include <cstdint>

namespace shoebox {

/// Permanent within a library, and never given to another item.
enum class ItemId : std::int64_t {};

/// A place in the world file. It holds for one World::version() only.
enum class PlaceId : std::uint32_t {};

}  // namespace shoebox
