// What the optimiser does, seen in the bytecode. That it changes no result is the property test's job.
#include <string>

#include "tests/catch.hpp"
#include "tests/core/disassemble.hpp"
#include "tests/core/running.hpp"
#include "vm/program.hpp"

using namespace holon::test;

namespace {

struct Listing {
  explicit Listing(const std::string& source, bool optimise = true)
      : functions(disassemble(compile(source, optimise))) {}

  std::vector<std::string> functions;
  const std::string& init = functions[static_cast<size_t>(holon::Entry::init)];
  const std::string& camera = functions[static_cast<size_t>(holon::Entry::camera)];
  const std::string& frame = functions[static_cast<size_t>(holon::Entry::frame)];
};

size_t count(const std::string& text, const std::string& word) {
  size_t found = 0;
  for (size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) ++found;
  return found;
}

std::string from(const std::string& text, const std::string& word) { return text.substr(text.find(word)); }

}  // namespace

TEST_CASE("calls are inlined and constants folded") {
  const std::string source = R"(
    fn twice(x: float) -> float { return 2 * x }
    holon Shifted(by: float) { move(x: twice(by) + sqrt(9)) children }
    scene S { Shifted(4) square(1) })";
  const Listing listing(source);
  CHECK(listing.functions.size() == holon::entry_count);
  CHECK(listing.frame == "expr 11\nproc move\nexpr global:0 1\nproc draw\n");
  CHECK(count(Listing(source, false).frame, "call") > 0);
}

TEST_CASE("equal values are computed once") {
  CHECK(count(Listing("scene S { line((sin(time), 0), (0, sin(time))) }").frame, "sin") == 1);
}

TEST_CASE("sums are not reassociated") {
  CHECK(count(Listing("scene S { move(x: time + 1 + 2) square(1) }").frame, "1 add 2 add") == 1);
}

TEST_CASE("each value is computed where it last varies") {
  const Listing listing("scene S(k = 2) { poly time as i { move(x: sqrt(k) * sin(time) * exp(i)) square(1) } }");
  CHECK(count(listing.init, "sqrt") == 1);
  CHECK(count(listing.frame, "sqrt") == 0);
  CHECK(count(listing.frame, "sin") == 1);
  CHECK(count(from(listing.frame, "poly"), "sin") == 0);
  CHECK(count(from(listing.frame, "poly"), "exp ") == 1);
}

TEST_CASE("a curve that all instances share is built once, and only if one would build it") {
  const std::string source = R"(
    scene S(n: int = 0, xs = [1]) { poly n as i { move(x: i + time) curve(100, u => (u, xs[u * 5])) } })";
  const Listing listing(source);
  CHECK(count(listing.init, "new_array") == 1);
  CHECK(count(listing.frame, "new_array") == 0);
  Running running(compile(source));
  CHECK(running.evaluate() == HOLON_OK);
  running.set(0, {1});
  CHECK(running.evaluate() == HOLON_FAULT);
}

TEST_CASE("a fault stays under its condition") {
  Running running(compile("scene S(xs = [1], k = 5) { poly 3 { if time > 1 { circle(xs[k]) } } }"));
  CHECK(running.evaluate(0) == HOLON_OK);
  CHECK(running.evaluate(2) == HOLON_FAULT);
}

TEST_CASE("a loop that does not depend on the time runs in init") {
  const Listing listing(R"(
    holon Attractor(n: int = 100) {
      var points = array(n, i => (0, 0, 0))
      var p = (1, 0, 0)
      repeat n as i { p = (p.y, sin(p.x), 0); points[i] = p }
      polyline(points)
    }
    scene S(shown = true) { if shown { poly 3 as i { rotate(z: time + i) Attractor() } } })");
  CHECK(count(listing.init, "repeat") == 1);
  CHECK(count(listing.frame, "repeat") == 0);
}

