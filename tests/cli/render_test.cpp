// What `holon render` writes, and how it treats files.
#include <cmath>
#include <numbers>

#include "tests/cli/matchers.hpp"
#include "tests/cli/workspace.hpp"

using namespace holon::test;
namespace fs = std::filesystem;

namespace {

constexpr const char* clock_hand =
    "scene Clock { canvas(size: (32, 18), fps: 10, duration: 1s); line((0, 0), (time, 1)) }";

}  // namespace

TEST_CASE("JSON has each stroke in draw order and world space, in view or not") {
  const Workspace work;
  work.write("a.holon", R"(scene A {
  move(x: 1000) square(2)
  stroke(color: #ff000033, width: 1.5) line((0, 0, 0), (1, 2, 3))
})");
  const std::vector<Stroke> strokes = work.strokes({"a.holon"});
  REQUIRE(strokes.size() == 2);
  CHECK(strokes[0].points == Points{{999, -1, 0}, {1001, -1, 0}, {1001, 1, 0}, {999, 1, 0}});
  CHECK(strokes[0].closed);
  CHECK(strokes[0].color == std::array{1.0F, 1.0F, 1.0F, 1.0F});
  CHECK(strokes[0].width == 3);
  CHECK(strokes[1].points == Points{{0, 0, 0}, {1, 2, 3}});
  CHECK_FALSE(strokes[1].closed);
  CHECK(strokes[1].color == std::array{1.0F, 0.0F, 0.0F, 0.2F});
  CHECK(strokes[1].width == 1.5);
}

TEST_CASE("JSON numbers read back as the same floats") {
  const Workspace work;
  work.write("a.holon", "scene A { line((1 / 3, 16777215, 1e-30), (pi, -3e30, 0.1)) }");
  CHECK(work.strokes({"a.holon"}).at(0).points ==
        Points{{1.0F / 3, 16777215, 1e-30F}, {std::numbers::pi_v<float>, -3e30F, 0.1F}});
}

TEST_CASE("JSON is whole for no strokes, and for many") {
  const Workspace work;
  work.write("a.holon", "scene A(n: int = 0) { poly n as i { line((i, 0), (i, 1)) } }");
  CHECK(work.strokes({"a.holon"}).empty());
  const std::vector<Stroke> strokes = work.strokes({"a.holon", "--set", "n=5000"});
  REQUIRE(strokes.size() == 5000);
  CHECK(strokes.back().points == Points{{4999, 0, 0}, {4999, 1, 0}});
}

TEST_CASE("a stroke with a thickness also has its width in canvas pixels") {
  const Workspace work;
  work.write("a.holon", R"(holon Bar { stroke(thickness: 0.5) line((-1, 0), (1, 0)) }
scene Flat { canvas(size: (200, 100)); camera(ortho: 10); Bar() }
scene Deep { canvas(size: (200, 100)); camera(eye: (0, 0, 5), fov: 90deg); Bar(); move(z: -5) Bar(); move(z: 9) Bar() })");
  CHECK(work.strokes({"a.holon", "--scene", "Flat"}).at(0).width == Approx(5));
  const std::vector<Stroke> strokes = work.strokes({"a.holon", "--size", "800x400"});
  CHECK(strokes.at(0).thickness == 0.5);
  CHECK(strokes.at(0).width == Approx(5));
  CHECK(strokes.at(1).width == Approx(2.5));
  CHECK(std::isfinite(strokes.at(2).width));
}

TEST_CASE("a PNG has the canvas's size and background, top row first") {
  const Workspace work;
  work.write("a.holon", R"(scene A(ground = #102030) {
  canvas(size: (41, 20), background: ground)
  camera(ortho: 20)
  stroke(color: #ff8000, width: 4) line((-30, 5), (0, 5))
})");
  const Picture picture = work.picture({"a.holon"});
  CHECK(picture.width == 41);
  CHECK(picture.height == 20);
  CHECK(picture.at(0, 5) == Pixel{255, 128, 0, 255});
  CHECK(picture.at(0, 15) == Pixel{16, 32, 48, 255});
  CHECK(picture.at(40, 5) == Pixel{16, 32, 48, 255});

  const Picture clear = work.picture({"a.holon", "--size", "82x40", "--set", "ground=transparent"});
  CHECK(clear.width == 82);
  CHECK(clear.at(10, 10) == Pixel{255, 128, 0, 255});
  CHECK(clear.at(81, 39)[3] == 0);
  CHECK(work.picture({"a.holon", "--size", "1x1"}).pixels.size() == 1);
}

TEST_CASE("the frame is chosen by time or by number, and time does not wrap") {
  const Workspace work;
  work.write("a.holon", clock_hand);
  const auto time = [&](Words options) {
    options.emplace_back("a.holon");
    return work.strokes(options).at(0).points.at(1)[0];
  };
  CHECK(time({}) == 0);
  CHECK(time({"--time", "2.5"}) == 2.5);
  CHECK(time({"--time", "-250ms"}) == -0.25);
  CHECK(time({"--frame", "5"}) == 0.5);
  CHECK(time({"--frame", "010", "--fps", "40"}) == 0.25);
}

