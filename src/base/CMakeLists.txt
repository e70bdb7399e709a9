shoebox_component(base
  SOURCES files.cpp folders.cpp teamwork.cpp terminal_text.cpp utf8.cpp
  EXPOSES fmt::fmt Threads::Threads
  LIBRARIES ICU::uc)
