#pragma once

#include <cstdint>
#include <string>

namespace holon::property {

// A well-typed program whose frames take a bounded amount of work. A seed gives the same one on every machine.
// About one in six is allowed to fault at run time.
std::string random_program(uint32_t seed);

}  // namespace holon::property
