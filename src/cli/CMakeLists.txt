find_package(CLI11 REQUIRED)
pkg_check_modules(turbojpeg REQUIRED IMPORTED_TARGET libturbojpeg)

shoebox_component(cli
  SOURCES
    commands/ask.cpp
    commands/index.cpp
    commands/inspect.cpp
    commands/mcp.cpp
    commands/operation.cpp
    commands/search.cpp
    commands/seek.cpp
    commands/serve.cpp
    reference/completion.cpp
    reference/manual.cpp
    terminal/graphics.cpp
    terminal/input.cpp
    terminal/output.cpp
    terminal/picture.cpp
    terminal/progress_bar.cpp
    terminal/results.cpp
  USES operations server mcp
  LIBRARIES PkgConfig::turbojpeg)

add_executable(shoebox command_line.cpp main.cpp)
# Reading arguments takes no time, and optimising CLI11 takes a minute.
set_source_files_properties(command_line.cpp main.cpp PROPERTIES COMPILE_OPTIONS -O0)
target_compile_definitions(shoebox PRIVATE SHOEBOX_VERSION="${PROJECT_VERSION}")
target_link_libraries(shoebox PRIVATE shoebox_cli CLI11::CLI11)
add_dependencies(programs shoebox)
