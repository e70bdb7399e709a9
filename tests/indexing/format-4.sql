PRAGMA application_id = 1399341688;
PRAGMA user_version = 4;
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
, uncorrected_time INTEGER, uncorrected_precision TEXT) STRICT;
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
CREATE TABLE notes (
  topic TEXT NOT NULL,
  subject TEXT NOT NULL,
  item INTEGER NOT NULL,  -- Zero when it is not about one item.
  detail TEXT NOT NULL,
  value TEXT NOT NULL,
  attachment BLOB NOT NULL,
  UNIQUE (topic, subject, item, detail)
) STRICT;
CREATE TABLE edits (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  time INTEGER NOT NULL,
  summary TEXT NOT NULL
) STRICT;
CREATE TABLE replaced_notes (
  edit INTEGER NOT NULL REFERENCES edits ON DELETE CASCADE,
  topic TEXT NOT NULL,
  subject TEXT NOT NULL,
  item INTEGER NOT NULL,
  detail TEXT NOT NULL,
  value TEXT,
  attachment BLOB, position INTEGER,
  UNIQUE (edit, topic, subject, item, detail)
) STRICT;
CREATE TABLE face_state (
  model INTEGER REFERENCES models,  -- Rows of other models wait to be replaced.
  same_person REAL,
  last_group INTEGER NOT NULL,
  is_grouped INTEGER NOT NULL
) STRICT;
CREATE TABLE face_scans (
  item INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
  model INTEGER NOT NULL REFERENCES models,
  hash BLOB NOT NULL,
  orientation INTEGER
) STRICT;
CREATE TABLE faces (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  item INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
  model INTEGER NOT NULL REFERENCES models,
  -- Fractions of the upright picture.
  box_left REAL NOT NULL,
  box_top REAL NOT NULL,
  box_width REAL NOT NULL,
  box_height REAL NOT NULL,
  quality REAL NOT NULL,
  face_group INTEGER,
  near_group INTEGER,
  scale REAL NOT NULL,
  vector BLOB NOT NULL  -- One signed byte for each dimension.
) STRICT;
CREATE TABLE face_linkages (digest INTEGER PRIMARY KEY, labels BLOB NOT NULL) STRICT;
CREATE TABLE traits (
  file INTEGER PRIMARY KEY REFERENCES copies ON DELETE CASCADE,
  camera TEXT NOT NULL,
  rating INTEGER NOT NULL,
  is_favourite INTEGER NOT NULL
) STRICT;
CREATE TABLE picture_texts (
  item INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
  -- The picture that this row is about. It lapses when these are no longer the item's.
  hash BLOB,
  orientation INTEGER,
  gate INTEGER NOT NULL,  -- The version of the rule that judged whether it is worth reading.
  is_likely INTEGER NOT NULL,
  model TEXT,  -- Null until it has been read.
  text TEXT NOT NULL DEFAULT ''
) STRICT;
CREATE TABLE labels (
  file INTEGER PRIMARY KEY REFERENCES copies ON DELETE CASCADE,
  caption TEXT NOT NULL,
  keywords BLOB NOT NULL  -- Each followed by a zero byte.
) STRICT;
CREATE TABLE portrait_vectors (
  portrait TEXT NOT NULL,  -- The detail of its note.
  is_face INTEGER NOT NULL,  -- Else it is the search vector of the whole picture.
  model TEXT NOT NULL,
  vector BLOB NOT NULL,  -- Floats. Empty when the model found no face.
  grouping INTEGER NOT NULL,  -- A digest of the groups that it was compared with.
  PRIMARY KEY (portrait, is_face)
) STRICT;
CREATE TABLE portrait_likenesses (
  portrait TEXT NOT NULL,
  face_group INTEGER NOT NULL,
  cosine REAL NOT NULL,
  PRIMARY KEY (portrait, face_group)
) STRICT, WITHOUT ROWID;
CREATE TABLE frames (
  embedding INTEGER NOT NULL REFERENCES embeddings ON DELETE CASCADE,
  time INTEGER NOT NULL,  -- Milliseconds from the start.
  scale REAL NOT NULL,
  vector BLOB NOT NULL,
  UNIQUE (embedding, time)
) STRICT;
CREATE TABLE sketches (
  embedding INTEGER PRIMARY KEY REFERENCES embeddings ON DELETE CASCADE,
  bits INTEGER  -- Null for a video, and for a picture without detail.
) STRICT;
CREATE TABLE recompressions (
  copy INTEGER NOT NULL REFERENCES sketches ON DELETE CASCADE,
  original INTEGER NOT NULL REFERENCES sketches ON DELETE CASCADE,
  difference REAL NOT NULL,
  PRIMARY KEY (copy, original)
) STRICT, WITHOUT ROWID;
CREATE TABLE census (ticket INTEGER NOT NULL, people BLOB) STRICT;
CREATE TABLE uncorrected (item INTEGER PRIMARY KEY) STRICT;
CREATE TABLE noted_photos (
  item INTEGER PRIMARY KEY,
  path BLOB NOT NULL,
  local_time INTEGER NOT NULL,  -- Without corrections.
  precision TEXT NOT NULL,
  fingerprint INTEGER,
  hash BLOB
) STRICT;
CREATE TABLE descriptions (
  item INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
  -- The picture that this row is about. It lapses when these are no longer the item's.
  hash BLOB,
  orientation INTEGER,
  model TEXT NOT NULL,
  caption TEXT NOT NULL
) STRICT;
CREATE TABLE described_clues (
  item INTEGER NOT NULL REFERENCES descriptions ON DELETE CASCADE,
  position INTEGER NOT NULL,
  clue TEXT NOT NULL,
  PRIMARY KEY (item, position)
) STRICT, WITHOUT ROWID;
CREATE TABLE event_summaries (
  item INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,  -- The lowest id of the event.
  photos INTEGER NOT NULL,  -- A digest of all its ids. The row lapses when they change.
  briefing INTEGER NOT NULL,  -- A digest of what the model was told.
  model TEXT NOT NULL,
  summary TEXT NOT NULL
) STRICT;
CREATE TABLE unscanned (item INTEGER PRIMARY KEY) STRICT;
CREATE TABLE unjudged (item INTEGER PRIMARY KEY) STRICT;
CREATE TABLE face_pages (
  page INTEGER PRIMARY KEY,
  faces BLOB NOT NULL,
  vectors BLOB NOT NULL
) STRICT;
CREATE TABLE face_page_groups (page INTEGER PRIMARY KEY, groups BLOB NOT NULL) STRICT;
CREATE VIRTUAL TABLE text_index USING fts5(
  keys, detail = none, columnsize = 0, tokenize = "ascii tokenchars '._'");
