// The wide walker: runs each node once for a whole batch of instances. Where instances disagree, lanes are switched
// off; where a `poly` would leave a batch thin, its instances are gathered into new ones.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "vm/heap.hpp"
#include "vm/meter.hpp"
#include "vm/wide/batch.hpp"
#include "vm/wide/brood.hpp"
#include "vm/wide/spawner.hpp"

namespace holon::HOLON_ISA {

// A Host stands for one thread, and has:
//   program, meter, heap, batch
//   costs                                 a PolyCost for each node
//   run_proc(node, cohort) -> bool
//   finish(cohort) -> bool                after the last node of a cohort's instances
//   threads                               how many it can share work among; 1 if it is itself a share
//   is_lead                               false for a share, which must leave `costs` alone
//   share(jobs, job) -> bool              calls job(other host, number) for each, and keeps their output in that order
//
// A fault says that something went wrong, not what went wrong first; and steps and depth are counted for the batch,
// which may be more than any instance needs. The narrow walker has the last word on all three.
template <class Host>
class WideWalker {
 public:
  explicit WideWalker(Host& host)
      : host_(host), program_(host.program), meter_(host.meter), batch_(host.batch), spawner_(*this, host) {}

  // The batch holds the inherited registers of one lane. Leaves the entry's results on its stack.
  bool run(Entry entry) { return call(program_.function(entry)); }

  // For a Spawner, once it has set up the batch.
  bool run_instances(const Node& poly) { return run_chain(poly.son, nullptr); }
  Spawner<WideWalker, Host>& spawner() { return spawner_; }

 private:
  struct Chain {
    Chain* outer;
    std::optional<LaneSet> left;  // By an `exit`. They wait for the chain to end.
  };

  bool fail(Fault::Kind kind) { return meter_.fail({kind}); }

  // The innermost proc, loop or call.
  [[gnu::cold]] bool blame(uint32_t number) {
    const NodeType type = program_.nodes[number].type();
    const bool has_place =
        type == NodeType::proc || type == NodeType::repeat || type == NodeType::poly || type == NodeType::call;
    if (meter_.fault.node == no_node && has_place) meter_.fault.node = number;
    return false;
  }

  [[gnu::noinline]] void rejoin(LaneSet& lanes) { batch_.active.set(lanes |= batch_.active.lanes()); }

  bool run_chain(uint32_t node, Chain* outer) {
    if (!meter_.descend()) return false;
    Chain chain;
    chain.outer = outer;
    const Batch::Mark mark = batch_.mark();
    for (; node != no_node && batch_.active.count() > 0; node = program_.nodes[node].brother) {
      if (!run_node(node, chain)) return blame(node);
    }
    batch_.restore(mark);
    if (chain.left) rejoin(*chain.left);
    meter_.ascend();
    return true;
  }

  HOLON_INLINE bool run_node(uint32_t number, Chain& chain) {
    const Node& node = program_.nodes[number];
    const uint64_t lanes = batch_.active.count();
    meter_.spend(lanes);
    switch (node.type()) {
      case NodeType::noop: return run_chain(node.son, &chain);
      case NodeType::exit: return leave(node.argument, &chain);
      case NodeType::expr: {
        const uint32_t ops = batch_.evaluate(&program_.code[node.argument]);
        if (ops == Batch::no_room) return fail(Fault::Kind::working_memory);
        meter_.spend(ops * lanes);
        return true;
      }
      case NodeType::proc: return host_.run_proc(node, spawner_.cohort());
      case NodeType::cond: {
        const Row& condition = batch_.pop();
        if (condition.is_shared()) return run_chain(condition[0] != 0 ? node.son : node.argument, &chain);
        return deeper(1, [&] { return branch(node, condition, chain); });
      }
      case NodeType::repeat:
      case NodeType::poly: return deeper(3, [&] { return loop(number, chain); });
      case NodeType::call: return meter_.step() && call(program_.functions[node.argument]);
      case NodeType::region: {
        const Heap::Mark mark = host_.heap.mark();
        const bool is_sound = run_chain(node.son, &chain);
        host_.heap.release(mark, node.argument != 0);
        return is_sound;
      }
    }
    __builtin_unreachable();
  }

  // The depth limit stands for the thread's stack, of which some nodes take as much here as several chains do.
  template <class Run>
  HOLON_INLINE bool deeper(uint32_t chains, Run run) {
    meter_.depth += chains;
    const bool is_sound = run();
    meter_.depth -= chains;
    return is_sound;
  }

  [[gnu::noinline]] bool leave(uint32_t chains, Chain* chain) {
    while (--chains > 0) chain = chain->outer;
    if (!chain->left) chain->left.emplace();
    *chain->left |= batch_.active.lanes();
    batch_.active.set({});
    return true;
  }

