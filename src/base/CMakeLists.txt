shoebox_component(base
  SOURCES files.cpp folders.cpp utf8.cpp
  EXPOSES fmt::fmt Threads::Threads
  LIBRARIES ICU::uc)