CREATE VIRTUAL TABLE label_index USING fts5(
  keys, detail = none, columnsize = 0, tokenize = "ascii tokenchars '._'");
CREATE VIRTUAL TABLE folder_index USING fts5(
  keys, detail = none, columnsize = 0, tokenize = "ascii tokenchars '._'");
INSERT INTO folders VALUES (1, X'2F70686F746F732F');
INSERT INTO files VALUES (1, 1, X'30', 0, 2, 0, 0, 2297668033614959926, X'00000000000000000000000000000000', NULL, NULL, NULL, X'020000000000000000000000000000000000');
INSERT INTO files VALUES (2, 1, X'31', 0, 2, 0, 0, -8286773200217731421, X'01000000000000000000000000000000', NULL, NULL, NULL, X'020000000000000000000000000000000000');
INSERT INTO files VALUES (3, 1, X'32', 0, 2, 0, 0, 4551451650890805270, X'02000000000000000000000000000000', NULL, NULL, NULL, X'020000000000000000000000000000000000');
INSERT INTO files VALUES (4, 1, X'33', 0, 2, 0, 0, 8248777770799913213, X'03000000000000000000000000000000', NULL, NULL, NULL, X'020000000000000000000000000000000000');
INSERT INTO files VALUES (5, 1, X'34', 0, 2, 0, 0, -2230855209055747160, X'04000000000000000000000000000000', NULL, NULL, NULL, X'020000000000000000000000000000000000');
INSERT INTO files VALUES (6, 1, X'35', 0, 2, 0, 0, 7995238595416485409, X'05000000000000000000000000000000', NULL, NULL, NULL, X'020000000000000000000000000000000000');
INSERT INTO files VALUES (7, 1, X'36', 0, 2, 0, 0, 3835993668518112351, X'06000000000000000000000000000000', NULL, NULL, NULL, X'020000000000000000000000000000000000');
INSERT INTO files VALUES (8, 1, X'37', 0, 2, 0, 0, 905566266843721762, X'07000000000000000000000000000000', NULL, NULL, NULL, X'020000000000000000000000000000000000');
INSERT INTO files VALUES (9, 1, X'38', 0, 2, 0, 0, -547606698358237020, X'08000000000000000000000000000000', NULL, NULL, NULL, X'020000000000000000000000000000000000');
INSERT INTO items VALUES (1, 2297668033614959926, X'00000000000000000000000000000000', NULL, 1, NULL, 1577836800, 'second', NULL, NULL, NULL, 1, NULL, NULL);
INSERT INTO items VALUES (301, -8286773200217731421, X'01000000000000000000000000000000', NULL, 2, NULL, 1577840400, 'second', NULL, NULL, NULL, 1, NULL, NULL);
INSERT INTO items VALUES (601, 4551451650890805270, X'02000000000000000000000000000000', NULL, 3, NULL, 1577844000, 'second', NULL, NULL, NULL, 1, NULL, NULL);
INSERT INTO items VALUES (901, 8248777770799913213, X'03000000000000000000000000000000', NULL, 4, NULL, 1577847600, 'second', NULL, NULL, NULL, 1, NULL, NULL);
INSERT INTO items VALUES (1201, -2230855209055747160, X'04000000000000000000000000000000', NULL, 5, NULL, 1577851200, 'second', NULL, NULL, NULL, 1, NULL, NULL);
INSERT INTO items VALUES (1501, 7995238595416485409, X'05000000000000000000000000000000', NULL, 6, NULL, 1577854800, 'second', NULL, NULL, NULL, 1, NULL, NULL);
INSERT INTO items VALUES (1801, 3835993668518112351, X'06000000000000000000000000000000', NULL, 7, NULL, 1577858400, 'second', NULL, NULL, NULL, 1, NULL, NULL);
INSERT INTO items VALUES (2101, 905566266843721762, X'07000000000000000000000000000000', NULL, 8, NULL, 1577862000, 'second', NULL, NULL, NULL, 1, NULL, NULL);
INSERT INTO items VALUES (2401, -547606698358237020, X'08000000000000000000000000000000', NULL, 9, NULL, 1577865600, 'second', NULL, NULL, NULL, 1, NULL, NULL);
INSERT INTO copies VALUES (1, 1, 1, 1577836800, 'second', NULL, NULL, NULL, 70, 4, NULL, 0, 0, 0, NULL, '', X'', NULL, NULL);
INSERT INTO copies VALUES (2, 301, 1, 1577840400, 'second', NULL, NULL, NULL, 70, 4, NULL, 0, 0, 0, NULL, '', X'', NULL, NULL);
INSERT INTO copies VALUES (3, 601, 1, 1577844000, 'second', NULL, NULL, NULL, 70, 4, NULL, 0, 0, 0, NULL, '', X'', NULL, NULL);
INSERT INTO copies VALUES (4, 901, 1, 1577847600, 'second', NULL, NULL, NULL, 70, 4, NULL, 0, 0, 0, NULL, '', X'', NULL, NULL);
INSERT INTO copies VALUES (5, 1201, 1, 1577851200, 'second', NULL, NULL, NULL, 70, 4, NULL, 0, 0, 0, NULL, '', X'', NULL, NULL);
INSERT INTO copies VALUES (6, 1501, 1, 1577854800, 'second', NULL, NULL, NULL, 70, 4, NULL, 0, 0, 0, NULL, '', X'', NULL, NULL);
INSERT INTO copies VALUES (7, 1801, 1, 1577858400, 'second', NULL, NULL, NULL, 70, 4, NULL, 0, 0, 0, NULL, '', X'', NULL, NULL);
INSERT INTO copies VALUES (8, 2101, 1, 1577862000, 'second', NULL, NULL, NULL, 70, 4, NULL, 0, 0, 0, NULL, '', X'', NULL, NULL);
INSERT INTO copies VALUES (9, 2401, 1, 1577865600, 'second', NULL, NULL, NULL, 70, 4, NULL, 0, 0, 0, NULL, '', X'', NULL, NULL);
INSERT INTO models VALUES (1, 'pictures', 1);
INSERT INTO models VALUES (2, 'faces', 4);
INSERT INTO embeddings VALUES (1, 1, 1, 0.007874015718698502, X'7F');
INSERT INTO embeddings VALUES (2, 301, 1, 0.007874015718698502, X'7F');
INSERT INTO embeddings VALUES (3, 601, 1, 0.007874015718698502, X'7F');
INSERT INTO embeddings VALUES (4, 901, 1, 0.007874015718698502, X'7F');
INSERT INTO embeddings VALUES (5, 1201, 1, 0.007874015718698502, X'7F');
INSERT INTO embeddings VALUES (6, 1501, 1, 0.007874015718698502, X'7F');
INSERT INTO embeddings VALUES (7, 1801, 1, 0.007874015718698502, X'7F');
INSERT INTO embeddings VALUES (8, 2101, 1, 0.007874015718698502, X'7F');
INSERT INTO embeddings VALUES (9, 2401, 1, 0.007874015718698502, X'7F');
INSERT INTO generation VALUES (1, 0, 1);
INSERT INTO unassembled VALUES (1, 0);
INSERT INTO unpublished VALUES (1);
INSERT INTO unpublished VALUES (301);
INSERT INTO unpublished VALUES (601);
INSERT INTO unpublished VALUES (901);
INSERT INTO unpublished VALUES (1201);
INSERT INTO unpublished VALUES (1501);
INSERT INTO unpublished VALUES (1801);
INSERT INTO unpublished VALUES (2101);
INSERT INTO unpublished VALUES (2401);
INSERT INTO face_state VALUES (2, 0.6000000238418579, 3, 1);
INSERT INTO face_scans VALUES (1, 2, X'00000000000000000000000000000000', NULL);
INSERT INTO face_scans VALUES (301, 2, X'01000000000000000000000000000000', NULL);
INSERT INTO face_scans VALUES (601, 2, X'02000000000000000000000000000000', NULL);
INSERT INTO face_scans VALUES (901, 2, X'03000000000000000000000000000000', NULL);
INSERT INTO face_scans VALUES (1201, 2, X'04000000000000000000000000000000', NULL);
INSERT INTO face_scans VALUES (1501, 2, X'05000000000000000000000000000000', NULL);
INSERT INTO face_scans VALUES (1801, 2, X'06000000000000000000000000000000', NULL);
INSERT INTO face_scans VALUES (2101, 2, X'07000000000000000000000000000000', NULL);
INSERT INTO face_scans VALUES (2401, 2, X'08000000000000000000000000000000', NULL);
INSERT INTO faces VALUES (1, 1, 2, 0.1, 0.2, 0.3, 0.4, 1.0, 1, NULL, 0.007874015718698502, X'7F000000');
INSERT INTO faces VALUES (2, 301, 2, 0.1, 0.2, 0.3, 0.4, 1.0, 2, NULL, 0.007874015718698502, X'007F0000');
INSERT INTO faces VALUES (3, 601, 2, 0.1, 0.2, 0.3, 0.4, 1.0, 3, NULL, 0.007874015718698502, X'00007F00');
INSERT INTO faces VALUES (4, 901, 2, 0.1, 0.2, 0.3, 0.4, 1.0, 1, NULL, 0.007874015718698502, X'7F000000');
INSERT INTO faces VALUES (5, 1201, 2, 0.1, 0.2, 0.3, 0.4, 1.0, 2, NULL, 0.007874015718698502, X'007F0000');
INSERT INTO faces VALUES (6, 1501, 2, 0.1, 0.2, 0.3, 0.4, 1.0, 3, NULL, 0.007874015718698502, X'00007F00');
INSERT INTO faces VALUES (7, 1801, 2, 0.1, 0.2, 0.3, 0.4, 1.0, 1, NULL, 0.007874015718698502, X'7F000000');
INSERT INTO faces VALUES (8, 2101, 2, 0.1, 0.2, 0.3, 0.4, 1.0, 2, NULL, 0.007874015718698502, X'007F0000');
INSERT INTO faces VALUES (9, 2401, 2, 0.1, 0.2, 0.3, 0.4, 1.0, 3, NULL, 0.007874015718698502, X'00007F00');
INSERT INTO face_linkages VALUES (5406667650761841180, X'000001000200000001000200000001000200');
INSERT INTO traits VALUES (1, '', 0, 0);
INSERT INTO traits VALUES (2, '', 0, 0);
INSERT INTO traits VALUES (3, '', 0, 0);
INSERT INTO traits VALUES (4, '', 0, 0);
INSERT INTO traits VALUES (5, '', 0, 0);
INSERT INTO traits VALUES (6, '', 0, 0);
INSERT INTO traits VALUES (7, '', 0, 0);
INSERT INTO traits VALUES (8, '', 0, 0);
INSERT INTO traits VALUES (9, '', 0, 0);
INSERT INTO unjudged VALUES (1);
INSERT INTO unjudged VALUES (301);
INSERT INTO unjudged VALUES (601);
INSERT INTO unjudged VALUES (901);
INSERT INTO unjudged VALUES (1201);
INSERT INTO unjudged VALUES (1501);
INSERT INTO unjudged VALUES (1801);
INSERT INTO unjudged VALUES (2101);
INSERT INTO unjudged VALUES (2401);
INSERT INTO face_pages VALUES (0, X'010000000000000001000000000000009A9999999999B93F9A9999999999C93F333333333333D33F9A9999999999D93F000000000000000000E10B5E0000000001000000000000000000803F0402013C02000000000000002D010000000000009A9999999999B93F9A9999999999C93F333333333333D33F9A9999999999D93F000000000000000110EF0B5E0000000001000000000000000000803F0402013C030000000000000059020000000000009A9999999999B93F9A9999999999C93F333333333333D33F9A9999999999D93F000000000000000220FD0B5E0000000001000000000000000000803F0402013C040000000000000085030000000000009A9999999999B93F9A9999999999C93F333333333333D33F9A9999999999D93F0000000000000003300B0C5E0000000001000000000000000000803F0402013C', X'7F000000007F000000007F007F000000');
INSERT INTO face_pages VALUES (1, X'0500000000000000B1040000000000009A9999999999B93F9A9999999999C93F333333333333D33F9A9999999999D93F000000000000000440190C5E0000000001000000000000000000803F0402013C0600000000000000DD050000000000009A9999999999B93F9A9999999999C93F333333333333D33F9A9999999999D93F000000000000000550270C5E0000000001000000000000000000803F0402013C070000000000000009070000000000009A9999999999B93F9A9999999999C93F333333333333D33F9A9999999999D93F000000000000000660350C5E0000000001000000000000000000803F0402013C', X'007F000000007F007F000000');
INSERT INTO face_page_groups VALUES (0, X'01000000000000000000000000000000020000000000000000000000000000000300000000000000000000000000000001000000000000000000000000000000');
INSERT INTO face_page_groups VALUES (1, X'020000000000000000000000000000000300000000000000000000000000000001000000000000000000000000000000');
CREATE UNIQUE INDEX files_by_path ON files (folder, name);
CREATE INDEX files_by_fingerprint ON files (fingerprint);
CREATE INDEX files_by_content_identifier ON files (content_identifier)
  WHERE content_identifier IS NOT NULL;
