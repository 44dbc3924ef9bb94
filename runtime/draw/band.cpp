#include "runtime/draw/band.hpp"

#include <cstring>

#include "runtime/draw/cell.hpp"

namespace holon::HOLON_ISA {
namespace {

constexpr size_t pixel_size = 4;
constexpr size_t cell_stride = cell_side * pixel_size;

// The pixels of one band. Cells are named by their column, and by their row within the band.
struct Band {
  Band(const Frame& frame, uint32_t index)
      : rgba(frame.rgba + size_t{index} * band_height * frame.stride),
        stride(frame.stride),
        width(frame.view.width),
        height(min<uint32_t>(band_height, frame.view.height - index * band_height)),
        first_row(static_cast<int32_t>(index) * band_rows),
        is_opaque(pack_color(frame.view.background) >> alpha_shift == 0xff) {}

  HOLON_INLINE void blend(uint32_t column, uint32_t row, const Ink& ink, const Cell& alpha) const {
    uint8_t* corner = rgba + size_t{row} * cell_side * stride + column * cell_stride;
    if (column >= width / cell_side || row >= height / cell_side) [[unlikely]] {
      blend_at_edge(corner, width - column * cell_side, height - row * cell_side, ink, alpha);
    } else if (is_opaque) {
      blend_cell<true>(corner, stride, ink, alpha);
    } else {
      blend_cell<false>(corner, stride, ink, alpha);
    }
  }

  // For a cell that overhangs the frame. The blend for translucent pixels gives the same bytes on opaque ones.
  [[gnu::noinline]] void blend_at_edge(uint8_t* corner, size_t room_across, size_t room_down, Ink ink,
                                       Cell alpha) const {
    const size_t bytes = min<size_t>(room_across, cell_side) * pixel_size;
    const size_t rows = min<size_t>(room_down, cell_side);
    std::array<uint8_t, cell_side * cell_stride> copy{};
    for (size_t y = 0; y < rows; ++y) std::memcpy(&copy[y * cell_stride], corner + y * stride, bytes);
    blend_cell<false>(copy.data(), cell_stride, ink, alpha);
    for (size_t y = 0; y < rows; ++y) std::memcpy(corner + y * stride, &copy[y * cell_stride], bytes);
  }

  uint8_t* rgba;
  size_t stride;
  uint32_t width, height;
  int32_t first_row;
  bool is_opaque;
};

struct Rows {
  int32_t top, bottom;
};

// Calls visit(column, row, alpha) for each cell of the band that the capsule may touch.
template <bool Tapers, class Visit>
HOLON_INLINE void walk_cells(const Capsule capsule, Rows rows, int32_t first_row, Visit visit) {
  for (int32_t row = rows.top; row <= rows.bottom; ++row) {
    const float top = to_float(row * cell_side);
    const float middle = capsule.strip_middle + capsule.strip_slope * (top + cell_side / 2.0F - capsule.y);
    const int32_t left = to_int(max(middle - capsule.strip_half_width, capsule.left));
    const int32_t right = to_int(min(middle + capsule.strip_half_width, capsule.right));

    Cell along_from_y;
    Cell aside_from_y;
    for (uint32_t vector = 0; vector < vectors_in_cell; ++vector) {
      const Floats down = top + centres_y(vector) - capsule.y;
      along_from_y[vector] = down * capsule.direction_y;
      aside_from_y[vector] = down * capsule.direction_x;
    }
    Floats x = to_float(left * cell_side) + centres_x();
    for (int32_t column = left; column <= right; ++column, x += cell_side) {
      const Floats across = x - capsule.x;
      Cell alpha;
      for (uint32_t vector = 0; vector < vectors_in_cell; ++vector) {
        alpha[vector] = alpha_at<Tapers>(capsule, along_from_y[vector] + across * capsule.direction_x,
                                         aside_from_y[vector] - across * capsule.direction_y);
      }
      visit(column, row - first_row, alpha);
    }
  }
}

template <class Visit>
HOLON_INLINE void for_each_cell(const Capsule& capsule, Rows rows, int32_t first_row, Visit visit) {
  if (capsule.taper == 0) {
    walk_cells<false>(capsule, rows, first_row, visit);
  } else {
    walk_cells<true>(capsule, rows, first_row, visit);
  }
}

// Collects the greatest coverage of each pixel by a stroke's capsules, and then blends the stroke once.
class Painter {
 public:
  Painter(const Band& band, const BandScratch& scratch) : band_(band), scratch_(scratch) {}