  [[gnu::noinline]] bool branch(const Node& node, const Row& condition, Chain& chain) {
    const LaneSet chosen = batch_.where([](Floats value) { return value != 0; }, condition);
    const LaneSet others = batch_.active.lanes().without(chosen);
    if (others.empty()) return run_chain(node.son, &chain);
    if (chosen.empty()) return run_chain(node.argument, &chain);
    batch_.active.set(chosen);
    if (!run_chain(node.son, &chain)) return false;
    LaneSet waiting = others;
    if (node.argument != no_node) {
      waiting = batch_.active.lanes();
      batch_.active.set(others);
      if (!run_chain(node.argument, &chain)) return false;
    }
    rejoin(waiting);
    return true;
  }

  [[gnu::noinline]] bool call(const Function& function) {
    const RowStack::Mark mark = batch_.rows.mark();
    Row* const window = batch_.rows.take(function.registers);
    if (window == nullptr) return fail(Fault::Kind::working_memory);
    for (uint32_t i = function.parameters; i-- > 0;) batch_.copy(window[i], batch_.pop());
    Row* const caller_window = std::exchange(batch_.bank.window, window);
    const uint32_t caller_count = std::exchange(batch_.bank.register_count, function.registers);
    if (!run_chain(function.root, nullptr)) return false;
    for (uint32_t i = 0; i < function.results; ++i) batch_.copy(batch_.push(), window[function.parameters + i]);
    batch_.bank.window = caller_window;
    batch_.bank.register_count = caller_count;
    batch_.rows.release(mark);
    return true;
  }

  [[gnu::noinline]] bool loop(uint32_t number, Chain& chain) {
    const Node& node = program_.nodes[number];
    const Row& wanted = batch_.pop();
    if (!batch_.all([](Floats count) { return is_finite(count); }, wanted)) return fail(Fault::Kind::count);
    const RowStack::Mark mark = batch_.rows.mark();
    Row* storage = batch_.rows.take(1);
    if (storage == nullptr) return fail(Fault::Kind::working_memory);
    const Counts counts = tally(batch_, wanted, *storage);
    const bool is_sound = node.type() == NodeType::poly ? poly(number, counts, chain) : iterate(node, counts, chain);
    batch_.rows.release(mark);
    return is_sound;
  }

  // Runs a loop's body in this batch, where its index is shared.
  bool iterate(const Node& node, const Counts& counts, Chain& chain) {
    const bool is_poly = node.type() == NodeType::poly;
    Heap::Loop arrays = host_.heap.begin_loop();
    uint32_t lanes = batch_.active.count();
    LaneSet finished;
    for (uint32_t index = 0; index < counts.greatest; ++index) {
      if (index >= counts.least) {
        auto is_done = [index](Floats count) { return bits_of(count) <= index; };
        const LaneSet done = batch_.where(is_done, *counts.row);
        if (!done.empty()) batch_.active.set(batch_.active.lanes().without(done));
        finished |= done;
      }
      if (batch_.active.count() == 0) break;
      if (is_poly) meter_.steps = 0;
      if (!(is_poly ? meter_.has_fuel() : meter_.step())) return false;
      if (!is_poly) {
        // Lanes that have left the loop may still need anything that it has made.
        if (std::exchange(lanes, batch_.active.count()) != batch_.active.count()) arrays.floor = host_.heap.mark();
        host_.heap.begin_iteration(arrays);
        meter_.spend(lanes);
      }
      set_shared(batch_.bank.window[node.argument], static_cast<float>(index));
      if (!run_chain(node.son, &chain)) return false;
      if (is_poly) host_.heap.release(arrays.floor);
    }
    if (counts.least < counts.greatest) rejoin(finished);
    return true;
  }

  bool poly(uint32_t number, const Counts& counts, Chain& chain) {
    if (counts.total == 0) return true;
    if (!meter_.spawn(counts.total, counts.greatest)) return false;
    const Node& node = program_.nodes[number];
    const uint32_t own_steps = meter_.steps;
    const uint64_t work_outside = meter_.spent - meter_.spent_in_polys;
    if (!(spawner_.stays_full(counts) ? iterate(node, counts, chain) : spawner_.spawn(number, counts))) return false;
    meter_.spent_in_polys = meter_.spent - work_outside;
    meter_.steps = own_steps;
    return true;
  }

  Host& host_;
  const Program& program_;
  Meter& meter_;
  Batch& batch_;
  Spawner<WideWalker, Host> spawner_;
};

}  // namespace holon::HOLON_ISA