CREATE INDEX files_by_main_file ON files (main_file) WHERE main_file IS NOT NULL;
CREATE INDEX files_with_problems ON files (id) WHERE problem IS NOT NULL;
CREATE INDEX items_by_fingerprint ON items (fingerprint);
CREATE INDEX items_by_instant ON items (instant) WHERE instant IS NOT NULL;
CREATE INDEX items_without_files ON items (id) WHERE file IS NULL;
CREATE INDEX items_with_problems ON items (id) WHERE problem IS NOT NULL;
CREATE INDEX copies_by_item ON copies (item);
CREATE INDEX copies_unverified ON copies (file) WHERE NOT is_verified;
CREATE INDEX copies_guessed ON copies (local_time) WHERE offset_source >= 3;
CREATE INDEX copies_sure_by_clock ON copies (local_time, utc_offset)
  WHERE offset_source < 3 AND precision != 'weak';
CREATE INDEX copies_sure_by_instant ON copies (local_time - 60 * utc_offset, utc_offset)
  WHERE offset_source < 3 AND precision != 'weak';
CREATE UNIQUE INDEX embeddings_by_item ON embeddings (item);
CREATE INDEX notes_by_item ON notes (item) WHERE item != 0;
CREATE INDEX faces_by_item ON faces (item);
CREATE INDEX picture_texts_likely ON picture_texts (model) WHERE is_likely;
CREATE INDEX copies_with_people ON copies (item) WHERE people != x'';
CREATE INDEX copies_of_videos ON copies (item) WHERE kind = 1;
CREATE INDEX recompressions_by_original ON recompressions (original);
CREATE INDEX replaced_notes_by_item ON replaced_notes (item) WHERE item != 0;
CREATE INDEX described_clues_by_name ON described_clues (clue);
CREATE INDEX picture_texts_by_gate ON picture_texts (gate);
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
CREATE TRIGGER face_added AFTER INSERT ON faces BEGIN
  UPDATE face_state SET is_grouped = FALSE WHERE is_grouped;
