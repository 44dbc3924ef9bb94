// The wide walker: runs each node once for a whole batch of instances. Where instances disagree, lanes are switched
// off; where a `poly` would leave a batch thin, its instances are gathered into new ones.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <optional>
#include <utility>

#include "vm/heap.hpp"
#include "vm/meter.hpp"
#include "vm/wide/batch.hpp"
#include "vm/wide/brood.hpp"
#include "vm/wide/cohort.hpp"
#include "vm/wide/schedule.hpp"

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
// A fault says that something went wrong, not what went wrong first; and steps are counted for the batch, which may be
// more than any instance took. The narrow walker has the last word on both.
template <class Host>
class WideWalker {
 public:
  explicit WideWalker(Host& host) : host_(host), program_(host.program), meter_(host.meter), batch_(host.batch) {}

  // The batch holds the inherited registers of one lane. Leaves the entry's results on its stack.
  bool run(Entry entry) { return call(program_.function(entry)); }

  // The innermost proc, loop or call that was running at a fault.
  [[nodiscard]] uint32_t node() const { return node_; }

 private:
  struct Chain {
    Chain* outer;
    std::optional<LaneSet> left;  // By an `exit`. They wait for the chain to end.
  };

  bool fail(Fault::Kind kind) { return meter_.fail({kind}); }

