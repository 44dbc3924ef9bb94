// RGBA pictures, and ways to measure and compare them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <vector>

namespace holon::test {

using Pixel = std::array<uint8_t, 4>;

struct Picture {
  Picture(uint32_t columns, uint32_t rows) : width(columns), height(rows), pixels(size_t{columns} * rows) {}

  [[nodiscard]] const Pixel& at(uint32_t x, uint32_t y) const { return pixels.at(size_t{y} * width + x); }
  Pixel& at(uint32_t x, uint32_t y) { return pixels.at(size_t{y} * width + x); }
  uint8_t* bytes() { return pixels.front().data(); }
  [[nodiscard]] size_t stride() const { return width * sizeof(Pixel); }

  uint32_t width;
  uint32_t height;
  std::vector<Pixel> pixels;  // Top row first.
};

// Throws if it cannot.
Picture read_png(const std::filesystem::path& path);

// The area in pixels that white strokes cover on black.
double ink(const Picture& picture);

// How many pixels have a red of `low` to `high`.
size_t count_reds(const Picture& picture, int low, int high);

// The greatest difference in any channel of any pixel. Throws if the sizes differ.
int greatest_difference(const Picture& a, const Picture& b);

// The share of the pixels in which some channel differs by more than `tolerance`.
double share_differing(const Picture& a, const Picture& b, int tolerance);

}  // namespace holon::test
