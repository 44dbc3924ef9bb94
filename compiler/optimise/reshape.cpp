// Gives blocks the shape that the VM runs best.
#include <algorithm>
#include <functional>
#include <iterator>
#include <unordered_map>
#include <unordered_set>

#include "compiler/optimise/passes.hpp"

namespace holon::compiler {
namespace {

using ir::Instruction;
using ir::Kind;

class Reshaper {
 public:
  // Returns the depth of the outermost variable or label that the block assigns or exits to.
  uint32_t reshape(ir::Block& block, uint32_t depth) {
    uint32_t reach = depth;
    ir::Block shaped;
    for (Instruction& instruction : block) {
      reach = std::min(reach, visit(instruction, depth));
      if (is_needless_scope(instruction, &instruction == &block.back())) {
        std::move(instruction.body.begin(), instruction.body.end(), std::back_inserter(shaped));
      } else {
        shaped.push_back(std::move(instruction));
      }
    }
    block = std::move(shaped);
    return reach;
  }

 private:
  uint32_t visit(Instruction& instruction, uint32_t depth) {
    const Kind kind = instruction.kind;
    if (kind == Kind::exit) exited_.insert(instruction.subject);
    if (kind == Kind::exit || kind == Kind::assign) return depths_[instruction.subject];
    if (kind == Kind::declare) depths_[instruction.subject] = depth;
    if (instruction.has_label()) depths_[instruction.subject] = depth + 1;
    const uint32_t reach = std::min(reshape(instruction.body, depth + 1), reshape(instruction.other, depth + 1));
    if (kind == Kind::repeat && reach > depth && instruction.operands[0] != ir::Value::of(ir::forever)) {
      instruction.kind = Kind::poly;
    }
    return reach;
  }

  // Modifiers last to the end of their block, so those of a last scope can stand in the block around it.
  [[nodiscard]] bool is_needless_scope(const Instruction& instruction, bool is_last) const {
    if (instruction.kind != Kind::scope || exited_.contains(instruction.subject)) return false;
    return is_last ||
           std::none_of(instruction.body.begin(), instruction.body.end(), std::mem_fn(&Instruction::is_modifier));
  }

  std::unordered_map<ir::Id, uint32_t> depths_;
  std::unordered_set<ir::Id> exited_;
};

}  // namespace

void reshape(ir::Function& function) { Reshaper().reshape(function.body, 0); }

}  // namespace holon::compiler
