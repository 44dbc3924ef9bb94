// Runs the value procs for a batch.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "runtime/procs/values.hpp"
#include "runtime/walk/walk.hpp"
#include "vm/wide/batch.hpp"

namespace holon::HOLON_ISA {

class WideValues {
 public:
  WideValues(Batch& batch, Meter& meter, Workspace& workspace, double clock)
      : batch_(batch), meter_(meter), heap_(workspace.heap), operands_(workspace.operands.data()), clock_(clock) {}

  [[gnu::noinline]] bool run(ProcCall call, const ProcInfo& info) {
    const std::span<const Row* const> in = batch_.pop(info.pops);
    Row* const out = batch_.next_rows();
    bool is_sound = true;
    const bool is_alone = batch_.active.count() == 1;
    if (is_alone || (info.effect != Effect::mutate &&
                     std::all_of(in.begin(), in.end(), [](const Row* row) { return row->is_shared(); }))) {
      is_sound = run_once(call, in, {out, info.pushes});
    } else if (!run_on_shared_array(call, in, out)) {
      is_sound = run_each(call, in, {out, info.pushes});
    }
    for (uint32_t i = 0; i < info.pushes; ++i) batch_.push();
    return is_sound && meter_.has_fuel();
  }

 private:
  HOLON_INLINE bool run_lane(ValueProcs<Floats>& procs, ProcCall call, std::span<const Row* const> in, uint32_t lane) {
    for (size_t i = 0; i < in.size(); ++i) operands_[i] = (*in[i])[lane];
    return procs.run(call, operands_) || meter_.fail(procs.fault);
  }

  bool run_once(ProcCall call, std::span<const Row* const> in, std::span<Row> out) {
    ValueProcs<Floats> procs(heap_, clock_);
    if (!run_lane(procs, call, in, batch_.active.first())) return false;
    for (size_t i = 0; i < out.size(); ++i) set_shared(out[i], operands_[i]);
    meter_.spend(procs.work * batch_.active.count());
    return true;
  }

  // `out` may be among `in`, so its spread changes last.
  bool run_each(ProcCall call, std::span<const Row* const> in, std::span<Row> out) {
    ValueProcs<Floats> procs(heap_, clock_);
    const bool is_sound = batch_.active.lanes().each([&](uint32_t lane) {
      if (!run_lane(procs, call, in, lane)) return false;
      for (size_t i = 0; i < out.size(); ++i) out[i].lanes()[lane] = operands_[i];
      return true;
    });
    for (Row& row : out) row.spread = Row::varying;
    meter_.spend(procs.work);
    return is_sound;
  }

  // Lanes that read or fill one array check its handle once and their indices a vector at a time, and move whole
  // vectors where they are neighbours. False if this is no such case, or would fault.
  bool run_on_shared_array(ProcCall call, std::span<const Row* const> in, Row* out) {
    if ((call.proc != Proc::element && call.proc != Proc::set_element) || !in[0]->is_shared()) return false;
    const float handle = (*in[0])[0];
    const Array array = heap_.open(handle, call.w);
    constexpr uint32_t exact_in_floats = 1 << 24;
    if (!array || array.length > exact_in_floats) return false;
    const auto end = static_cast<float>(array.length);
    if (!batch_.where([end](Floats index) { return ((index >= 0) & (index < end)) == 0; }, *in[1]).empty())
      return false;

    if (call.proc == Proc::set_element) {
      transfer(
          *in[1], call.w,
          [&](uint32_t i, uint32_t position, uint32_t first) {
            store(array.column(i) + first, RowReader(*in[2 + i])[position]);
          },
          [&](uint32_t i, uint32_t lane, uint32_t element) { array.column(i)[element] = (*in[2 + i])[lane]; });
      set_shared(out[0], handle);
      return true;
    }
    transfer(
        *in[1], call.w,
        [&](uint32_t i, uint32_t position, uint32_t first) {
          store(out[i].values + position, load<Floats>(array.column(i) + first));
        },
        [&](uint32_t i, uint32_t lane, uint32_t element) { out[i].lanes()[lane] = array.column(i)[element]; });
    for (uint32_t i = 0; i < call.w; ++i) out[i].spread = Row::varying;
    return true;
  }

  template <class MoveVector, class MoveOne>
  HOLON_INLINE void transfer(RowReader indices, uint32_t width, MoveVector move_vector, MoveOne move_one) const {
    for (const uint32_t position : batch_.active.positions()) {
      const Floats index = indices[position];
      const uint32_t lanes = batch_.active.bits_at(position);
      if ((lanes & lane_bits(index == lane_numbers<Floats>() + index[0])) == LaneSet::full_block) {
        for (uint32_t i = 0; i < width; ++i) move_vector(i, position, static_cast<uint32_t>(index[0]));
        continue;
      }
      const Ints elements = to_int(index);
      for (uint32_t rest = lanes; rest != 0; rest &= rest - 1) {
        const auto lane = static_cast<uint32_t>(std::countr_zero(rest));
        for (uint32_t i = 0; i < width; ++i) move_one(i, position - Row::first_lane + lane, elements[lane]);
      }
    }
  }

  Batch& batch_;
  Meter& meter_;
  Heap& heap_;
  float* operands_;
  double clock_;
};

}  // namespace holon::HOLON_ISA
