# Parsing the standard library is much of the time that each file takes to compile, so it is parsed
# once for the program and once for the tests. Files still include what they use.
set(SHOEBOX_COMMON_HEADERS
  <algorithm> <array> <chrono> <cmath> <filesystem> <functional> <map> <memory> <mutex> <optional>
  <set> <span> <sstream> <stop_token> <string> <thread> <unordered_map> <variant> <vector>
  <fmt/format.h> <fmt/ranges.h>)

# Declares a target whose precompiled header others borrow with REUSE_FROM.
function(shoebox_precompiled name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;OPTIONS;LIBRARIES")
  file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp CONTENT "")
  add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  target_compile_options(${name} PRIVATE ${arg_OPTIONS})
  target_link_libraries(${name} PRIVATE fmt::fmt Threads::Threads ${arg_LIBRARIES})
  target_precompile_headers(${name} PRIVATE ${SHOEBOX_COMMON_HEADERS} ${arg_HEADERS})
  # The compiler's cache reads this in place of the compiled header, which differs every time.
  file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.dir/cmake_pch.hxx.gch.sum
    CONTENT "${SHOEBOX_COMMON_HEADERS};${arg_HEADERS}\n")
endfunction()

shoebox_precompiled(common_headers)
