shoebox_tests(life
  SOURCES
    amendments_test.cpp
    diary.cpp
    events_test.cpp
    family_test.cpp
    people_test.cpp
    stored_life_test.cpp
    story_test.cpp
  USES life test_library)
