-- All that a catalog has computed, a fact to a line, with the ids of its items and face groups.
-- Rows that are numbered in the order in which threads finish are named by what they belong to.
CREATE TEMP VIEW named_files AS
  SELECT files.*, CAST(path || name AS TEXT) AS path FROM files JOIN folders ON folders.id = folder;

CREATE TEMP VIEW contents (line) AS
  SELECT json_array('file', path, signature, size, modified, fingerprint, hex(hash), problem,
                    hex(facts), (SELECT path FROM named_files WHERE id = file.main_file))
    FROM named_files AS file
  UNION ALL SELECT json_array('copy', path, item, is_verified, local_time, precision, utc_offset,
                              latitude, longitude, kind, orientation, caption, hex(people))
    FROM copies JOIN named_files ON id = file
  UNION ALL SELECT json_array('item', items.id, path, hex(items.hash), items.problem, local_time,
                              event, estimated_latitude, estimated_longitude)
    FROM items LEFT JOIN named_files ON named_files.id = file
  UNION ALL SELECT json_array('vector', item, name, quote(scale), hex(vector))
    FROM embeddings JOIN models ON models.id = model
  UNION ALL SELECT json_array('frame', item, time, quote(frames.scale), hex(frames.vector))
    FROM frames JOIN embeddings ON serial = embedding
  UNION ALL SELECT json_array('searched', item, name, hex(hash))
    FROM face_scans JOIN models ON models.id = model
  UNION ALL SELECT json_array('face', item, box_left, box_top, box_width, box_height, quality,
                              face_group, near_group, quote(scale), hex(vector))
    FROM faces
  UNION ALL SELECT json_array('text', item, is_likely, model, text) FROM picture_texts
  UNION ALL SELECT json_array('words', rowid, keys) FROM text_index
  UNION ALL SELECT json_array('stack', smaller.item, larger.item, difference)
    FROM recompressions JOIN embeddings AS smaller ON smaller.serial = copy
    JOIN embeddings AS larger ON larger.serial = original
  UNION ALL SELECT json_array('pending', item, pass) FROM pending
  UNION ALL SELECT json_array('root', CAST(path AS TEXT), is_offline) FROM roots
  ORDER BY 1;
