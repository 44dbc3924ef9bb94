// Single values reach init as they are built. This moves the statements that cannot: loops that fill variables, calls,
// and what can fault. Only those in an entry's outermost block are sure to run.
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
      bool mutates = false;
      sources_.clear();
      ir::for_each_within(statements[statement], [&](const Instruction& inner) {
        const bool is_open =
            is_open_to_context(inner) || (inner.kind == Kind::call && !is_self_contained[inner.subject]);
        if (is_open) open_.push_back(statement);
        mutates = mutates || inner.has_effect(Effect::mutate);
        link(inner, statement);
      });
      link_arrays(statement, mutates);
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
      if (source == definers_.end()) continue;
      depend(statement, source->second);
      // An element may only be set in the run that made sure of the array's owner.
      const bool is_set = instruction.kind == Kind::proc && instruction.proc().proc == Proc::set_element;
      if (is_set && operand == instruction.operands[0]) infects_[statement].push_back(source->second);
    }
    for (const ir::Id result : instruction.results) definers_[result] = statement;
    if (!instruction.is_write() && instruction.kind != Kind::get) return;

    Variable& variable = variables_.try_emplace(instruction.subject, Variable{statement, {}}).first->second;
    depend(statement, variable.last_write);
    if (instruction.kind == Kind::get) return variable.reads_since.push_back(statement);
    infects_[statement].push_back(variable.last_write);
    for (const size_t reader : variable.reads_since) infects_[reader].push_back(statement);
    variable = {statement, {}};
  }

  void depend(size_t statement, size_t source) {
    infects_[source].push_back(statement);
    if (source != statement) sources_.push_back(source);
  }

  // Whatever comes of an array that was changed in place may still point into it, so a later change must wait for all
  // that has come of it so far. Such statements form families.
  void link_arrays(size_t statement, bool mutates) {
    std::vector<size_t> waiting;
    bool is_in_family = mutates;
    for (size_t source : sources_) {
      if (!heads_.contains(source)) continue;
      while (heads_[source] != source) source = heads_[source] = heads_[heads_[source]];
      std::vector<size_t> members = std::move(unchanged_since_[source]);
      if (members.size() > waiting.size()) members.swap(waiting);
      waiting.insert(waiting.end(), members.begin(), members.end());
      heads_[source] = heads_[statement] = statement;
      is_in_family = true;
    }
    if (!is_in_family) return;
    for (; mutates && !waiting.empty(); waiting.pop_back()) infects_[waiting.back()].push_back(statement);
    waiting.push_back(statement);
    heads_[statement] = statement;
    unchanged_since_[statement] = std::move(waiting);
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
  std::vector<size_t> sources_;               // Of the statement that is being linked.
  std::unordered_map<size_t, size_t> heads_;  // Union-find: the way to a family's latest statement.
  std::unordered_map<size_t, std::vector<size_t>> unchanged_since_;  // A family's statements from its last change on.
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
