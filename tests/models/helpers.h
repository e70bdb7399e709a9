#pragma once

#include <functional>
#include <string>

#include "shoebox/error.h"
#include "support/scoped_variables.h"

namespace shoebox::testing {

inline std::string error_from(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace shoebox::testing
