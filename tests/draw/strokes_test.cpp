// Strokes and cameras that renderers are known to get wrong, from source to pixels.
#include <numbers>
#include <string>

#include "tests/catch.hpp"
#include "tests/draw/frame.hpp"
#include "tests/draw/joins.hpp"

namespace holon::test {
namespace {

using std::numbers::pi;

Picture draw_flat(const std::string& statements) { return Frame(flat_scene(statements)).pixels(); }

std::string small_scene(const std::string& statements) {
  return "scene Small { canvas(size: (240, 180))\n" + statements + "\n}";
}

}  // namespace

TEST_CASE("A stroke blends into a pixel once, and two that cross blend twice") {
  check_strokes_blend_once(&Frame::pixels);
}

TEST_CASE("The ink at a sharp turn is what lies within half the width of the line") {
  check_joins_are_round(&Frame::pixels);
}

TEST_CASE("Dots and short lines leave their own area of ink") { check_caps_have_their_area(&Frame::pixels); }

TEST_CASE("A repeated point changes nothing") {
  const std::string pen = GENERATE("stroke(width: 0.5) ", "stroke(width: 2) ", "stroke(width: 15) opacity(0.5) ");
  const std::string points = GENERATE("a, b, b, c", "a, a, b, c", "a, a, a, b, c, c");
  CAPTURE(pen, points);
  const std::string start = "let a = (-50.2, -50); let b = (0, 0.3); let c = (60, -55)\n" + pen;
  CHECK(greatest_difference(draw_flat(start + "polyline([" + points + "])"),
                            draw_flat(start + "polyline([a, b, c])")) <= 1);
}

TEST_CASE("Points that coincide make a disc") {
  const std::string points = GENERATE("(3, 4)", "(3, 4), (3, 4)", "(3, 4), (3, 4), (3, 4)");
  Frame frame(flat_scene("stroke(width: 30) polyline([" + points + "])"));
  CHECK(ink(frame.pixels()) == Approx(pi * 15 * 15).epsilon(0.003));
  CHECK(greatest_difference(frame.pixels(), frame.reference()) <= 1);
}

TEST_CASE("No points, or a clone scaled to nothing, leave no ink") {
  CHECK(ink(draw_flat("polyline(array(0, i => (i, 0, 0)))")) == 0);
  CHECK(ink(draw_flat("poly 3 as i { move(x: 10 * i) scale(0) square(20) }")) == 0);
}

TEST_CASE("A segment along the line of sight is a disc") {
  CHECK(ink(Frame(small_scene("stroke(width: 20) line((0, 0, -3), (0, 0, 3))")).pixels()) ==
        Approx(pi * 10 * 10).epsilon(0.005));

  // With a thickness it is the disc of the nearer end: 2 units of 8 at a distance of 4, seen with tan(fov / 2) = 1.
  const std::string ends = GENERATE("(0, 0, -3), (0, 0, 4)", "(0, 0, 4), (0, 0, -3)");
  Frame frame(small_scene("camera(fov: 90deg); stroke(thickness: 2) line(" + ends + ")"));
  CHECK(ink(frame.pixels()) == Approx(pi * 22.5 * 22.5).epsilon(0.005));
}

TEST_CASE("A circle turning through edge-on narrows to a bar of the full width") {
  const std::string source = flat_scene("stroke(width: 10) rotate(x: 90deg + time * 1deg) circle(60)");
  const double bar = 120 * 10 + pi * 5 * 5;
  CHECK(ink(Frame(source).pixels()) == Approx(bar).epsilon(0.005));
  for (const double degrees : {-2.0, -0.1, -1e-4, 1e-4, 0.1, 2.0}) {
    CAPTURE(degrees);
    Frame frame(source, degrees);
    CHECK(ink(frame.pixels()) > 0.99 * bar);
    CHECK(greatest_difference(frame.pixels(), frame.reference()) <= 1);
  }
}

TEST_CASE("A segment that passes the eye is cut at the near plane, after it is trimmed") {
  const std::string pen = GENERATE("stroke(width: 6) ", "stroke(thickness: 0.3) ");
  const auto draw = [&](const std::string& line) { return Frame(small_scene(pen + line)).pixels(); };
  const std::string through = "line((0.5, -0.3, -16), (0.5, -0.3, 16))";

  // The eye is at z = 8, and the line has left the frame well before z = 7.9.
  const Picture whole = draw(through);
  CHECK(ink(whole) > 500);
  CHECK(greatest_difference(whole, draw("line((0.5, -0.3, -16), (0.5, -0.3, 7.9))")) <= 1);
  CHECK(greatest_difference(whole, draw("line((0.5, -0.3, 16), (0.5, -0.3, -16))")) <= 1);
  CHECK(greatest_difference(draw("trim(0, 0.5) " + through), draw("line((0.5, -0.3, -16), (0.5, -0.3, 0))")) <= 1);
  CHECK(greatest_difference(draw("trim(0.5, 1) " + through), draw("line((0.5, -0.3, 0), (0.5, -0.3, 7.9))")) <= 1);
  CHECK(ink(draw("trim(0.8, 1) " + through)) == 0);
}

TEST_CASE("A camera that looks along its up vector takes another axis for up") {
  const std::string shape = "; polyline([(0, 0, 0), (2, 0, 0), (0, 0, -1)])";
  const Picture picture = Frame(small_scene("camera(eye: (0, 8, 0))" + shape)).pixels();
  CHECK(ink(picture) > 300);
  CHECK(greatest_difference(picture, Frame(small_scene("camera(eye: (0, 8, 0), up: (0, 0, -1))" + shape)).pixels()) ==
        0);
}

TEST_CASE("A scene has the same share of ink at any size") {
  const std::string pen = GENERATE("width: 1", "width: 3", "thickness: 0.05");
  CAPTURE(pen);
  const std::string source = "scene Shapes { stroke(" + pen + R"() {
    poly 5 as i { move(x: 2 * i - 4) rotate(y: i * 15deg, z: i * 15deg) { square(1); circle(0.9) } }
    line((-4, -2), (4, -1.5))
  } })";
  const double small = ink(Frame(source, 0, {960, 540}).pixels());
  CHECK(ink(Frame(source, 0, {3840, 2160}).pixels()) == Approx(16 * small).epsilon(0.02));
}