TEST_CASE("a frame changes neither init's arrays nor what it has yet to read") {
  Running running(compile(R"(
    scene S(xs = [1, 2]) {
      var ys = xs
      ys[0] = 10
      let before = ys[time]
      ys[0] = 20
      ys[time] += 1
      line((before, 0), (ys[0], ys[1]))
    })"));
  for (int frame = 0; frame < 2; ++frame) {
    REQUIRE(running.evaluate(0) == HOLON_OK);
    CHECK(running.coordinates() == std::vector<float>{10, 0, 0, 21, 2, 0});
  }
}

TEST_CASE("what depends on the index alone is tabulated, unless the table would be huge") {
  const std::string source = "scene S(n: int = 3) { poly n as i { line((time, 0), (exp(i - n), 0)) } }";
  CHECK(count(Listing(source).init, "subtract exp") == 1);
  Running running(compile(source));
  running.set(0, {GENERATE(3.0F, 300'000.0F)});
  REQUIRE(running.evaluate() == HOLON_OK);
  CHECK(running.strokes().back().points[1].x == Approx(0.36787944));
}

TEST_CASE("a small branch becomes a select") {
  const Listing listing("scene S { var x = 1; if time > 2 and time < 3 { x = time }; circle(x) }");
  CHECK(count(listing.frame, "cond") == 0);
  CHECK(count(listing.frame, "select") == 2);
}

TEST_CASE("a repeat becomes a poly only if its iterations are independent") {
  CHECK(count(Listing("scene S { repeat time as i { circle(i) } }").frame, "poly") == 1);
  CHECK(count(Listing("scene S { var r = 1; repeat time { circle(r); r *= 2 } }").frame, "poly") == 0);
  CHECK(count(Listing("scene S { repeat time as i { if i > 3 { break }; circle(i) } }").frame, "poly") == 0);
}

TEST_CASE("a holon that places itself twice does so with one call") {
  const Listing listing(R"(
    holon Tree(depth: int) {
      line((0, 0), (0, 1))
      if depth > 0 { move(y: 1) { rotate(z: 0.5) Tree(depth - 1); rotate(z: -0.5) Tree(depth - 1) } }
    }
    scene S { Tree(5) })");
  CHECK(count(listing.functions.back(), "call") == 1);
  CHECK(count(listing.functions.back(), "poly") == 1);
}

TEST_CASE("calls side by side see an array as it was at their turn, and faults name them as written") {
  Running running(compile(R"(
    holon R(xs: [float], n: int) { line((xs[n], 0), (0, 0)); if n > 0 { R(xs, n - 1) } }
    holon A { R([1], time) }
    holon B { R([1], 0) }
    scene S {
      var xs = [0]
      xs[0] = 1 + time
      move(y: 1) R(xs, 0)
      move(y: 2) { xs[0] = 9; R(xs, 0) }
      A()
      B()
    })"));
  REQUIRE(running.evaluate(0) == HOLON_OK);
  CHECK(running.coordinates()[0] == 1);
  CHECK(running.evaluate(1) == HOLON_FAULT);
  CHECK(std::string(running.error.instance) == "S > A > R");
}

TEST_CASE("a bad style is blamed on its own line among calls side by side") {
  Running running(compile(R"(holon R(n: int) { square(1); if n > 0 { R(n - 1) } }
    scene S {
      stroke(width: 1 / time) R(1)
      stroke(width: 2) R(1)
    })"));
  CHECK(running.evaluate(0) == HOLON_FAULT);
  CHECK(running.error.line == 3);
  CHECK(std::string(running.error.instance) == "S > R");
}

TEST_CASE("a path is measured once, and only if it is asked about") {
  const std::string start = "scene S { let paths = array(3, k => curve(50, u => (u, k + time))); poly 9 as i { ";
  const Listing listing(start + "circle(length(paths[i % 3])) } }");
  CHECK(count(listing.frame.substr(listing.frame.rfind("poly")), "measure") == 0);
  CHECK(count(Listing("scene S { curve(50, u => (u, time)) }").frame, "measure") == 0);
}

TEST_CASE("ids are computed only for random()") {
  auto hashes = [](const std::string& size) {
    const Listing listing("holon H(d: int) { circle(" + size + "); poly d { H(d - 1) } }\nscene S { H(3) }");
    return count(listing.functions.back(), "hash");
  };
  CHECK(hashes("1") == 0);
  CHECK(hashes("random()") > 0);
}

TEST_CASE("the camera runs only what it needs") {
  const Listing listing(R"(
    scene S {
      poly 100 as i { circle(sin(i + time)) }
      let away = 5 + cos(time)
      camera(eye: (0, 0, away))
    })");
  CHECK(count(listing.camera, "cos") == 1);
  CHECK(count(listing.camera, "poly") == 0);
  CHECK(count(listing.frame, "cos") == 0);
}

TEST_CASE("inlining does not blow up") {
  std::string source = "holon H0 { circle(1) }\n";
  for (int level = 1; level <= 40; ++level) {
    const std::string inner = "H" + std::to_string(level - 1) + "()";
    source.append("holon H").append(std::to_string(level)).append(" { if time > 1 { ").append(inner);
    source.append("; move(x: 1) ").append(inner).append(" } }\n");
  }
  CHECK(compile(source + "scene S { H40() }").size() < 100'000);
}

TEST_CASE("the clock is refused where there is none") {
  const std::string source = GENERATE("let t = time\nscene S { circle(t) }", "scene S(t = phase(2s)) { circle(t) }",
                                      "scene S { canvas(duration: 1 + time) }");
  const bool optimise = GENERATE(true, false);
  CHECK_THROWS_WITH(compile(source, optimise),
                    Catch::Matchers::EndsWith("\n") && Catch::Matchers::StartsWith("test.holon:1:"));
  CHECK_NOTHROW(compile("let wave = u => sin(u + time)\nscene S { circle(wave(1)) }", optimise));
}
