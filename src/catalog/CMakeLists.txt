pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3)

shoebox_component(catalog
  SOURCES
    catalog.cpp
    descriptions.cpp
    library_folder.cpp
    paths.cpp
    presence.cpp
    row_sets.cpp
    status.cpp
    health/health.cpp
    notes/census_cache.cpp
    notes/corrections.cpp
    notes/exclusions.cpp
    notes/notebook.cpp
    notes/noted_photos.cpp
    notes/portrait_cache.cpp
    read/stacks.cpp
    read/face_pages.cpp
    read/faces.cpp
    read/item_sources.cpp
    read/roots.cpp
    read/tagged_faces.cpp
    read/traits.cpp
    read/writing.cpp
    search/derived_file.cpp
    search/dot_products.cpp
    search/generation.cpp
    search/mapped_snapshot.cpp
    search/moment_table.cpp
    search/packed_vectors.cpp
    search/publishing.cpp
    search/quantised.cpp
    search/sealed_file.cpp
    search/vector_segment.cpp
    shards/exporting.cpp
    shards/parts_file.cpp
    shards/shard.cpp
    sql/database.cpp
    sql/format.cpp
    sql/schema.cpp
    write/assembly_store.cpp
    write/face_store.cpp
    write/file_store.cpp
    write/frame_store.cpp
    write/item_store.cpp
    write/library_writer.cpp
    write/picture_store.cpp
    write/stack_store.cpp
    write/timeline.cpp
    write/writing_store.cpp
  USES base records world ingest
  EXPOSES roaring::roaring
  LIBRARIES hwy::hwy PkgConfig::sqlite PkgConfig::xxhash)
