shoebox_component(life
  SOURCES events.cpp regroup.cpp
  USES base records catalog)
