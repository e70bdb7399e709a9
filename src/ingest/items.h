#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "ingest/scan.h"
#include "records/file_facts.h"
#include "records/item_facts.h"

namespace shoebox {

/// A file whose headers have been read.
struct KnownFile {
  std::string path;
  FileTime modified{};
  FileFacts facts;
  /// Counts only when this turns out to be an item's main file.
  Correction correction;
};

/// Its numbers are indexes into the files given to assemble_items().
struct AssembledItem {
  /// The file to show and to decode: the still of a Live Photo, the JPEG beside a RAW.
  std::size_t main_file = 0;
  /// The video of a Live Photo, the RAW beside a JPEG; in ascending order.
  std::vector<std::size_t> companions;
  ItemFacts facts;
};

/// Local time minus UTC in this computer's zone, which the variable TZ can set.
std::chrono::minutes computer_utc_offset(std::chrono::sys_seconds time);

struct AssemblySettings {
  /// Dates more than a day after this are invalid. It is the real time, not a search's "today".
  std::chrono::sys_seconds now =
      std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
  std::function<std::chrono::minutes(std::chrono::sys_seconds)> home_offset = computer_utc_offset;
};

/// Pairs files into items, and settles each item's date, zone and position. Every file is in
/// exactly one item, and items come in the order of their main files. It reads no file but the
/// world's, its findings do not depend on the order of `files`, and it takes n log n time.
/// Byte-identical copies stay apart here, since only their hashes tell.
///
/// Passing the whole library is always right. An item comes out the same from a part of it, if
/// that part holds:
///  - all files in the same folder (pairs, and videos whose clock is local);
///  - all files with the same content identifier (Live Photos);
///  - if its offset is a guess, the files of all items within two days of it, with their folders.
/// So a change to one file can alter those items only.
[[nodiscard]] std::vector<AssembledItem> assemble_items(std::span<const KnownFile> files,
                                                        const AssemblySettings& settings = {});

}  // namespace shoebox
