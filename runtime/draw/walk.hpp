// Visits the cells of a band that a capsule may touch, with the alpha that it gives to their pixels.
#pragma once

#include <array>
#include <cstdint>

#include "runtime/draw/band.hpp"
#include "runtime/draw/cell.hpp"

namespace holon::HOLON_ISA {

// The first and the last column of cells, for each row of a band. Rows that are missed end before they begin.
struct Spans {
  HOLON_INLINE Spans(const Capsule& capsule, float band_top, Rows rows) {
    for (uint32_t first = 0; first < band_rows; first += vector_width) {
      const Floats row = lane_numbers<Floats>() + static_cast<float>(first);
      const Floats down = (row + 0.5F) * cell_side + (band_top - capsule.y);
      const Floats middle = capsule.strip_middle + capsule.strip_slope * down;
      const Ints is_met = (to_int(row) >= rows.top) & (to_int(row) <= rows.bottom);
      store(&left[first], to_int(clamp(middle - capsule.strip_half_width, capsule.left, HOLON_MAX_SIDE)));
      store(&right[first], to_int(clamp(middle + capsule.strip_half_width, -1, capsule.right)) | ~is_met);
    }
  }

  std::array<int32_t, band_rows> left, right;
};

// Columns are taken this many at a time, so that a word has a bit for each of their cells. One loop over its bits is
// mispredicted once, where loops over rows and columns would be at the end of every row.
inline constexpr int32_t cells_in_word = 32;
inline constexpr int32_t columns_in_word = cells_in_word / band_rows;

// Calls visit(cell, alpha), where `cell` is column * band_rows + row.
template <bool Tapers, class Visit>
HOLON_INLINE void walk_cells(const Capsule& capsule, float band_top, Rows rows, Visit visit) {
  const Spans spans(capsule, band_top, rows);
  const int32_t first_column = min(spans.left[rows.top], spans.left[rows.bottom]);
  const int32_t last_column = max(spans.right[rows.top], spans.right[rows.bottom]);
  const Profile<Tapers> profile(capsule);

  std::array<Local<Floats>, vectors_in_cell> from_corner;
  for (uint32_t vector = 0; vector < vectors_in_cell; ++vector) {
    from_corner[vector] = to_local(capsule, centres_x(), centres_y(vector));
  }

  for (int32_t column = first_column; column <= last_column; column += columns_in_word) {
    uint32_t missed = 0;
    Local<std::array<float, cells_in_word>> corners;
#pragma GCC unroll 8
    for (uint32_t cell = 0; cell < cells_in_word; cell += vector_width) {
      const uint32_t row = cell % band_rows;
      const Ints columns = splat<Ints>(column) + static_cast<int32_t>(cell / band_rows);
      missed |= lane_bits((load<Ints>(&spans.left[row]) > columns) | (columns > load<Ints>(&spans.right[row]))) << cell;
      const Floats down = (lane_numbers<Floats>() + static_cast<float>(row)) * cell_side + (band_top - capsule.y);
      const Local<Floats> corner = to_local(capsule, to_float(columns * cell_side) - capsule.x, down);
      store(&corners.along[cell], corner.along);
      store(&corners.aside[cell], corner.aside);
    }

    for (uint32_t met = ~missed; met != 0; met &= met - 1) {
      const size_t cell = __builtin_ctz(met);
      Cell alpha;
      for (uint32_t vector = 0; vector < vectors_in_cell; ++vector) {
        alpha[vector] = profile.alpha_at(corners.along[cell] + from_corner[vector].along,
                                         corners.aside[cell] + from_corner[vector].aside);
      }
      visit(static_cast<size_t>(column) * band_rows + cell, alpha);
    }
  }
}

}  // namespace holon::HOLON_ISA