TEST_CASE("--set gives what the same words give in the source, and a slider's range clamps nothing") {
  const Workspace work;
  const auto scene = [](const std::string& parameters) {
    return "scene A(" + parameters + R"() {
  if shown and label == "é \"x\"" { stroke(color: tint) rotate(z: tilt) move(at) poly n { polyline(path) } }
})";
  };
  work.write("set.holon", scene(R"(n: int = 1 in 0..2, tilt = 0, shown = false, at = (0, 0, 0), tint = white,
    label = "", path: [vec3] = [(0, 0, 0)])"));
  work.write("said.holon", scene(R"(n: int = 3, tilt = 35deg, shown = true, at = (1, -2, pi), tint = green,
    label = "é \"x\"", path: [vec3] = [(0, 1), (2, 150ms, 0.1turn)])"));
  CHECK(work.strokes({"said.holon"}).size() == 3);
  work.succeed({"render", "--set", "n=9", "--set", "n=3", "set.holon", "-o", "set.json", "--set", "tilt=35deg", "--set",
                "shown=true", "--set", "at=1,-2,pi", "--set=tint=green", "--set", "label=é \"x\"", "--set",
                "path=[(0, 1), (2, 150ms, 0.1turn)]"});
  CHECK(work.read("set.json") == work.read("frame.json"));
}

TEST_CASE("the examples give the same files from source and compiled, however they are run") {
  const Workspace work;
  const std::string output = GENERATE("out.json", "out.png");
  for (const std::string name : {"fold_grid", "forest", "knots"}) {
    const std::string source = HOLON_SOURCE_DIR "/examples/" + name + ".holon";
    work.succeed({"build", source, "-o", "a.holc", "--strip"});
    const auto render = [&](Words arguments) {
      arguments.insert(arguments.begin(), {"render", "-o", output, "--time", "1.25", "--size", "640x360"});
      work.succeed(arguments);
      return std::hash<std::string>()(work.read(output));
    };
    CAPTURE(name, output);
    const size_t expected = render({source, "--walker", "narrow", "--threads", "1", "--no-optimise"});
    CHECK(render({source, "--walker", "wide", "--threads", "3"}) == expected);
    CHECK(render({"a.holc", "--walker", "baseline"}) == expected);
  }
}

TEST_CASE("a source as Windows editors save it, at a path with accents, works like the clean one") {
  const Workspace work;
  work.write("clean.holon", "scene A {\n  square(1)\n}\n");
  work.write("mes œuvres/été 1.holon", "\xEF\xBB\xBF// café\r\nscene A {\r\n\tsquare(1) /* carré */\r\n}");
  work.succeed({"render", "clean.holon", "-o", "clean.json"});
  work.succeed({"render", "mes œuvres/été 1.holon", "-o", "mes œuvres/Été.JSON"});
  CHECK(work.read("mes œuvres/Été.JSON") == work.read("clean.json"));

  work.write("é.holon", "\xEF\xBB\xBFscene A {\r\n\t/* é */ nothing\r\n}");
  CHECK_THAT(failure(work.holon({"check", "é.holon"})), StartsWith("exit 1: é.holon:2:10: error: ") && !contains("\r"));
}

TEST_CASE("names may start with a dash, or be as long as the system allows") {
  const Workspace work;
  const std::string longest = std::string(250, 'x') + ".json";
  work.write("-a.holon", clock_hand);
  work.succeed({"render", "-o", "-a.png", "--", "-a.holon"});
  work.succeed({"render", "./-a.holon", "-o", longest});
  CHECK(work.files() == Words{"-a.holon", "-a.png", longest});
}

TEST_CASE("a render that fails leaves the earlier file, and no other") {
  const Workspace work;
  work.write("a.holon", "scene A(i: int = 0) { poly 9000 { square([1][i]) } }");
  work.write("a.json", "earlier");
  SECTION("because of a fault") {
    CHECK(work.holon({"render", "a.holon", "-o", "a.json", "--set", "i=1"}).exit_code == 1);
  }
  SECTION("because there is no room") {
    const std::string holon = HOLON_BIN_DIR "/holon";
    CHECK(failure(work.run({"prlimit", "--fsize=100000", holon, "render", "a.holon", "-o", "a.json"})) ==
          "exit 1: a.json: error: cannot write the file: File too large\n");
  }
  CHECK(work.read("a.json") == "earlier");
  CHECK(work.files() == Words{"a.holon", "a.json"});
}

TEST_CASE("an output that cannot be written is named, with the cause") {
  const Workspace work;
  work.write("a.holon", clock_hand);
  fs::create_directory(work.path("folder.png"));
  fs::create_symlink("a.holon", work.path("link.json"));
  const auto render = [&](const std::string& output) {
    return failure(work.holon({"render", "a.holon", "-o", output}));
  };
  CHECK(render("none/a.png") == "exit 1: none/a.png: error: cannot write the file: No such file or directory\n");
  CHECK(render("folder.png") == "exit 1: folder.png: error: cannot write the file: Is a directory\n");
  CHECK(render("link.json") == "exit 1: link.json: error: cannot write the file: it is the input\n");
  CHECK(work.read("a.holon") == clock_hand);
}

TEST_CASE("replacing a file keeps its permissions, and a link stays a link") {
  const Workspace work;
  work.write("a.holon", clock_hand);
  work.write("private.json", "earlier");
  const fs::perms owner_only = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(work.path("private.json"), owner_only);
  fs::create_symlink("private.json", work.path("link.json"));
  work.succeed({"render", "a.holon", "-o", "link.json"});
  CHECK(fs::is_symlink(work.path("link.json")));
  CHECK_THAT(work.read("private.json"), StartsWith("{\"strokes\""));
  CHECK(fs::status(work.path("private.json")).permissions() == owner_only);
}
