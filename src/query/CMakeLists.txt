pkg_check_modules(turbojpeg REQUIRED IMPORTED_TARGET libturbojpeg)

add_subdirectory(sight)

set(language_dir ${SHOEBOX_DATA_DIR}/language)
file(GLOB grammars CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/language/*.grammar)
file(MAKE_DIRECTORY ${language_dir})
foreach(grammar IN LISTS grammars)
  configure_file(${grammar} ${language_dir}/ COPYONLY)
endforeach()
configure_file(${PROJECT_SOURCE_DIR}/data/language/word-classes.txt ${language_dir}/ COPYONLY)
configure_file(${PROJECT_SOURCE_DIR}/data/language/written.txt ${language_dir}/ COPYONLY)
add_custom_command(
  OUTPUT ${language_dir}/everyday.words ${language_dir}/known.words ${language_dir}/names.words
  COMMAND Python::Interpreter -B ${PROJECT_SOURCE_DIR}/tools/words.py ${language_dir}
  DEPENDS ${PROJECT_SOURCE_DIR}/tools/words.py
  COMMENT "Preparing the English dictionary"
  VERBATIM)
add_custom_target(dictionary DEPENDS ${language_dir}/everyday.words)

shoebox_component(query
  SOURCES
    grounding/binding/binding.cpp
    grounding/binding/label_binding.cpp
    grounding/binding/pieces.cpp
    grounding/binding/print_binding.cpp
    grounding/binding/written_words.cpp
    grounding/calendar.cpp
    grounding/library_places.cpp
    language/grammar/actions.cpp
    language/grammar/chart.cpp
    language/grammar/grammar.cpp
    language/grammar/rule_text.cpp
    language/lexicon/dictionary.cpp
    language/lexicon/lexicon.cpp
    language/lexicon/person_names.cpp
    language/lexicon/place_names.cpp
    language/lexicon/place_odds.cpp
    language/meanings/clause.cpp
    language/meanings/clause_plan.cpp
    language/meanings/clocks.cpp
    language/meanings/dates.cpp
    language/meanings/mentions.cpp
    language/meanings/periods.cpp
    language/meanings/phrase.cpp
    language/meanings/ranges.cpp
    language/meanings/step_plan.cpp
    language/meanings/steps.cpp
    language/meanings/stretches.cpp
    language/meanings/trimming.cpp
    language/reader.cpp
    language/tokens.cpp
    plan/parsing.cpp
    plan/plan.cpp
    plan/plan_text.cpp
    plan/printing.cpp
    plan/when.cpp
    plan/when_notation.cpp
    plan/when_wording.cpp
    plan/wording.cpp
    profile/itinerary.cpp
    profile/narrator.cpp
    profile/occasions.cpp
    profile/profile.cpp
    profile/quality.cpp
    profile/whereabouts.cpp
    run/anchors.cpp
    run/chain.cpp
    run/evaluator.cpp
    run/explanation.cpp
    run/filters.cpp
    run/findings.cpp
    run/indexes/chronology.cpp
    run/indexes/geography.cpp
    run/indexes/time_column.cpp
    run/keys.cpp
    run/near_matches.cpp
    run/people_filters.cpp
    run/same_thing.cpp
    run/spots.cpp
    run/time_steps.cpp
    run/trait_filters.cpp
    run/venues.cpp
  USES world catalog life sight
  LIBRARIES ICU::uc PkgConfig::turbojpeg)
add_dependencies(shoebox_query dictionary)
