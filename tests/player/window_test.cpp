// The real commands, in real windows, worked by real key events.
#include <fstream>
#include <string>

#include "tests/catch.hpp"
#include "tests/player/desktop.hpp"

namespace holon::test {
namespace {

constexpr const char* holon = HOLON_BIN_DIR "/holon";
constexpr const char* holon_player = HOLON_BIN_DIR "/holon-player";

std::string example(const std::string& name) { return HOLON_SOURCE_DIR "/examples/" + name + ".holon"; }

Picture render(const std::string& file, const std::string& time, const std::string& size) {
  const ScratchFolder folder;
  const Outcome outcome =
      run_process({holon, "render", file, "--time", time, "--size", size, "-o", "frame.png"}, folder.path());
  REQUIRE(outcome.err.empty());
  Picture picture = read_png(folder.path() / "frame.png");
  REQUIRE(ink(picture) > 100);
  return picture;
}

// Each of the many blends in a crowded pixel may round its own way.
bool comes_to_show(const PlayerWindow& window, const Picture& expected) {
  return eventually([&] {
    const Picture shown = window.screenshot();
    return shown.width == expected.width && shown.height == expected.height &&
           greatest_difference(shown, expected) <= 12;
  });
}

bool comes_to_pause_at(const PlayerWindow& window, const std::string& time) {
  return eventually([&] { return window.title().ends_with("(paused at " + time + " s)"); });
}

std::string write_scene(const ScratchFolder& folder, const std::string& source) {
  const std::filesystem::path path = folder.path() / "scene.holon";
  std::ofstream(path) << source;
  return path;
}

}  // namespace

TEST_CASE("The window shows each example as its PNG does, from source and compiled") {
  const std::string source = example(GENERATE("fold_grid", "forest", "knots"));
  const ScratchFolder folder;
  const std::string compiled = folder.path() / "example.holc";
  REQUIRE(run_process({holon, "build", source, "-o", compiled}).exit_code == 0);
  const Picture expected = render(source, "0.7", "960x540");

  for (std::vector<std::string> command : {std::vector<std::string>{holon, "play", source}, {holon_player, compiled}}) {
    CAPTURE(command);
    command.insert(command.end(), {"--paused", "--time", "0.7", "--size", "960x540"});
    PlayerWindow window(command);
    CHECK(comes_to_show(window, expected));
    window.press("Escape");
    CHECK(window.wait_for_exit().exit_code == 0);
  }
}

TEST_CASE("Keys step, resume, pause and quit, and the picture follows the window's size") {
  const std::string knots = example("knots");
  PlayerWindow window({holon, "play", knots, "--paused", "--time", "4.9", "--size", "640x360"});
  REQUIRE(comes_to_pause_at(window, "0.900"));

  for (int step = 0; step < 3; ++step) window.press("Right");
  REQUIRE(comes_to_pause_at(window, "1.000"));
  CHECK(comes_to_show(window, render(knots, "1", "640x360")));

  window.resize(701, 703);
  CHECK(comes_to_show(window, render(knots, "1", "701x703")));

  window.press("Home");
  window.press("Left");
  REQUIRE(comes_to_pause_at(window, "3.967"));
  const Picture last_frame = render(knots, "3.9666667", "701x703");
  CHECK(comes_to_show(window, last_frame));

  window.press("space");
  CHECK(eventually([&] { return window.title() == "Knots - Holon"; }));
  CHECK(eventually([&] { return share_differing(window.screenshot(), last_frame, 50) > 0.01; }));
  window.press("space");
  CHECK(eventually([&] { return window.title().ends_with(" s)"); }));

  window.press("q");
  CHECK(window.wait_for_exit().exit_code == 0);
}

TEST_CASE("A canvas larger than the screen opens in a window that fits, on ES if there is no desktop GL 3.3") {
  PlayerWindow window({"env", "MESA_GL_VERSION_OVERRIDE=2.1", holon, "play", example("knots"), "--paused"});
  // 85% of the screen's 1280 pixels.
  CHECK(comes_to_show(window, render(example("knots"), "0", "1088x612")));
}

TEST_CASE("Playing ends by itself after a given number of frames") {
  const Desktop desktop;
  const Outcome outcome =
      run_process({holon, "play", example("knots"), "--frames", "3", "--paused", "--size", "64x64"});
  CHECK(outcome.exit_code == 0);
  CHECK(outcome.err.empty());
}

TEST_CASE("A fault during playback closes the window and names its line") {
  const ScratchFolder folder;
  const std::string file = write_scene(folder, "scene Late {\n  move(x: sqrt(0.1 - time)) square(1)\n}\n");
  const Desktop desktop;
  const Outcome outcome = run_process({holon, "play", file, "--size", "64x64"});
  CHECK(outcome.exit_code == 1);
  CHECK(outcome.err.find("scene.holon:2:") != std::string::npos);
}

TEST_CASE("With no display the player says so") {
  const ScratchFolder no_sockets;
  const Outcome outcome = run_process(
      {"env", "-i", "XDG_RUNTIME_DIR=" + no_sockets.path().string(), holon, "play", example("knots"), "--frames", "1"});
  CHECK(outcome.exit_code == 1);
  CHECK(outcome.err.find("there is no display") != std::string::npos);
}

}  // namespace holon::test
