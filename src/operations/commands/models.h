#pragma once

#include <vector>

#include "operations/operation.h"

namespace shoebox {

std::vector<Operation> model_operations();

}  // namespace shoebox
