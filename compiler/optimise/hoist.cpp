// Single values reach init as they are built. This moves the statements that cannot: loops that fill variables, calls,
// and what can fault. Only those in an entry's outermost block are sure to run.
#include <algorithm>
#include <iterator>
#include <unordered_map>

#include "compiler/optimise/passes.hpp"
#include "vm/program.hpp"

namespace holon::compiler {
namespace {

using ir::Instruction;
using ir::Kind;

class Hoister {
 public:
  Hoister(const ir::Block& statements, const std::vector<bool>& is_self_contained)
      : infects_(statements.size()), varies_(statements.size()) {
    for (size_t statement = 0; statement < statements.size(); ++statement) {
      ir::for_each_within(statements[statement], [&](const Instruction& inner) {
        const bool is_open =
            is_open_to_context(inner) || (inner.kind == Kind::call && !is_self_contained[inner.subject]);
        if (is_open) open_.push_back(statement);
        link(inner, statement);
      });
    }
    spread();
  }

  [[nodiscard]] bool varies(size_t statement) const { return varies_[statement]; }

 private:
  struct Variable {
    size_t last_write;
    std::vector<size_t> reads_since;
  };

  // A statement varies if one that it reads from does. A variable's writes stay together, and stay with any read that
  // comes between them.
  void link(const Instruction& instruction, size_t statement) {
    for (const ir::Value operand : instruction.operands) {
      const auto source = operand.is_constant() ? definers_.end() : definers_.find(operand.id());
      if (source != definers_.end()) infects_[source->second].push_back(statement);
    }
    for (const ir::Id result : instruction.results) definers_[result] = statement;
    if (!instruction.is_write() && instruction.kind != Kind::get) return;

    Variable& variable = variables_.try_emplace(instruction.subject, Variable{statement, {}}).first->second;
    infects_[variable.last_write].push_back(statement);
    if (instruction.kind == Kind::get) return variable.reads_since.push_back(statement);
    infects_[statement].push_back(variable.last_write);
    for (const size_t reader : variable.reads_since) infects_[reader].push_back(statement);
    variable = {statement, {}};
  }

  void spread() {
    while (!open_.empty()) {
      const size_t statement = open_.back();
      open_.pop_back();
      if (varies_[statement]) continue;
      varies_[statement] = true;
      open_.insert(open_.end(), infects_[statement].begin(), infects_[statement].end());
    }
  }

  std::vector<std::vector<size_t>> infects_;
  std::vector<bool> varies_;
  std::vector<size_t> open_;
  std::unordered_map<ir::Id, size_t> definers_;
  std::unordered_map<ir::Id, Variable> variables_;
};

}  // namespace

void hoist_statements(ir::Unit& unit, const std::vector<bool>& is_self_contained) {
  ir::Block& init = unit.functions[static_cast<size_t>(Entry::init)].body;
  for (const Entry entry : {Entry::camera, Entry::frame}) {
    ir::Block& body = unit.functions[static_cast<size_t>(entry)].body;
    const Hoister hoister(body, is_self_contained);
    ir::Block kept;
    for (size_t i = 0; i < body.size(); ++i) (hoister.varies(i) ? kept : init).push_back(std::move(body[i]));
    body = std::move(kept);
  }
}

}  // namespace holon::compiler