  HOLON_INLINE void paint(const Capsule& capsule, Rows rows) {
    if (capsule.stroke != stroke_) finish_stroke();
    stroke_ = capsule.stroke;
    color_ = capsule.color;
    if (stroke_ == lone_segment) {
      blend_directly(capsule, rows);
    } else {
      collect(capsule, rows);
    }
  }

  HOLON_INLINE void finish_stroke() {
    const Ink ink(color_);
    for (uint32_t index = 0; index < touched_count_; ++index) {
      const uint32_t cell = scratch_.touched[index];
      Cell alpha;
      for (uint32_t vector = 0; vector < vectors_in_cell; ++vector) {
        alpha[vector] = load<Floats>(coverage(cell, vector));
        store(coverage(cell, vector), Floats{});
      }
      scratch_.is_touched[cell] = 0;
      band_.blend(cell / band_rows, cell % band_rows, ink, alpha);
    }
    touched_count_ = 0;
  }

 private:
  [[nodiscard]] HOLON_INLINE float* coverage(uint32_t cell, uint32_t vector) const {
    return &scratch_.coverage[cell][size_t{vector} * vector_width];
  }

  HOLON_INLINE void blend_directly(const Capsule& capsule, Rows rows) {
    const Ink ink(color_);
    for_each_cell(capsule, rows, band_.first_row, [&](uint32_t column, uint32_t row, Cell alpha) {
      for (Floats& values : alpha) values = max(values, Floats{});
      band_.blend(column, row, ink, alpha);
    });
  }

  HOLON_INLINE void collect(const Capsule& capsule, Rows rows) {
    for_each_cell(capsule, rows, band_.first_row, [&](uint32_t column, uint32_t row, const Cell& alpha) {
      const uint32_t cell = column * band_rows + row;
      for (uint32_t vector = 0; vector < vectors_in_cell; ++vector) {
        store(coverage(cell, vector), max(alpha[vector], load<Floats>(coverage(cell, vector))));
      }
      // The cell is always written down but only kept if it is new, which spares a branch that cannot be predicted.
      scratch_.touched[touched_count_] = cell;
      touched_count_ += 1 - scratch_.is_touched[cell];
      scratch_.is_touched[cell] = 1;
    });
  }

  Band band_;
  BandScratch scratch_;
  uint32_t stroke_ = lone_segment;
  uint32_t color_ = 0;
  uint32_t touched_count_ = 0;
};

// One bit for each capsule of a group that reaches into `rows`.
HOLON_INLINE uint32_t capsules_within(const Capsules& capsules, size_t first, Rows rows) {
  uint32_t found = 0;
  for (uint32_t lane = 0; lane < capsule_group; lane += vector_width) {
    const auto top = load<Ints>(capsules.top_rows + first + lane);
    const auto bottom = load<Ints>(capsules.bottom_rows + first + lane);
    found |= lane_bits((top > rows.bottom) | (bottom < rows.top)) << lane;
  }
  return ~found;
}

}  // namespace

void clear_band(const Frame& frame, uint32_t index) {
  const Band band(frame, index);
  const uint32_t background = pack_color(frame.view.background);
  for (size_t y = 0; y < band.height; ++y) {
    uint8_t* row = band.rgba + y * band.stride;
    size_t x = 0;
    for (; x + vector_width <= band.width; x += vector_width) store(row + x * pixel_size, splat<Words>(background));
    for (; x < band.width; ++x) store(row + x * pixel_size, background);
  }
}

void paint_band(const Frame& frame, uint32_t index, const Capsules& capsules, size_t count,
                const BandScratch& scratch) {
  const Band band(frame, index);
  const Rows rows{band.first_row, band.first_row + band_rows - 1};
  Painter painter(band, scratch);
  for (size_t first = 0; first < count; first += capsule_group) {
    for (uint32_t found = capsules_within(capsules, first, rows); found != 0; found &= found - 1) {
      const size_t at = first + __builtin_ctz(found);
      painter.paint(capsules.shapes[at],
                    {max(capsules.top_rows[at], rows.top), min(capsules.bottom_rows[at], rows.bottom)});
    }
  }
  painter.finish_stroke();
}

}  // namespace holon::HOLON_ISA
