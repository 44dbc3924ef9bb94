// Bytecode as text, through which the optimiser is tested.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace holon::test {

// One text for each function of the file's last scene: a line for each node, indented under its father.
std::vector<std::string> disassemble(std::span<const uint8_t> holc);

}  // namespace holon::test
