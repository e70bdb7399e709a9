find_package(tomlplusplus REQUIRED)

shoebox_component(base
  SOURCES disk.cpp files.cpp folders.cpp memory_file.cpp mounts.cpp platform.cpp settings_file.cpp
    teamwork.cpp terminal_text.cpp user_settings.cpp utf8.cpp web_address.cpp
  EXPOSES fmt::fmt Threads::Threads
  LIBRARIES ICU::uc tomlplusplus::tomlplusplus ${CMAKE_DL_LIBS})

# It reads a few lines, and optimising toml++ is slow.
set_source_files_properties(settings_file.cpp PROPERTIES
  COMPILE_OPTIONS -O0 COMPILE_DEFINITIONS TOML_ENABLE_FORMATTERS=0 SKIP_PRECOMPILE_HEADERS ON)
