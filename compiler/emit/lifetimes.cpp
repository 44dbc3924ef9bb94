#include "compiler/emit/lifetimes.hpp"

#include <algorithm>
#include <ranges>
#include <unordered_map>

namespace holon::compiler {
namespace {

using ir::Instruction;
using ir::Kind;
using Home = Lifetime::Home;

// Keeps the stack of one expression small enough for the cache.
constexpr uint32_t tallest_tree = 24;

class Planner {
 public:
  explicit Planner(const ir::Unit& unit) : lifetimes_(unit.id_count), facts_(unit.id_count) {
    for (const ir::Function& function : unit.functions) {
      function_ = &function;
      const Moment start = now_++;
      for (const ir::Id parameter : function.parameters) facts_[parameter] = {&function, nullptr, start};
      survey(function.body);
      for (const ir::Value result : function.results) count_use(result, function.body);
      ++now_;
    }
    for (const ir::Function& function : std::views::reverse(unit.functions)) {
      --now_;
      for (const ir::Value result : function.results) use(result, now_, 0);
      plan(function.body);
      --now_;
    }
  }

  std::vector<Lifetime> take() { return std::move(lifetimes_); }

 private:
  struct Facts {
    const ir::Function* function = nullptr;
    const ir::Block* block = nullptr;
    Moment defined = 0;
    uint32_t uses = 0;
    bool is_used_further_in = false;
    uint32_t depth_in_tree = 0;
  };

  struct Loop {
    Moment start;
    Moment end;
  };

  // Forwards: who defines and who uses what.
  void survey(const ir::Block& block) {
    for (const Instruction& instruction : block) {
      const Moment moment = now_++;
      for (const ir::Value operand : instruction.operands) count_use(operand, block);
      if (instruction.kind == Kind::get) count_use(ir::Value::at(instruction.subject), block);
      if (instruction.kind == Kind::declare) facts_[instruction.subject] = {function_, &block, moment};
      if (instruction.kind == Kind::assign) writes_[instruction.subject].push_back(moment);
      if (instruction.is_modifier()) modifications_.push_back(moment);
      for (const ir::Id result : instruction.results) {
        facts_[result] = {function_, &block, moment};
        lifetimes_[result].definition = &instruction;
      }
      survey(instruction.body);
      survey(instruction.other);
      ++now_;
    }
  }

  void count_use(ir::Value value, const ir::Block& block) {
    if (value.is_constant()) return;
    Facts& facts = facts_[value.id()];
    ++facts.uses;
    facts.is_used_further_in = facts.is_used_further_in || facts.block != &block;
    if (facts.function != function_) lifetimes_[value.id()].home = Home::global;
  }

  // Backwards, so that an instruction knows when its result is really needed before it asks for its operands.
  void plan(const ir::Block& block) {
    for (const Instruction& instruction : std::views::reverse(block)) {
      const Moment end = --now_;
      if (instruction.is_loop()) loops_.push_back({facts_[instruction.results[0]].defined, end});
      plan(instruction.other);
      plan(instruction.body);
      if (instruction.is_loop()) {
        loops_.pop_back();
        for (const ir::Id result : instruction.results) use(ir::Value::at(result), end, 0);
      }
      plan(instruction, --now_);
    }
  }

  void plan(const Instruction& instruction, Moment moment) {
    uint32_t depth = 0;
    if (can_wait(instruction, moment)) {
      Lifetime& lifetime = lifetimes_[instruction.results[0]];
      lifetime.home = Home::nowhere;
      moment = lifetime.last_use;
      depth = facts_[instruction.results[0]].depth_in_tree + 1;
    }
    for (const ir::Value operand : instruction.operands) use(operand, moment, depth);
    if (instruction.kind == Kind::get || instruction.kind == Kind::assign) {
      use(ir::Value::at(instruction.subject), moment, 0);
    }
  }

  // Whether the instruction can be run where its result is used instead.
  [[nodiscard]] bool can_wait(const Instruction& instruction, Moment moment) const {
    if (instruction.results.size() != 1 || lifetimes_[instruction.results[0]].home == Home::global) return false;
    const Facts& facts = facts_[instruction.results[0]];
    auto none_before_last_use = [&](const std::vector<Moment>& changes) {
      const auto next = std::upper_bound(changes.begin(), changes.end(), moment);
      return next == changes.end() || *next >= lifetimes_[instruction.results[0]].last_use;
    };
    switch (instruction.kind) {
      case Kind::op: return facts.uses == 1 && !facts.is_used_further_in && facts.depth_in_tree < tallest_tree;
      case Kind::global: return true;
      case Kind::inherited: return instruction.reads_clock() || none_before_last_use(modifications_);
      case Kind::get: {
        const auto writes = writes_.find(instruction.subject);
        return writes == writes_.end() || none_before_last_use(writes->second);
      }
      default: return false;
    }
  }

  // What a loop takes from outside is needed until the loop ends.
  void use(ir::Value value, Moment moment, uint32_t depth_in_tree) {
    if (value.is_constant()) return;
    Facts& facts = facts_[value.id()];
    facts.depth_in_tree = depth_in_tree;
    const auto loop =
        std::partition_point(loops_.begin(), loops_.end(), [&](Loop open) { return open.start <= facts.defined; });
    Moment& last_use = lifetimes_[value.id()].last_use;
    last_use = std::max({last_use, moment, loop == loops_.end() ? 0 : loop->end});
  }

  std::vector<Lifetime> lifetimes_;
  std::vector<Facts> facts_;
  std::unordered_map<ir::Id, std::vector<Moment>> writes_;
  std::vector<Moment> modifications_;
  std::vector<Loop> loops_;
  const ir::Function* function_ = nullptr;
  Moment now_ = 0;
};

}  // namespace

std::vector<Lifetime> plan_lifetimes(const ir::Unit& unit) { return Planner(unit).take(); }

}  // namespace holon::compiler
