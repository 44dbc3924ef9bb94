// Works out which statements of a list must run in every frame, given some that must.
#pragma once

#include <cstddef>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "compiler/ir/ir.hpp"

namespace holon::compiler {

class Variation {
 public:
  using Statement = size_t;

  // Starts the next statement. `link` takes each of its instructions, and `finish` ends it.
  Statement add(std::optional<Statement> container);
  void link(const ir::Instruction& instruction);
  void finish();

  void mark(Statement statement) { marked_.push_back(statement); }
  void mark_value(ir::Id value) { varying_values_.insert(value); }
  [[nodiscard]] Statement declaration_of(ir::Id variable) const { return variables_.at(variable).declaration; }

  void spread();
  [[nodiscard]] bool varies(Statement statement) const { return varies_[statement]; }

 private:
  struct Variable {
    Statement declaration;
    Statement last_write;
    std::vector<Statement> reads_since;
  };

  [[nodiscard]] Statement current() const { return infects_.size() - 1; }
  void depend_on(Statement source);
  void link_variable(const ir::Instruction& instruction);

  std::vector<std::vector<Statement>> infects_;
  std::vector<Statement> marked_;
  std::vector<bool> varies_;
  std::unordered_set<ir::Id> varying_values_;
  std::unordered_map<ir::Id, Statement> definers_;
  std::unordered_map<ir::Id, Variable> variables_;

  // Of the current statement.
  std::vector<Statement> sources_;
  bool mutates_ = false;

  std::unordered_map<Statement, Statement> heads_;                         // Union-find: towards a family's latest.
  std::unordered_map<Statement, std::vector<Statement>> unchanged_since_;  // A family, from its last change on.
};

}  // namespace holon::compiler
