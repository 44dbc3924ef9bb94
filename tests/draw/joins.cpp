#include "tests/draw/joins.hpp"

#include <cmath>
#include <numbers>
#include <sstream>
#include <string>

#include "tests/catch.hpp"

namespace holon::test {

using std::numbers::pi;

void check_strokes_blend_once(const Render& render) {
  const std::string half_white = "stroke(color: rgba(1, 1, 1, 0.5), width: 20) ";
  // The L's two bars share a square at the corner, where a quarter disc takes the place of another.
  const double l_area = 240 * 20 - 100 + 1.25 * pi * 100;
  const double ring_area = 2 * pi * 70 * 20;
  for (const auto& [shape, area] :
       {std::pair{"polyline([(-60, 60), (-60, -60), (60, -60)])", l_area}, std::pair{"polygon(200, 70)", ring_area}}) {
    CAPTURE(shape);
    Frame frame(flat_scene(half_white + shape));
    const Picture picture = render(frame);
    CHECK(count_reds(picture, 130, 255) == 0);
    CHECK(greatest_difference(picture, frame.reference()) <= 1);
    CHECK(ink(picture) == Approx(area / 2).epsilon(0.006));
  }

  Frame cross(flat_scene(half_white + "{ line((-50, 0), (50, 0)); line((0, -50), (0, 50)) }"));
  CHECK(count_reds(render(cross), 190, 192) == 20 * 20);
  Frame loop(flat_scene(half_white + "polyline([(-50, 0), (50, 0), (0, 50), (0, -50)])"));
  CHECK(count_reds(render(loop), 130, 255) == 0);
}

void check_joins_are_round(const Render& render) {
  for (const std::string turn : {"90deg", "170deg", "179.9deg", "180deg"}) {
    for (const std::string length : {"80", "7", "0.3"}) {
      CAPTURE(turn, length);
      std::string statements = "let turn = " + turn;
      statements += "; let arm = " + length;
      statements += "; stroke(width: 20) rotate(z: 17deg) polyline([(-arm, 0), (0, 0), (cos(turn), sin(turn)) * arm])";
      Frame frame(flat_scene(statements));
      CHECK(greatest_difference(render(frame), frame.reference()) <= 2);
    }
  }

  Frame there_and_back(flat_scene("stroke(width: 20) polyline([(-80, 0), (0, 0), (-80, 0)])"));
  CHECK(ink(render(there_and_back)) == Approx(80 * 20 + pi * 100).epsilon(0.002));
}

void check_caps_have_their_area(const Render& render) {
  for (const double width : {0.25, 0.5, 1.0, 1.2, 2.0, 3.0, 5.0}) {
    for (const auto& [x, y] : {std::pair{0.0, 0.0}, {0.5, 0.0}, {0.4, 0.3}, {2.0, 2.0}}) {
      CAPTURE(width, x, y);
      // A pitch of 11 1/16 pixels spreads the 16 x 16 strokes evenly over the places within a pixel.
      std::ostringstream statements;
      statements << "poly 256 as i { move((i % 16 - 7.5, floor(i / 16) - 7.5, 0) * 11.0625) "
                 << "stroke(width: " << width << ") line((0, 0), (" << x << ", " << y << ")) }";
      Frame frame(flat_scene(statements.str()));
      CHECK(ink(render(frame)) / 256 == Approx(width * std::hypot(x, y) + pi * width * width / 4).epsilon(0.01));
    }
  }
}

}  // namespace holon::test