  [[gnu::cold]] bool blame(uint32_t number) {
    const NodeType type = program_.nodes[number].type();
    const bool has_place =
        type == NodeType::proc || type == NodeType::repeat || type == NodeType::poly || type == NodeType::call;
    if (node_ == no_node && has_place) node_ = number;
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
      case NodeType::proc: return host_.run_proc(node, cohort_);
      case NodeType::cond: {
        const Row& condition = batch_.pop();
        if (condition.is_shared()) return run_chain(condition[0] != 0 ? node.son : node.argument, &chain);
        return branch(node, condition, chain);
      }
      case NodeType::repeat:
      case NodeType::poly: return loop(number, chain);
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
    const Heap::Mark heap_mark = host_.heap.mark();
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
      if (!is_poly) meter_.spend(batch_.active.count());
      set_shared(batch_.bank.window[node.argument], static_cast<float>(index));
      if (!run_chain(node.son, &chain)) return false;
      if (is_poly) host_.heap.release(heap_mark);
    }
    if (counts.least < counts.greatest) rejoin(finished);
    return true;
  }

  bool poly(uint32_t number, const Counts& counts, Chain& chain) {
    if (counts.total == 0) return true;
    if (!meter_.spawn(counts.total, counts.greatest)) return false;
    const Node& node = program_.nodes[number];
    const uint32_t own_steps = meter_.steps;
    const uint64_t outer_nested_work = nested_work_ - meter_.spent;
    if (!(stays_full(counts) ? iterate(node, counts, chain) : spawn(number, counts))) return false;
    nested_work_ = outer_nested_work + meter_.spent;
    meter_.steps = own_steps;
    return true;
  }

  // So many instances fill batches with their siblings alone.
  static constexpr uint32_t many_siblings = 64;

  // Gathering into new batches is wasted where it would give the same batch again, and on a full batch whose lanes
  // all loop a few times.
  [[nodiscard]] bool stays_full(const Counts& counts) const {
    if (counts.greatest == 1 && counts.total == batch_.bank.size) return true;
    const uint64_t slots = uint64_t{counts.greatest} * batch_.active.positions().size() * vector_width;
    return batch_.active.count() >= batch_size / 2 && counts.greatest < many_siblings && counts.total * 4 >= slots * 3;
  }

  // The instances that spawn, set aside while their children run.
  struct Parents {
    Bank bank;
    LaneSet lanes;
    Cohort* cohort;
    uint32_t depth;
  };

  [[gnu::noinline]] bool spawn(uint32_t number, const Counts& counts) {
    const Parents parents{batch_.bank, batch_.active.lanes(), cohort_, meter_.depth};
    const Batch::Mark mark = batch_.mark();
    const bool is_sound = cohort_ == nullptr ? spawn_from_one(number, parents, counts.greatest)
                                             : spawn_from_many(program_.nodes[number], parents, counts);
    if (!is_sound) return false;
    batch_.bank = parents.bank;
    batch_.restore(mark);
    batch_.active.set(parents.lanes);
    cohort_ = parents.cohort;
    return true;
  }

  bool spawn_from_many(const Node& node, const Parents& parents, const Counts& counts) {
    if (counts.total >= uint64_t{many_siblings} * batch_.active.count()) {
      return parents.lanes.all([&](uint32_t lane) {
        return counts[lane] == 0 || run_siblings(node, parents, lane, 0, counts[lane], even_batch_size(counts[lane]));
      });
    }
    Row* rows = batch_.rows.take(Brood::row_count);
    if (rows == nullptr) return fail(Fault::Kind::working_memory);
    Brood brood(rows);
    const uint32_t full = even_batch_size(counts.total);
    auto flush = [&] {
      brood.seal();
      const RowStack::Mark mark = batch_.rows.mark();
      if (!endow(node, parents.bank, brood)) return false;
      batch_.bank.window[node.argument] = brood.indices;
      if (!run_brood(node, parents, brood)) return false;
      batch_.rows.release(mark);
      brood.size = 0;
      return true;
    };
    const bool is_sound = parents.lanes.all([&](uint32_t lane) {
      for (uint32_t index = 0, count = counts[lane]; index < count; ++index) {
        brood.add(lane, index);
        if (brood.size == full && !flush()) return false;
      }
      return true;
    });
    return is_sound && (brood.size == 0 || flush());
  }

  // Only here is all earlier output in order already, so only here can work go to other threads.
  bool spawn_from_one(uint32_t number, const Parents& parents, uint32_t count) {
    const Node& node = program_.nodes[number];
    const Schedule schedule = plan(count, host_.costs[number], host_.threads);
    const uint64_t spent = meter_.spent;
    const uint64_t spawned = meter_.spawned;
    const uint64_t nested_work = nested_work_;
    if (!(schedule.is_parallel ? share(node, parents, count, schedule)
                               : run_siblings(node, parents, 0, 0, count, schedule.batch_lanes))) {
      return false;
    }
    auto each = [count](uint64_t total) { return static_cast<float>(total) / static_cast<float>(count); };
    const uint64_t work = meter_.spent - spent;
    if (host_.is_lead) {
      host_.costs[number] = {each(work), each(work - (nested_work_ - nested_work)), each(meter_.spawned - spawned)};
    }
    return true;
  }

  [[gnu::noinline]] bool share(const Node& node, const Parents& parents, uint32_t count, const Schedule& schedule) {
    std::atomic<uint64_t> nested_work = 0;
    std::atomic<uint32_t> faulty_node = node_;
    const uint32_t jobs = (count + schedule.job_lanes - 1) / schedule.job_lanes;
    const bool is_sound = host_.share(jobs, [&](Host& other, uint32_t job) {
      WideWalker walker(other);
      const uint32_t begin = job * schedule.job_lanes;
      const uint32_t end = begin + std::min(schedule.job_lanes, count - begin);
      const bool is_job_sound = walker.run_siblings(node, parents, 0, begin, end, schedule.batch_lanes);
      nested_work += walker.nested_work_;
      if (other.meter.fault.kind != Fault::Kind::none) faulty_node = walker.node_;
      return is_job_sound;
    });
    nested_work_ += nested_work;
    node_ = faulty_node;
    return is_sound;
  }

  bool run_siblings(const Node& node, const Parents& parents, uint32_t parent, uint32_t begin, uint32_t end,
                    uint32_t lanes) {
    const RowStack::Mark mark = batch_.rows.mark();
    Row* rows = batch_.rows.take(Brood::row_count);
    if (rows == nullptr) return fail(Fault::Kind::working_memory);
    Brood brood(rows);
    // Instances cannot change what they are endowed with, so it serves all of one parent's batches.
    brood.set_parent(parent);
    if (!endow(node, parents.bank, brood)) return false;
    for (uint32_t index = begin; index < end; index += brood.size) {
      brood.size = std::min(lanes, end - index);
      count_from(index, brood.size, batch_.bank.window[node.argument]);
      if (!run_brood(node, parents, brood)) return false;
    }
    batch_.rows.release(mark);
    return true;
  }

  bool run_brood(const Node& node, const Parents& parents, const Brood& brood) {
    const Heap::Mark heap_mark = host_.heap.mark();
    batch_.bank.size = brood.size;
    batch_.active.set(LaneSet::first(brood.size));
    batch_.restamp();
    Cohort cohort{parents.cohort, brood.size, &brood.parents};
    cohort_ = parents.cohort == nullptr && brood.size == 1 ? nullptr : &cohort;
    meter_.steps = 0;
    meter_.depth = parents.depth;
    if (!run_chain(node.son, nullptr) || !host_.finish(cohort)) return false;
    host_.heap.release(heap_mark);
    return meter_.has_fuel();
  }

  // Gives the new instances their own bank, with all that they inherit but their indices.
  [[gnu::noinline]] bool endow(const Node& node, const Bank& parent, const Brood brood) {
    Row* const window = batch_.rows.take(parent.register_count + inherited::count);
    if (window == nullptr) return fail(Fault::Kind::working_memory);
    batch_.bank = parent;
    batch_.bank.window = window;
    for (uint32_t i = 0; i < node.argument; ++i) brood.gather(window[i], parent.window[i]);
    Row* spare = window + parent.register_count;
    for (const Row*& row : batch_.bank.inherited) {
      if (row->is_shared()) continue;
      brood.gather(*spare, *row);
      row = spare++;
    }
    return true;
  }

  Host& host_;
  const Program& program_;
  Meter& meter_;
  Batch& batch_;
  Cohort* cohort_ = nullptr;
  uint32_t node_ = no_node;
  uint64_t nested_work_ = 0;  // Fuel spent within `poly`s.
};

}  // namespace holon::HOLON_ISA
