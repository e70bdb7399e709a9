foreach(list IN ITEMS chinese.txt vocabulary.txt)
  configure_file(${PROJECT_SOURCE_DIR}/data/sight/${list} ${SHOEBOX_DATA_DIR}/sight/${list} COPYONLY)
endforeach()

shoebox_component(sight
  SOURCES edge.cpp glossary.cpp model_sight.cpp phrase_reader.cpp vocabulary.cpp word_lists.cpp
  USES base catalog perceive world
  LIBRARIES PkgConfig::xxhash)

add_executable(shoebox-sight-probe ${PROJECT_SOURCE_DIR}/tools/sight/probe.cpp)
target_link_libraries(shoebox-sight-probe PRIVATE shoebox_sight)
