#pragma once

#include <string>
#include <vector>

#include "life/life.h"
#include "query/plan/plan.h"
#include "query/run/selection.h"

namespace shoebox {

// Each selects from the whole library.

/// Doubtful: a likeness that falls just short, or another photo of an event that they were at.
Selection select_with_person(Life& life, const WithPerson& with);

Selection select_only_people(Life& life, const OnlyPeople& only);
Selection select_by_faces(Life& life, const FaceCount& count);
Selection select_by_age(Life& life, const Aged& aged);

/// Everyone whom a plan refers to, in its anchors too.
std::vector<Who> people_named_in(const Plan& plan);

/// A sentence for each person, or birth date, that a plan needs and the library does not know.
std::vector<std::string> unknown_people_in(Life& life, const Plan& plan);

}  // namespace shoebox