END;
CREATE TRIGGER face_removed AFTER DELETE ON faces BEGIN
  UPDATE face_state SET is_grouped = FALSE WHERE is_grouped;
END;
CREATE TRIGGER face_moved AFTER UPDATE OF local_time, event ON items
WHEN (old.local_time, old.event) IS NOT (new.local_time, new.event)
  AND EXISTS (SELECT 1 FROM faces WHERE item = new.id) BEGIN
  UPDATE face_state SET is_grouped = FALSE WHERE is_grouped;
END;
CREATE VIEW current_texts AS
  SELECT picture_texts.* FROM picture_texts CROSS JOIN items ON items.id = item
  WHERE items.hash IS picture_texts.hash AND items.orientation IS picture_texts.orientation;
CREATE TRIGGER text_removed AFTER DELETE ON picture_texts BEGIN
  DELETE FROM text_index WHERE rowid = old.item;
END;
CREATE TRIGGER label_removed AFTER DELETE ON labels BEGIN
  DELETE FROM label_index WHERE rowid = old.file;
END;
CREATE TRIGGER folder_removed AFTER DELETE ON folders BEGIN
  DELETE FROM folder_index WHERE rowid = old.id;
END;
CREATE TRIGGER face_model_changed AFTER UPDATE OF model ON face_state
WHEN old.model IS NOT new.model BEGIN
  DELETE FROM portrait_vectors WHERE is_face;
  DELETE FROM portrait_likenesses;