TEST_CASE("A cloud of dots has the same share of ink at any size") {
  const std::string source = "scene Cloud { stroke(width: " + std::to_string(GENERATE(1, 2, 3)) +
                             ") poly 3000 { polyline([(random() * 8 - 4, random() * 4 - 2)]) } }";
  const double small = ink(Frame(source, 0, {960, 540}).pixels());
  CHECK(ink(Frame(source, 0, {3840, 2160}).pixels()) == Approx(16 * small).epsilon(0.02));
}

TEST_CASE("A hairline keeps its ink as it moves, at any angle, and has no gaps") {
  const std::string angle = GENERATE("0deg", "10deg", "26.565deg", "45deg");
  const bool is_steep = GENERATE(false, true);
  const std::string source = flat_scene("stroke(width: 0.25) rotate(z: " + angle + (is_steep ? " + 90deg" : "") +
                                        ") move(y: time) line((-80, 0), (80, 0))");
  for (int step = 0; step <= 10; ++step) {
    CAPTURE(angle, is_steep, step);
    const Picture picture = Frame(source, 0.1 * step).pixels();
    CHECK(ink(picture) == Approx(160 * 0.25).epsilon(0.02));

    int faintest = 255;
    for (uint32_t along = 50; along < 150; ++along) {
      int sum = 0;
      for (uint32_t across = 0; across < flat_side; ++across) {
        sum += (is_steep ? picture.at(across, along) : picture.at(along, across))[0];
      }
      faintest = std::min(faintest, sum);
    }
    CHECK(faintest >= 62);
  }
}

TEST_CASE("A scene scaled with its camera gives the same picture") {
  const auto draw_at = [](const std::string& scale) {
    return Frame(small_scene("let k = " + scale + R"(
      camera(eye: (2, 3, 6) * k, target: (0, 0.5, 0) * k)
      scale(k) { rotate(x: 60deg) circle(2); square(1); line((0, 0, -5), (2.5, 3, 9)) }
      stroke(thickness: 0.2 * k, color: red) line((-2, 0, -4) * k, (1, 3, 9) * k))"))
        .pixels();
  };
  const Picture plain = draw_at("1");
  CHECK(ink(plain) > 2000);
  CHECK(greatest_difference(draw_at("1e-3"), plain) <= 1);
  CHECK(greatest_difference(draw_at("1e3"), plain) <= 1);
}

TEST_CASE("The examples give the same pixels with every walker and number of threads") {
  const std::string source = example_source(GENERATE("fold_grid", "forest", "knots"));
  const auto draw = [&](holon_walker walker, uint32_t threads) {
    return Frame(source, 0.7, {642, 361}, {.threads = threads, .walker = walker}).pixels();
  };
  const Picture expected = draw(HOLON_WALKER_WIDE, 1);
  CHECK(ink(expected) > 1000);
  CHECK(greatest_difference(draw(HOLON_WALKER_WIDE, 3), expected) == 0);
  CHECK(greatest_difference(draw(HOLON_WALKER_WIDE_BASELINE, 2), expected) == 0);
  CHECK(greatest_difference(draw(HOLON_WALKER_NARROW, 1), expected) == 0);
}

}  // namespace holon::test
