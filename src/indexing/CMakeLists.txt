shoebox_component(indexing
  SOURCES
    allowance.cpp
    copy_pass.cpp
    crew.cpp
    default_model.cpp
    face_pass.cpp
    forgetting.cpp
    frame_pass.cpp
    header_pass.cpp
    index.cpp
    picture_pass.cpp
    portrait_pass.cpp
    portraits.cpp
    read_ahead.cpp
    reporter.cpp
    roots.cpp
    scope.cpp
    settle.cpp
    stack_pass.cpp
    survey.cpp
    text_pass.cpp
    watching/notifier.cpp
    watching/settling.cpp
    watching/watch.cpp
    watching/watched_roots.cpp
  USES base records world ingest perceive catalog life
  LIBRARIES PkgConfig::xxhash)
