// Builds a unit's instructions, and improves each as it arrives: constants fold, equal values are computed once, and
// each goes as far out of loops, and out of the frame, as its operands allow.
#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "compiler/ir/ir.hpp"

namespace holon::compiler {

class Builder {
 public:
  // Where values for every frame come from: code of init runs before its own function is done, so only the other
  // entries can count on all of it.
  enum class Caller : uint8_t { entry, other };

  // Variables and their values, latest last.
  using Knowledge = std::vector<std::pair<ir::Id, std::optional<ir::Value>>>;

  Builder(const std::vector<bool>& is_self_contained, bool is_optimising);

  // Between functions, instructions go to init.
  void begin_function(Caller caller);
  ir::Block end_function();
  ir::Block take_init();

  // `guard` is the count of a loop, or is not 0 if a branch's block runs.
  void open(ir::Kind kind, ir::Value guard = ir::Value::of(1));
  ir::Block close();
  void note_exit(ir::Id label);
  [[nodiscard]] size_t depth() const { return levels_.size(); }

  ir::Id fresh();
  ir::Value fresh_index();
  [[nodiscard]] ir::Id id_count() const { return static_cast<ir::Id>(facts_.size()); }

  // Adds an instruction to the open block just as it is, and returns its new results.
  ir::Values add(ir::Instruction instruction, size_t result_count = 0);

  // fold.cpp
  ir::Value op(Op code, ir::Values operands);
  ir::Value array(uint32_t width, ir::Values elements, ir::Site site);
  ir::Values proc(ProcCall call, ir::Values operands, ir::Site site);
  ir::Value inherited(uint32_t slot, ir::Site site);

  // Adds a whole `build`, with its index, and returns the array.
  ir::Value build(ir::Instruction instruction);

  // variables.cpp
  ir::Id declare(ir::Value value);
  void assign(ir::Id variable, ir::Value value);
  ir::Value get(ir::Id variable);
  void forget(ir::Id variable);
  // Assignments in between are only noted, for `select` to make.
  void begin_speculation();
  Knowledge end_speculation();
  void select(ir::Value condition, const Knowledge& then_side, const Knowledge& else_side);
  // After the blocks of a statement are closed.
  void forget_assigned(const ir::Instruction& instruction);

 private:
  // Open blocks, outermost first. Level 0 is the start of init, for what depends on nothing; level 1 is the rest of it.
  using Level = uint32_t;
  static constexpr Level init_level = 1;

  struct OpenBlock {
    ir::Kind kind;
    ir::Value guard;
    uint64_t serial;
    size_t undo_size;
    bool may_have_exited = false;
    ir::Block instructions;
  };

  struct Facts {
    Level level = 0;
    bool is_whole = false;
    std::optional<ir::Value> negation;  // Its value is `negation` == 0.
    std::optional<uint32_t> literal;    // Into literals_.
    std::optional<ir::Value> current;   // Of a variable.
  };

  struct Literal {
    uint32_t width;
    ir::Values elements;
  };

  struct Shared {
    ir::Values results;
    Level level;
    uint64_t serial;
  };

  struct Speculation {
    size_t undo_size;
    Knowledge assigned;
  };

  using Key = std::vector<uint64_t>;
  struct KeyHash {
    size_t operator()(const Key& key) const;
  };

  [[nodiscard]] Level innermost() const { return static_cast<Level>(levels_.size() - 1); }
  [[nodiscard]] Level level_of(ir::Value value) const { return value.is_constant() ? 0 : facts_[value.id()].level; }
  [[nodiscard]] Level home(Level earliest) const;
  [[nodiscard]] Level earliest_for(const ir::Instruction& build) const;
  [[nodiscard]] Level home_of_build(const ir::Instruction& build) const;
  [[nodiscard]] bool is_whole(ir::Value value) const;
  [[nodiscard]] const Literal* literal(ir::Value value) const;
  ir::Values place(ir::Instruction instruction, size_t result_count, Level level);
  ir::Values share(ir::Instruction instruction, size_t result_count, Level earliest);
  std::optional<ir::Value> simplify(Op code, const ir::Values& operands);
  std::optional<ir::Values> simplify(ProcCall call, const ir::Values& operands, ir::Site site);
  void know(ir::Id variable, std::optional<ir::Value> value);
  void undo(size_t size);

  const std::vector<bool>& is_self_contained_;
  bool is_optimising_;
  Caller caller_ = Caller::entry;
  Level function_level_ = init_level;
  uint64_t next_serial_ = 0;
  std::vector<OpenBlock> levels_;
  std::vector<Facts> facts_;
  std::vector<Literal> literals_;
  std::unordered_map<Key, Shared, KeyHash> shared_;
  Knowledge undo_;
  std::vector<Speculation> speculations_;
};

}  // namespace holon::compiler