END;
CREATE TRIGGER census_note_added AFTER INSERT ON notes
WHEN new.topic IN ('person', 'owner', 'relation', 'appearance', 'portrait', 'setting')
BEGIN DELETE FROM census; END;
CREATE TRIGGER census_note_removed AFTER DELETE ON notes
WHEN old.topic IN ('person', 'owner', 'relation', 'appearance', 'portrait', 'setting')
BEGIN DELETE FROM census; END;
CREATE TRIGGER census_note_changed AFTER UPDATE ON notes
BEGIN DELETE FROM census; END;
CREATE TRIGGER census_face_added AFTER INSERT ON faces
BEGIN DELETE FROM census; END;
CREATE TRIGGER census_face_removed AFTER DELETE ON faces
BEGIN DELETE FROM census; END;
CREATE TRIGGER census_face_changed AFTER UPDATE ON faces
BEGIN DELETE FROM census; END;
CREATE TRIGGER census_model_changed AFTER UPDATE ON face_state
WHEN (old.model, old.same_person) IS NOT (new.model, new.same_person)
BEGIN DELETE FROM census; END;
CREATE TRIGGER census_portrait_added AFTER INSERT ON portrait_vectors
BEGIN DELETE FROM census; END;
CREATE TRIGGER census_portrait_removed AFTER DELETE ON portrait_vectors
BEGIN DELETE FROM census; END;
CREATE TRIGGER census_copy_added AFTER INSERT ON copies
BEGIN DELETE FROM census; END;
CREATE TRIGGER census_copy_removed AFTER DELETE ON copies
BEGIN DELETE FROM census; END;
CREATE TRIGGER census_copy_changed AFTER UPDATE ON copies
BEGIN DELETE FROM census; END;
CREATE TRIGGER census_facts_changed AFTER UPDATE OF facts ON files
BEGIN DELETE FROM census; END;
CREATE TRIGGER census_copy_chosen AFTER UPDATE OF file ON items
BEGIN DELETE FROM census; END;
CREATE TRIGGER census_published AFTER UPDATE OF number ON generation
BEGIN DELETE FROM census; END;
CREATE TRIGGER correction_added AFTER INSERT ON notes WHEN new.topic = 'correction' BEGIN
  INSERT INTO uncorrected VALUES (new.item) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER correction_moved AFTER UPDATE ON notes WHEN new.topic = 'correction' BEGIN
  INSERT INTO uncorrected VALUES (new.item) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER correction_removed AFTER DELETE ON notes WHEN old.topic = 'correction' BEGIN
  INSERT INTO uncorrected VALUES (old.item) ON CONFLICT DO NOTHING;
