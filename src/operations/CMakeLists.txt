shoebox_component(operations
  SOURCES json.cpp library.cpp photos.cpp searching.cpp
  USES indexing query
  LIBRARIES nlohmann_json::nlohmann_json)
