PRAGMA application_id = 1399341688;
PRAGMA user_version = 1;
CREATE TABLE settings (name TEXT PRIMARY KEY, value ANY NOT NULL) STRICT, WITHOUT ROWID;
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
CREATE TABLE models (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,
  dimensions INTEGER NOT NULL
) STRICT;
CREATE TABLE embeddings (
  serial INTEGER PRIMARY KEY AUTOINCREMENT,
  item INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
  model INTEGER NOT NULL REFERENCES models,
  scale REAL NOT NULL,
  vector BLOB NOT NULL  -- One signed byte for each dimension.
) STRICT;
CREATE UNIQUE INDEX embeddings_by_item ON embeddings (item);
CREATE TABLE generation (
  number INTEGER NOT NULL,
  moments INTEGER NOT NULL,  -- The generation that last changed them.
  model INTEGER REFERENCES models
) STRICT;
CREATE TABLE segments (after_serial INTEGER PRIMARY KEY, last_serial INTEGER NOT NULL) STRICT;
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
INSERT INTO settings VALUES ('assembly', '0');
INSERT INTO roots VALUES (X'2F756E706C75676765642F70686F746F73', 0);
INSERT INTO folders VALUES (1, X'2F756E706C75676765642F70686F746F732F');
INSERT INTO folders VALUES (2, X'2F756E706C75676765642F70686F746F732F636F706965732F');
INSERT INTO files VALUES (1, 1, X'612E6A7067', -7486255784155173763, 1, 890, 1798190165929832546, -2810749425764048821, X'6E2A3EC16B0B8E953BE3EA6F577C473F', NULL, NULL, NULL, X'02000040300000000000000000022800C0C0EE86070000000000');
INSERT INTO files VALUES (2, 1, X'6261642E6A7067', 858492492819834996, 1, 3, 1798190165950337581, 7326968061832546960, NULL, NULL, NULL, 'Cannot read /unplugged/photos/bad.jpg: it is not a photo or video of a known format. If it should be a photo, restore it from a backup.', NULL);
INSERT INTO files VALUES (3, 1, X'622E6A7067', -806428162643927217, 1, 1004, 1798190165935500005, -8365657503979731191, X'B50D4648BA4C0D2166AB1BDEC063BDE8', NULL, NULL, NULL, X'02000040300000000000000000022800B8C1EE86070000029AB3E6CC99B3B6C880019AB3E6CC99B3E6828001280000');
INSERT INTO files VALUES (4, 1, X'632E6A7067', -2123963863900045137, 1, 1004, 1798190165935536824, 3956078642465182329, X'E85010A540CBACAAA2A218075F6F203F', NULL, NULL, NULL, X'02000040300000000000000000022800B0C2EE86070000029AB3E6CC99B3B6C880019AB3E6CC99B3E6828001280000');
INSERT INTO files VALUES (5, 2, X'622E6A7067', 5696058911742734308, 1, 1004, 1798190165950337581, -8365657503979731191, X'B50D4648BA4C0D2166AB1BDEC063BDE8', NULL, NULL, NULL, X'02000040300000000000000000022800B8C1EE86070000029AB3E6CC99B3B6C880019AB3E6CC99B3E6828001280000');
INSERT INTO items VALUES (1, -2810749425764048821, X'6E2A3EC16B0B8E953BE3EA6F577C473F', NULL, 1, NULL, 946720800, 'second', 60, NULL, NULL, 1, 48.85, 2.35);
INSERT INTO items VALUES (2, -8365657503979731191, X'B50D4648BA4C0D2166AB1BDEC063BDE8', NULL, 3, NULL, 946720860, 'second', 60, 48.85, 2.35, 1, NULL, NULL);
INSERT INTO items VALUES (3, 3956078642465182329, X'E85010A540CBACAAA2A218075F6F203F', NULL, 4, NULL, 946720920, 'second', 60, 48.85, 2.35, 1, NULL, NULL);
INSERT INTO copies VALUES (1, 1, 1, 946720800, 'second', 60, NULL, NULL, 20, 3, NULL, 0, 32, 24, NULL, '', X'');
INSERT INTO copies VALUES (3, 2, 1, 946720860, 'second', 60, 48.85, 2.35, 20, 1, 20, 0, 32, 24, NULL, '', X'');
INSERT INTO copies VALUES (4, 3, 1, 946720920, 'second', 60, 48.85, 2.35, 20, 1, 20, 0, 32, 24, NULL, '', X'');
INSERT INTO copies VALUES (5, 2, 1, 946720860, 'second', 60, 48.85, 2.35, 20, 1, 20, 0, 32, 24, NULL, '', X'');
INSERT INTO models VALUES (1, 'first pixel', 3);
INSERT INTO embeddings VALUES (1, 2, 1, 0.0062992125749588013, X'5F7F00');
INSERT INTO embeddings VALUES (2, 1, 1, 0.0062992125749588013, X'5F7F00');
INSERT INTO embeddings VALUES (3, 3, 1, 0.0062992125749588013, X'5F7F00');
INSERT INTO generation VALUES (3, 1, 1);
INSERT INTO segments VALUES (0, 3);
