// Decides where each value and variable of a unit lives, and for how long.
#pragma once

#include <cstdint>
#include <vector>

#include "compiler/ir/ir.hpp"

namespace holon::compiler {

// Time in a walk through the whole unit: the start and the end of each function and each instruction take one moment.
using Moment = uint32_t;

struct Lifetime {
  enum class Home : uint8_t {
    window,   // A register.
    global,   // Made by init and read elsewhere.
    nowhere,  // Computed on the stack wherever it is used.
  };

  Home home = Home::window;
  const ir::Instruction* definition = nullptr;
  Moment last_use = 0;
};

std::vector<Lifetime> plan_lifetimes(const ir::Unit& unit);

}  // namespace holon::compiler
