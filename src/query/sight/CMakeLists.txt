shoebox_component(sight
  SOURCES model_sight.cpp
  USES catalog perceive)