END;
CREATE VIEW photo_identities AS
  SELECT items.id AS item, CAST(folders.path || files.name AS BLOB),
         coalesce(uncorrected_time, copies.local_time),
         coalesce(uncorrected_precision, copies.precision), items.fingerprint, items.hash
  FROM items JOIN copies ON copies.file = items.file AND copies.item = items.id
  JOIN files ON files.id = items.file JOIN folders ON folders.id = files.folder;
CREATE TRIGGER photo_noted AFTER INSERT ON notes WHEN new.item > 0 BEGIN
  INSERT INTO noted_photos SELECT * FROM photo_identities WHERE item = new.item
    ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER noted_photo_changed AFTER UPDATE OF file, fingerprint, hash ON items
WHEN EXISTS (SELECT 1 FROM noted_photos WHERE item = new.id) BEGIN
  INSERT INTO noted_photos SELECT * FROM photo_identities WHERE item = new.id
    ON CONFLICT DO UPDATE SET (path, local_time, precision, fingerprint, hash) =
      (excluded.path, excluded.local_time, excluded.precision, excluded.fingerprint, excluded.hash);
END;
CREATE VIEW current_descriptions AS
  SELECT descriptions.* FROM descriptions CROSS JOIN items ON items.id = item
  WHERE items.hash IS descriptions.hash AND items.orientation IS descriptions.orientation;
