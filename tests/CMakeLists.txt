find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

shoebox_precompiled(test_headers
  HEADERS <fstream> <random> <gmock/gmock.h> OPTIONS -O0 LIBRARIES GTest::gmock)

add_subdirectory(support)
add_subdirectory(../web/tests web)
foreach(folder IN LISTS components ITEMS faces shards text end_to_end installing fuzz)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()
