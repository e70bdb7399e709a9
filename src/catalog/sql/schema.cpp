// The stored format. To change it, add a script to the end of a list; never edit one that has been
// released, as those in tables/ have. docs/library.md explains the tables.
#include <algorithm>
#include <array>

#include "catalog/sql/format.h"
#include "catalog/sql/tables/descriptions.h"
#include "catalog/sql/tables/faces.h"
#include "catalog/sql/tables/frames.h"
#include "catalog/sql/tables/noted_photos.h"
#include "catalog/sql/tables/notes.h"
#include "catalog/sql/tables/people.h"
#include "catalog/sql/tables/scale.h"
#include "catalog/sql/tables/stacks.h"
#include "catalog/sql/tables/traits.h"
#include "catalog/sql/tables/writing.h"

namespace shoebox::sql {
namespace {

// Paths are bytes. Times are seconds since 1970 and offsets are minutes, unless a column says so.
// Sources and kinds have the numbers of records/file_facts.h and records/item_facts.h.
constexpr std::string_view catalog_1 = R"sql(
CREATE TABLE settings (name TEXT PRIMARY KEY, value ANY NOT NULL) STRICT, WITHOUT ROWID;

---- What is on disk.

CREATE TABLE roots (path BLOB PRIMARY KEY, is_offline INTEGER NOT NULL) STRICT, WITHOUT ROWID;

CREATE TABLE folders (
  id INTEGER PRIMARY KEY,
  path BLOB NOT NULL UNIQUE  -- Ends with a slash.
) STRICT;

CREATE TABLE files (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  folder INTEGER NOT NULL REFERENCES folders,
  name BLOB NOT NULL,
  signature INTEGER NOT NULL,  -- Of the sizes and times of the file and its sidecars.
  reader_version INTEGER NOT NULL,
  size INTEGER NOT NULL,
  modified INTEGER NOT NULL,  -- Nanoseconds.
  fingerprint INTEGER NOT NULL,  -- Of the size and the first bytes.
  hash BLOB,  -- Of all bytes, once they have been read.
  content_identifier TEXT COLLATE NOCASE,  -- Shared by the two halves of a Live Photo.
  main_file INTEGER,  -- For a companion, the file that it accompanies.
  problem TEXT,  -- Why it has no facts.
  facts BLOB
) STRICT;
CREATE UNIQUE INDEX files_by_path ON files (folder, name);
CREATE INDEX files_by_fingerprint ON files (fingerprint);
CREATE INDEX files_by_content_identifier ON files (content_identifier)
  WHERE content_identifier IS NOT NULL;
CREATE INDEX files_by_main_file ON files (main_file) WHERE main_file IS NOT NULL;
CREATE INDEX files_with_problems ON files (id) WHERE problem IS NOT NULL;

---- What the files amount to.

-- The permanent identity of a photo or video. Whatever a user types refers to this id.
CREATE TABLE items (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  fingerprint INTEGER NOT NULL,
  hash BLOB,
  problem TEXT,  -- Why its picture cannot be decoded.
  -- These repeat its best copy. An item without a file is hidden, and about to be removed.
  file INTEGER,
  orientation INTEGER,
  local_time INTEGER,
  precision TEXT,
  utc_offset INTEGER,
  latitude REAL,
  longitude REAL,
  instant INTEGER AS (CASE WHEN file IS NOT NULL AND precision = 'second'
                           THEN local_time - 60 * coalesce(utc_offset, 0) END),
  -- Derived from the photos around it. An event has the id of its first item.
  event INTEGER,
  estimated_latitude REAL,
  estimated_longitude REAL
) STRICT;
CREATE INDEX items_by_fingerprint ON items (fingerprint);
CREATE INDEX items_by_instant ON items (instant) WHERE instant IS NOT NULL;
CREATE INDEX items_without_files ON items (id) WHERE file IS NULL;
CREATE INDEX items_with_problems ON items (id) WHERE problem IS NOT NULL;

-- A main file, as read with its name, sidecars and companions. Identical files share an item.
CREATE TABLE copies (
  file INTEGER PRIMARY KEY REFERENCES files ON DELETE CASCADE,
  item INTEGER NOT NULL REFERENCES items,
  is_verified INTEGER NOT NULL,  -- Its hash is known to be the item's.
  local_time INTEGER NOT NULL,
  precision TEXT NOT NULL,
  utc_offset INTEGER,
  latitude REAL,
  longitude REAL,
  date_source INTEGER NOT NULL,
  offset_source INTEGER NOT NULL,  -- From 3 up, the offset is a guess.
  position_source INTEGER,
  kind INTEGER NOT NULL,
  width INTEGER NOT NULL,
  height INTEGER NOT NULL,
  orientation INTEGER,  -- When a sidecar overrides the file's own.
  caption TEXT NOT NULL,
  people BLOB NOT NULL  -- Names, each followed by a zero byte.
) STRICT;
CREATE INDEX copies_by_item ON copies (item);
CREATE INDEX copies_unverified ON copies (file) WHERE NOT is_verified;
CREATE INDEX copies_guessed ON copies (local_time) WHERE offset_source >= 3;
CREATE INDEX copies_sure_by_clock ON copies (local_time, utc_offset)
  WHERE offset_source < 3 AND precision != 'weak';
CREATE INDEX copies_sure_by_instant ON copies (local_time - 60 * utc_offset, utc_offset)
  WHERE offset_source < 3 AND precision != 'weak';

-- Ordered by rank and path, an item's first copy speaks for it: the best described, and then the
-- one with the shortest path.
CREATE VIEW ranked_copies AS
  SELECT copies.*, CAST(folders.path || files.name AS BLOB) AS path,
         65536 * (8 * date_source + 4 * (latitude IS NULL) + 2 * (people = x'') + (caption = ''))
           + length(folders.path) + length(files.name) AS rank
  FROM copies JOIN files ON files.id = copies.file JOIN folders ON folders.id = files.folder;

CREATE VIEW moments AS
  SELECT id, local_time, precision, utc_offset,
         coalesce(latitude, estimated_latitude) AS latitude,
         coalesce(longitude, estimated_longitude) AS longitude,
         latitude IS NULL AND estimated_latitude IS NOT NULL AS is_estimated, event
  FROM items WHERE file IS NOT NULL;

---- What models have computed.

CREATE TABLE models (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,
  dimensions INTEGER NOT NULL
) STRICT;

-- Replacing a vector gives it a new serial number. One with a scale of zero is a tombstone.
CREATE TABLE embeddings (
  serial INTEGER PRIMARY KEY AUTOINCREMENT,
  item INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
  model INTEGER NOT NULL REFERENCES models,
  scale REAL NOT NULL,
  vector BLOB NOT NULL  -- One signed byte for each dimension.
) STRICT;
CREATE UNIQUE INDEX embeddings_by_item ON embeddings (item);

---- Which search files are current.

CREATE TABLE generation (
  number INTEGER NOT NULL,
  moments INTEGER NOT NULL,  -- The generation that last changed them.
  model INTEGER REFERENCES models
) STRICT;
INSERT INTO generation VALUES (0, 0, NULL);

CREATE TABLE segments (after_serial INTEGER PRIMARY KEY, last_serial INTEGER NOT NULL) STRICT;

---- Work that is owed. It is noted in the transaction that causes it, so a crash cannot lose it.

CREATE TABLE unassembled (
  folder INTEGER PRIMARY KEY,
  has_replacement INTEGER NOT NULL DEFAULT FALSE  -- A known file in it has changed.
) STRICT;
CREATE TABLE unguessed (day INTEGER PRIMARY KEY) STRICT;
CREATE TABLE unchosen (item INTEGER PRIMARY KEY) STRICT;
CREATE TABLE ungrouped (instant INTEGER PRIMARY KEY) STRICT;
CREATE TABLE unpublished (item INTEGER PRIMARY KEY) STRICT;
CREATE TABLE discarded (item INTEGER PRIMARY KEY) STRICT;
CREATE TABLE pending (
  item INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
  pass TEXT NOT NULL,
  PRIMARY KEY (item, pass)
) STRICT, WITHOUT ROWID;
)sql";

constexpr std::string_view thumbnails_1 = R"sql(
CREATE TABLE thumbnails (item INTEGER PRIMARY KEY, jpeg BLOB NOT NULL) STRICT;
)sql";

template <const std::string_view&... scripts>
constexpr auto joined() {
  std::array<char, (scripts.size() + ...)> whole{};
  auto end = whole.begin();
  ((end = std::ranges::copy(scripts, end).out), ...);
  return whole;
}

constexpr auto catalog_2 =
    joined<notes_tables, faces_tables, traits_tables, writing_tables, people_tables, frames_tables,
           stacks_tables, census_tables, noted_photos_tables>();

constexpr std::array catalog_migrations{catalog_1,
                                        std::string_view(catalog_2.data(), catalog_2.size()),
                                        descriptions_tables, scale_tables};
constexpr std::array thumbnails_migrations{thumbnails_1};

}  // namespace

// "ShBx" and "ShBt"
constinit const Format catalog_format{.application_id = 0x53684278,
                                      .migrations = catalog_migrations};
constinit const Format thumbnails_format{.application_id = 0x53684274,
                                         .migrations = thumbnails_migrations};

}  // namespace shoebox::sql
