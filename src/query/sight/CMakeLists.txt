foreach(list IN ITEMS chinese.txt themes.txt venues.txt vocabulary.txt)
  configure_file(${PROJECT_SOURCE_DIR}/data/sight/${list} ${SHOEBOX_DATA_DIR}/sight/${list} COPYONLY)
endforeach()

set(chinese_dictionary ${SHOEBOX_DATA_DIR}/sight/cc-cedict.tsv)
add_custom_command(
  OUTPUT ${chinese_dictionary}
  COMMAND Python::Interpreter -B -m sight.dictionary ${chinese_dictionary}
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tools
  DEPENDS ${PROJECT_SOURCE_DIR}/tools/sight/dictionary.py ${PROJECT_SOURCE_DIR}/tools/world/folding.py
  COMMENT "Preparing the Chinese dictionary"
  VERBATIM)
add_custom_target(chinese_dictionary DEPENDS ${chinese_dictionary})

shoebox_component(sight
  SOURCES calibration.cpp edge.cpp glossary.cpp model_sight.cpp
    phrase_reader.cpp scenery.cpp vocabulary.cpp
    word_lists.cpp word_order.cpp
  USES base catalog models perceive world
  LIBRARIES PkgConfig::xxhash)
add_dependencies(shoebox_sight chinese_dictionary)

add_executable(shoebox-sight-probe EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/tools/sight/probe.cpp)
target_link_libraries(shoebox-sight-probe PRIVATE shoebox_sight)
