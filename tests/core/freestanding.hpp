// The narrow walker as a demo hosts it: a trusted program, fixed memory and no checks.
#pragma once

#include <cstddef>

#include "holon.h"
#include "vm/program.hpp"

namespace holon::test {

// Writes the points of one frame, in order, and returns how many. The program has no arrays.
size_t draw_freestanding(const Program& program, float time, holon_vec3* points);

}  // namespace holon::test
