shoebox_component(indexing
  SOURCES
    copy_pass.cpp crew.cpp default_model.cpp header_pass.cpp index.cpp picture_pass.cpp
    reporter.cpp settle.cpp survey.cpp
  USES base records perceive catalog life
  LIBRARIES $<TARGET_NAME_IF_EXISTS:shoebox_ingest> PkgConfig::xxhash)
