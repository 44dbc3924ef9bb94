#include "runtime/walk/stroke_log.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace holon {

void StrokeLog::clear() {
  geometry.forget_page();
  strokes_.forget_page();
  runs_.clear();
  first_open_run_ = 0;
  entries_.clear();
  counts_.clear();
}

bool StrokeLog::add(const holon_stroke& stroke) {
  auto* place = strokes_.make<holon_stroke>(1);
  if (place == nullptr) return false;
  *place = stroke;
  return add(holon_run{place, 1});
}

bool StrokeLog::add(std::span<const holon_run> runs) {
  return std::all_of(runs.begin(), runs.end(), [this](holon_run run) { return add(run); });
}

bool StrokeLog::add(holon_run run) {
  if (runs_.size() == first_open_run_ || runs_.back().strokes + runs_.back().stroke_count != run.strokes) {
    return runs_.push(run);
  }
  runs_.back().stroke_count += run.stroke_count;
  return true;
}

bool StrokeLog::enrol(Cohort& cohort) {
  Cohort* parent = cohort.parent;
  if (parent == nullptr ? !counts_.assign(1, 0) : parent->ticket == Cohort::no_ticket && !enrol(*parent)) return false;
  const size_t first = counts_.size();
  if (first > Cohort::no_ticket - 2 * batch_size) return false;
  if (!counts_.resize(first + cohort.size) || !parents_.resize(first + cohort.size)) return false;
  cohort.ticket = static_cast<uint32_t>(first);
  std::fill_n(&counts_[first], cohort.size, 0);
  cohort.list_parents(parent == nullptr ? 0 : parent->ticket, &parents_[first]);
  return entries_.push({{}, cohort.size, cohort.ticket, 0});
}

bool StrokeLog::finish(const Cohort& cohort) {
  if (cohort.ticket == Cohort::no_ticket) return true;
  uint32_t* counts = counts_.data();
  const uint32_t* parents = parents_.data();
  for (size_t child = cohort.ticket, end = child + cohort.size; child < end; ++child) {
    counts[parents[child]] += counts[child];
  }
  return cohort.parent != nullptr || put_in_order();
}

// Replays the log. A spawn turns its instances' counts into the places where their next strokes go.
bool StrokeLog::put_in_order() {
  uint32_t* places = counts_.data();
  const uint32_t* parents = parents_.data();
  const uint32_t total = std::exchange(places[0], 0);
  auto* strokes = strokes_.make<holon_stroke>(total);
  if (strokes == nullptr) return false;
  const holon_stroke* ahead = strokes + total;
  for (const Sheaf& entry : entries_) {
    holon_stroke stroke = entry.first;
    if (stroke.points == nullptr) {
      for (size_t child = entry.first_lane, end = child + entry.lanes; child < end; ++child) {
        uint32_t& next = places[parents[child]];
        const uint32_t first = next;
        next += std::exchange(places[child], first);
      }
      continue;
    }
    // Strokes land all over their memory, which comes into the cache quicker in order, so fetch the next family's now.
    for (const holon_stroke* end = ahead + std::popcount(entry.lanes); ahead < end; ahead += 2)
      __builtin_prefetch(ahead, 1, 2);
    uint32_t* lane_places = places + entry.first_lane;
    const size_t style_step = entry.style_step;
    for (uint64_t lanes = entry.lanes; lanes != 0; lanes &= lanes - 1) {
      strokes[lane_places[std::countr_zero(lanes)]++] = stroke;
      stroke.points += stroke.point_count;
      stroke.style += style_step;
    }
  }
  entries_.clear();
  return add(holon_run{strokes, total});
}

}  // namespace holon
