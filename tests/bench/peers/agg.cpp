// peer_agg SECONDS CLONES
// The pixels of examples/fold_grid.holon, drawn by Anti-Grain Geometry. The squares are placed and projected before the
// clock starts. AGG's outline renderer is its fastest way to draw thin anti-aliased lines.
#include <agg_pixfmt_rgba.h>
#include <agg_rasterizer_outline_aa.h>
#include <agg_renderer_base.h>
#include <agg_renderer_outline_aa.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <string>
#include <vector>

#include "editor-cli/timing.hpp"

namespace {

constexpr int canvas_width = 1920;
constexpr int canvas_height = 1080;
constexpr double stroke_width = 2;
constexpr uint32_t opaque_black = 0xff000000;

struct Point {
  double x, y, z;
};

struct Pixel {
  float x, y;
};

struct Square {
  std::array<Pixel, 4> corners;
  agg::rgba8 colour;
};

struct Frame {
  std::vector<Square> squares;
  double coordinate_sum = 0;
};

// The eye is at (0, -0.8, 1.2) * extent and looks at the origin, with a field of view of 40 degrees.
Pixel project(Point point, double extent) {
  const double slant = std::hypot(0.8, 1.2);
  const double depth = slant * extent + (0.8 * point.y - 1.2 * point.z) / slant;
  const double up = (1.2 * point.y + 0.8 * point.z) / slant;
  const double zoom = canvas_height / 2.0 / std::tan(agg::deg2rad(20)) / depth;
  return {static_cast<float>(canvas_width / 2.0 + point.x * zoom), static_cast<float>(canvas_height / 2.0 - up * zoom)};
}

// The base and the four walls of a box that is centred on the origin.
std::array<std::array<Point, 4>, 5> box_faces(double fold) {
  const double reach = 0.5 + std::cos(fold * agg::pi / 2);
  const double rise = std::sin(fold * agg::pi / 2);
  std::array<std::array<Point, 4>, 5> faces = {{
      {{{-0.5, -0.5, 0}, {0.5, -0.5, 0}, {0.5, 0.5, 0}, {-0.5, 0.5, 0}}},
      {{{-0.5, 0.5, 0}, {0.5, 0.5, 0}, {0.5, reach, rise}, {-0.5, reach, rise}}},
  }};
  const auto quarter_turn = [](Point point) { return Point{-point.y, point.x, point.z}; };
  for (size_t wall = 2; wall < faces.size(); wall++) {
    std::ranges::transform(faces[wall - 1], faces[wall].begin(), quarter_turn);
  }
  return faces;
}

Frame fold_grid(int clones, double time) {
  const double pitch = 3.2;
  const double side = std::ceil(std::sqrt(clones));
  const double extent = side * pitch;
  Frame frame;
  for (int clone = 0; clone < clones; clone++) {
    const double x = (std::fmod(clone, side) - (side - 1) / 2) * pitch;
    const double y = (std::floor(clone / side) - (side - 1) / 2) * pitch;
    const double distance = std::hypot(x - 0.35 * extent * std::cos(time), y - 0.35 * extent * std::sin(time));
    const double far = std::min(distance / (0.4 * extent), 1.0);
    const double near = 1 - far * far * (3 - 2 * far);
    for (const std::array<Point, 4>& face : box_faces(near)) {
      Square& square = frame.squares.emplace_back();
      square.colour = agg::rgba(0.1 + 0.9 * near, 0.6 - 0.3 * near, 1 - 0.8 * near);
      for (size_t corner = 0; corner < face.size(); corner++) {
        const Point point{x + face[corner].x, y + face[corner].y, face[corner].z};
        square.corners[corner] = project(point, extent);
        frame.coordinate_sum += std::abs(point.x) + std::abs(point.y) + std::abs(point.z);
      }
    }
  }
  return frame;
}

void draw(const Frame& frame, agg::line_profile_aa& profile, std::vector<uint32_t>& pixels) {
  std::ranges::fill(pixels, opaque_black);
  agg::rendering_buffer rows(reinterpret_cast<uint8_t*>(pixels.data()), canvas_width, canvas_height, canvas_width * 4);
  agg::pixfmt_bgra32 format(rows);
  agg::renderer_base canvas(format);
  agg::renderer_outline_aa pen(canvas, profile);
  agg::rasterizer_outline_aa outline(pen);
  outline.line_join(agg::outline_round_join);
  for (const Square& square : frame.squares) {
    pen.color(square.colour);
    outline.move_to_d(square.corners[0].x, square.corners[0].y);
    for (size_t corner = 1; corner < square.corners.size(); corner++) {
      outline.line_to_d(square.corners[corner].x, square.corners[corner].y);
    }
    outline.render(/*close_polygon=*/true);
  }
}

}  // namespace

int main(int argc, char** argv) {
  using namespace holon::cli;
  if (argc != 3) return 2;
  const double seconds = std::stod(argv[1]);
  const int clones = std::stoi(argv[2]);

  std::vector<Frame> frames;
  for (int number = 0; number <= frames_per_round; number++) frames.push_back(fold_grid(clones, time_of_frame(number)));
  agg::line_profile_aa profile(stroke_width, agg::gamma_none());
  std::vector<uint32_t> pixels(size_t{canvas_width} * canvas_height);
  const double best = time_rounds(seconds, [&](int number) { draw(frames[number], profile, pixels); }).front();

  const size_t segments = frames.back().squares.size() * 4;
  std::printf("{\"ms_per_frame\": %.5g, \"segments\": %zu, \"checksum\": %.8g}\n", best, segments,
              frames.back().coordinate_sum / static_cast<double>(segments));
}
