// The narrow walker: one instance at a time. It needs no library, and is the reference for what bytecode means.
#pragma once

#include <cstdint>

#include "vm/fault.hpp"
#include "vm/ops.hpp"
#include "vm/program.hpp"

namespace holon::HOLON_ISA {

// A Host has:
//   program, globals, stack, registers          the bytecode and three arrays of floats
//   run_proc(node, values, inherited) -> bool   replaces the proc's operands at `values` by its results
//   heap                                        a Heap, or what stands in for one
//   is_checked                                  false for a trusted program, which then carries none of the checks
// and, if it is checked:
//   meter                                       a Meter
//   grow_registers(count) -> bool               may move `registers`
//   note_inherit(node, slot, value)             sees each `inherit` op
//   note_unwind(node, index)                    sees the nodes that were open at a fault, innermost first
template <class Host>
class NarrowWalker {
 public:
  explicit NarrowWalker(Host& host) : host_(host), top_(host.stack) {}

  // Leaves the entry's results at the bottom of the host's stack. False after a fault.
  bool run(Entry entry, const Inherited& inherited) {
    return call(host_.program.function(entry), {}, inherited) != faulted;
  }

 private:
  // Running a node or a chain gives the number of chains that are still to be left.
  using Exits = uint32_t;
  static constexpr Exits faulted = UINT32_MAX;

  struct Window {
    uint32_t begin = 0;
    uint32_t end = 0;
  };

  Exits run_chain(uint32_t node, Window window, Inherited inherited) {
    if constexpr (Host::is_checked) {
      if (!host_.meter.descend()) return faulted;
    }
    Exits exits = 0;
    for (; node != no_node && exits == 0; node = host_.program.nodes[node].brother) {
      uint32_t index = 0;
      exits = run_node(node, window, inherited, index);
      if constexpr (Host::is_checked) {
        if (exits == faulted) {
          host_.note_unwind(node, index);
          return faulted;
        }
      }
    }
    if constexpr (Host::is_checked) host_.meter.ascend();
    return exits == 0 ? 0 : exits - 1;
  }

  Exits run_node(uint32_t number, Window window, Inherited& inherited, uint32_t& index) {
    const auto& node = host_.program.nodes[number];
    spend(1);
    switch (node.type()) {
      case NodeType::noop: return run_chain(node.son, window, inherited);
      case NodeType::exit: return node.argument;
      case NodeType::expr: evaluate(number, host_.registers + window.begin, inherited); return 0;
      case NodeType::proc: {
        const ProcInfo info = describe(ProcCall::decode(node.argument));
        float* values = top_ - info.pops;
        top_ = values + info.pushes;
        return host_.run_proc(number, values, inherited) ? 0 : faulted;
      }
      case NodeType::cond: return run_chain(*--top_ != 0 ? node.son : node.argument, window, inherited);
      case NodeType::repeat:
      case NodeType::poly: return loop(node, window, inherited, index);
      case NodeType::call:
        if constexpr (Host::is_checked) {
          if (!host_.meter.step()) return faulted;
        }
        return call(host_.program.functions[node.argument], window, inherited);
      case NodeType::region: {
        const auto mark = host_.heap.mark();
        const Exits exits = run_chain(node.son, window, inherited);
        host_.heap.release(mark, node.argument != 0);
        return exits;
      }
    }
    __builtin_unreachable();
  }

  // An instance of a `poly` cannot change the registers that it starts with, so it needs no copy of them.
  Exits loop(const auto& node, Window window, const Inherited& inherited, uint32_t& index) {
    const bool is_poly = node.type() == NodeType::poly;
    const float wanted = *--top_;
    const uint32_t count = to_count(wanted);
    uint32_t own_steps = 0;
    if constexpr (Host::is_checked) {
      if (!is_finite(wanted)) {
        host_.meter.fail({Fault::Kind::count, wanted});
        return faulted;
      }
      if (is_poly && !host_.meter.spawn(count, count)) return faulted;
      own_steps = host_.meter.steps;
    }
    auto arrays = host_.heap.begin_loop();
    for (index = 0; index < count; ++index) {
      if constexpr (Host::is_checked) {
        if (is_poly) host_.meter.steps = 0;
        if (!(is_poly ? host_.meter.has_fuel() : host_.meter.step())) return faulted;
      }
      if (!is_poly) spend(1);
      host_.registers[window.begin + node.argument] = static_cast<float>(index);
      if (!is_poly) host_.heap.begin_iteration(arrays);
      if (const Exits exits = run_chain(node.son, window, inherited)) return exits;
      if (is_poly) host_.heap.release(arrays.floor, false);
    }
    if constexpr (Host::is_checked) {
      if (is_poly) host_.meter.steps = own_steps;
    }
    return 0;
  }

  Exits call(const auto& function, Window caller, const Inherited& inherited) {
    const Window window{caller.end, caller.end + function.registers};
    if constexpr (Host::is_checked) {
      if (!host_.grow_registers(window.end)) return faulted;
    }
    for (uint32_t i = function.parameters; i-- > 0;) host_.registers[window.begin + i] = *--top_;
    const Exits exits = run_chain(function.root, window, inherited);
    if (exits == faulted) return faulted;
    for (uint32_t i = 0; i < function.results; ++i) *top_++ = host_.registers[window.begin + function.parameters + i];
    return 0;
  }

  // Out of line, to keep the frames of a deep recursion small.
  [[gnu::noinline]] void evaluate(uint32_t node, float* window, Inherited& inherited) {
    const uint8_t* code = &host_.program.code[host_.program.nodes[node].argument];
    float* top = top_;
    for (uint32_t ops = 0;; ++ops) {
      switch (static_cast<Op>(*code++)) {
        case Op::end: top_ = top; return spend(ops);
        case Op::constant: *top++ = host_.program.constants[read_operand(code)]; break;
        case Op::load: *top++ = window[read_operand(code)]; break;
        case Op::store:
        case Op::assign: window[read_operand(code)] = *--top; break;
        case Op::global: *top++ = host_.globals[read_operand(code)]; break;
        case Op::set_global: host_.globals[read_operand(code)] = *--top; break;
        case Op::inherited: *top++ = inherited[read_operand(code)]; break;
        case Op::inherit: {
          const uint32_t slot = read_operand(code);
          inherited[slot] = *--top;
          if constexpr (Host::is_checked) host_.note_inherit(node, slot, *top);
          break;
        }
#define HOLON_CASE(number, name, ...) \
  case Op::name: top = compute_on_stack<Op::name>(top); break;
          HOLON_MATH_OPS(HOLON_CASE)
#undef HOLON_CASE
      }
    }
  }

  void spend([[maybe_unused]] uint32_t work) {
    if constexpr (Host::is_checked) host_.meter.spend(work);
  }

  Host& host_;
  float* top_;
};

}  // namespace holon::HOLON_ISA