CREATE VIEW current_face_scans AS
  SELECT item FROM face_scans CROSS JOIN items ON items.id = item
  WHERE face_scans.model = (SELECT model FROM face_state)
    AND (face_scans.hash, face_scans.orientation) IS (items.hash, items.orientation);
CREATE TRIGGER picture_added AFTER INSERT ON items BEGIN
  INSERT INTO unscanned VALUES (new.id) ON CONFLICT DO NOTHING;
  INSERT INTO unjudged VALUES (new.id) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER picture_changed AFTER UPDATE OF hash, orientation ON items
WHEN (old.hash, old.orientation) IS NOT (new.hash, new.orientation) BEGIN
  INSERT INTO unscanned VALUES (new.id) ON CONFLICT DO NOTHING;
  INSERT INTO unjudged VALUES (new.id) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER picture_removed AFTER DELETE ON items BEGIN
  DELETE FROM unscanned WHERE item = old.id;
  DELETE FROM unjudged WHERE item = old.id;
END;
CREATE TRIGGER face_scan_added AFTER INSERT ON face_scans BEGIN
  DELETE FROM unscanned WHERE item = new.item;
END;
CREATE TRIGGER face_scan_removed AFTER DELETE ON face_scans BEGIN
  INSERT INTO unscanned SELECT id FROM items WHERE id = old.item ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER face_scans_outdated AFTER UPDATE OF model ON face_state
