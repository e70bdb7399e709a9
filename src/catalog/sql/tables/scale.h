#pragma once

#include <string_view>

namespace shoebox::sql {

// What lets a run on a large library pass over the photos that have not changed.
inline constexpr std::string_view scale_tables = R"sql(
---- Work that may be owed. Every item that is owed it is listed, and seldom any other.

CREATE TABLE unscanned (item INTEGER PRIMARY KEY) STRICT;  -- A search for faces.
CREATE TABLE unjudged (item INTEGER PRIMARY KEY) STRICT;  -- A look for signs of text.
CREATE INDEX picture_texts_by_gate ON picture_texts (gate);

CREATE VIEW current_face_scans AS
  SELECT item FROM face_scans CROSS JOIN items ON items.id = item
  WHERE face_scans.model = (SELECT model FROM face_state)
    AND (face_scans.hash, face_scans.orientation) IS (items.hash, items.orientation);

INSERT INTO unscanned SELECT id FROM items
  WHERE NOT EXISTS (SELECT 1 FROM current_face_scans WHERE item = items.id);
INSERT INTO unjudged SELECT id FROM items
  WHERE NOT EXISTS (SELECT 1 FROM current_texts WHERE item = items.id);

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

---- The faces again, packed for reading all at once; see read/face_pages.h. A page has those of
---- 1,024 neighbouring ids of items. A change removes it, and its faces are then read row by row.

CREATE TABLE face_pages (
  page INTEGER PRIMARY KEY,
  faces BLOB NOT NULL,
  vectors BLOB NOT NULL
) STRICT;
-- Apart, since they change more often.
CREATE TABLE face_page_groups (page INTEGER PRIMARY KEY, groups BLOB NOT NULL) STRICT;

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
)sql";

}  // namespace shoebox::sql
