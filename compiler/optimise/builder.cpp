// Where instructions go.
#include "compiler/optimise/builder.hpp"

#include <algorithm>
#include <iterator>
#include <ranges>
#include <unordered_set>

#include "compiler/optimise/summary.hpp"

namespace holon::compiler {

using ir::Kind;
using ir::Value;

namespace {

bool is_loop(Kind kind) { return kind == Kind::repeat || kind == Kind::poly || kind == Kind::build; }

// Above all the ids of a build's elements, which would tie it to the instance even if `random()` never reads them.
void drop_unread_ops(ir::Block& block, std::unordered_set<ir::Id>& read) {
  auto is_unread = [&](const ir::Instruction& instruction) {
    return instruction.kind == Kind::op && !read.contains(instruction.results[0]);
  };
  for (ir::Instruction& instruction : std::views::reverse(block)) {
    if (is_unread(instruction)) continue;
    drop_unread_ops(instruction.body, read);
    drop_unread_ops(instruction.other, read);
    for (const Value operand : instruction.operands) {
      if (!operand.is_constant()) read.insert(operand.id());
    }
  }
  std::erase_if(block, is_unread);
}

}  // namespace

size_t Builder::KeyHash::operator()(const Key& key) const {
  uint64_t hash = 0;
  for (const uint64_t part : key) hash = (std::rotl(hash, 23) ^ part) * 0x9e3779b97f4a7c15;
  return static_cast<size_t>(hash ^ (hash >> 32));
}

Builder::Builder(const std::vector<bool>& is_self_contained, bool is_optimising)
    : is_self_contained_(is_self_contained), is_optimising_(is_optimising) {
  open(Kind::scope);
  open(Kind::scope);
}

void Builder::begin_function(Caller caller) {
  open(Kind::scope);
  caller_ = caller;
  function_level_ = innermost();
}

ir::Block Builder::end_function() {
  caller_ = Caller::entry;
  function_level_ = init_level;
  return close();
}

ir::Block Builder::take_init() {
  ir::Block rest = close();
  ir::Block block = close();
  std::move(rest.begin(), rest.end(), std::back_inserter(block));
  return block;
}

void Builder::open(Kind kind, Value guard) { levels_.push_back({kind, guard, next_serial_++, undo_.size()}); }

ir::Block Builder::close() {
  undo(levels_.back().undo_size);
  ir::Block block = std::move(levels_.back().instructions);
  levels_.pop_back();
  return block;
}

void Builder::note_exit(ir::Id label) {
  for (Level level = facts_[label].level; level <= innermost(); ++level) levels_[level].may_have_exited = true;
}

ir::Id Builder::fresh() {
  facts_.push_back({.level = innermost()});
  return id_count() - 1;
}

Value Builder::fresh_index() {
  const ir::Id index = fresh();
  facts_[index].is_whole = true;
  return Value::at(index);
}

ir::Values Builder::add(ir::Instruction instruction, size_t result_count) {
  return place(std::move(instruction), result_count, innermost());
}

// An outer block is still open, so its end is just before the statement that is being built.
ir::Values Builder::place(ir::Instruction instruction, size_t result_count, Level level) {
  ir::Values results;
  for (size_t i = 0; i < result_count; ++i) {
    results.push_back(Value::at(instruction.results.emplace_back(fresh())));
    facts_.back().level = level;
  }
  levels_[level].instructions.push_back(std::move(instruction));
  return results;
}

// Init if it can be. Otherwise outside every loop that it does not depend on, but inside every branch that this allows.
Builder::Level Builder::home(Level earliest) const {
  if (earliest >= innermost()) return innermost();
  if (earliest == 0 || (earliest == init_level && caller_ == Caller::entry)) return earliest;
  Level level = std::max(earliest, function_level_);
  while (level < innermost() && !is_loop(levels_[level + 1].kind)) ++level;
  return level;
}

// For an instruction that depends on its operands alone, or also on something that is fixed from `earliest` inwards.
ir::Values Builder::share(ir::Instruction instruction, size_t result_count, Level earliest) {
  if (!is_optimising_) return add(std::move(instruction), result_count);
  // One function's clock is not another's: init has none.
  const uint64_t clock = instruction.reads_clock() ? levels_[function_level_].serial : 0;
  Key key = {static_cast<uint64_t>(instruction.kind) << 32 | instruction.subject, clock};
  for (const Value operand : instruction.operands) {
    key.push_back(operand.key());
    earliest = std::max(earliest, level_of(operand));
  }
  const auto [entry, is_new] = shared_.try_emplace(std::move(key));
  Shared& known = entry->second;
  const bool is_in_reach = !is_new && known.level <= innermost() && levels_[known.level].serial == known.serial &&
                           (known.level != init_level || caller_ == Caller::entry);
  if (!is_in_reach) {
    const Level level = home(earliest);
    known = {place(std::move(instruction), result_count, level), level, levels_[level].serial};
  }
  return known.results;
}

// The outermost level that has all that the build reads.
Builder::Level Builder::earliest_for(const ir::Instruction& build) const {
  Level earliest = 0;
  std::unordered_set<ir::Id> own;
  ir::for_each_within(build, [&](const ir::Instruction& inner) {
    own.insert(inner.results.begin(), inner.results.end());
    for (const Value operand : inner.operands) {
      if (operand.is_constant() || !own.contains(operand.id())) earliest = std::max(earliest, level_of(operand));
    }
    if (inner.kind == Kind::call) {
      earliest = std::max(earliest, is_self_contained_[inner.subject] ? init_level : innermost());
    }
    if (is_open_to_context(inner)) earliest = innermost();
  });
  return earliest;
}

// Leaving a block makes a build depend on that block's guard, which limits how much further it can go.
Builder::Level Builder::home_of_build(const ir::Instruction& build) const {
  Level earliest = earliest_for(build);
  Level level = innermost();
  for (Level inner = level; inner > std::max(earliest, init_level) && !levels_[inner].may_have_exited; --inner) {
    earliest = std::max(earliest, level_of(levels_[inner].guard));
    if (is_loop(levels_[inner].kind)) level = inner - 1;
    if (inner == function_level_ && caller_ == Caller::entry) level = init_level;
  }
  return level;
}

// A build can fault, so when it leaves a block, its count becomes 0 unless that block would have run.
Value Builder::build(ir::Instruction instruction) {
  std::unordered_set<ir::Id> read;
  drop_unread_ops(instruction.body, read);
  const Level level = is_optimising_ ? home_of_build(instruction) : innermost();
  std::vector<OpenBlock> left(std::make_move_iterator(levels_.begin() + level + 1),
                              std::make_move_iterator(levels_.end()));
  levels_.resize(level + 1);
  Value& count = instruction.operands[0];
  for (const OpenBlock& block : left) {
    count = op(Op::select, {is_loop(block.kind) ? op(Op::less, {Value{}, block.guard}) : block.guard, count, Value{}});
  }
  std::move(left.begin(), left.end(), std::back_inserter(levels_));
  return place(std::move(instruction), 1, level)[0];
}

}  // namespace holon::compiler