WHEN old.model IS NOT new.model BEGIN
  DELETE FROM unscanned;
  INSERT INTO unscanned SELECT id FROM items
    WHERE NOT EXISTS (SELECT 1 FROM current_face_scans WHERE item = items.id);
END;
CREATE TRIGGER judgement_added AFTER INSERT ON picture_texts BEGIN
  DELETE FROM unjudged WHERE item = new.item;
END;
CREATE TRIGGER judgement_removed AFTER DELETE ON picture_texts BEGIN
  INSERT INTO unjudged SELECT id FROM items WHERE id = old.item ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER face_page_removed AFTER DELETE ON face_pages BEGIN
  DELETE FROM face_page_groups WHERE page = old.page;
END;
CREATE TRIGGER paged_face_added AFTER INSERT ON faces BEGIN
  DELETE FROM face_pages WHERE page = new.item >> 10;
END;
CREATE TRIGGER paged_face_removed AFTER DELETE ON faces BEGIN
  DELETE FROM face_pages WHERE page = old.item >> 10;
END;
CREATE TRIGGER paged_face_changed AFTER UPDATE OF
  id, item, model, box_left, box_top, box_width, box_height, quality, scale, vector ON faces BEGIN
  DELETE FROM face_pages WHERE page IN (old.item >> 10, new.item >> 10);
END;
CREATE TRIGGER paged_face_regrouped AFTER UPDATE OF face_group, near_group ON faces BEGIN
  DELETE FROM face_page_groups WHERE page = new.item >> 10;
END;
CREATE TRIGGER paged_face_moved AFTER UPDATE OF local_time, event ON items
WHEN (old.local_time, old.event) IS NOT (new.local_time, new.event) BEGIN
  DELETE FROM face_pages WHERE page = new.id >> 10;
END;
CREATE TRIGGER face_pages_outdated AFTER UPDATE OF model ON face_state
WHEN old.model IS NOT new.model BEGIN
  DELETE FROM face_pages;
END;
