#include "tests/player/desktop.hpp"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <memory>
#include <stdexcept>
#include <thread>

namespace holon::test {
namespace {

constexpr std::chrono::seconds patience(20);

std::string first_line(const std::string& text) { return text.substr(0, text.find('\n')); }

std::string xdotool(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "xdotool");
  return first_line(run_process(arguments).out);
}

}  // namespace

bool eventually(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return true;
}

Desktop::Desktop() {
  // Xvfb picks a free display, and writes its number down the pipe when it is ready.
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw std::runtime_error("cannot make a pipe");
  std::array<std::string, 9> arguments{
      "Xvfb", "-displayfd", std::to_string(ends[1]), "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"};
  std::array<char*, arguments.size() + 1> argv{};
  for (size_t index = 0; index < arguments.size(); ++index) argv[index] = arguments[index].data();
  const int problem = posix_spawnp(&server_, argv[0], nullptr, nullptr, argv.data(), environ);
  close(ends[1]);
  std::string display = ":";
  for (char digit = 0; read(ends[0], &digit, 1) == 1 && digit != '\n';) display += digit;
  close(ends[0]);
  if (problem != 0 || display == ":") throw std::runtime_error("cannot start Xvfb");
  setenv("DISPLAY", display.c_str(), 1);
  setenv("SDL_VIDEODRIVER", "x11", 1);
}

Desktop::~Desktop() {
  unsetenv("DISPLAY");
  kill(server_, SIGTERM);
  waitpid(server_, nullptr, 0);
}

PlayerWindow::PlayerWindow(const std::vector<std::string>& command) {
  outcome_ = std::async(std::launch::async, [command] { return run_process(command); });
  const bool has_opened = eventually([&] {
    if (outcome_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
      throw std::runtime_error("the player ended: " + outcome_.get().err);
    }
    window_ = xdotool({"search", "--onlyvisible", "--class", "holon"});
    return !window_.empty();
  });
  if (!has_opened) throw std::runtime_error("no window opened");
  // With no window manager to do it, the window is put in the corner, where it has room to grow, and given the keys.
  xdotool({"windowmove", window_, "0", "0", "windowfocus", "--sync", window_});
}

void PlayerWindow::press(const std::string& key) const { xdotool({"windowfocus", window_, "key", key}); }

void PlayerWindow::resize(uint32_t width, uint32_t height) const {
  xdotool({"windowsize", "--sync", window_, std::to_string(width), std::to_string(height)});
}

std::string PlayerWindow::title() const { return xdotool({"getwindowname", window_}); }

Picture PlayerWindow::screenshot() const {
  const std::unique_ptr<Display, decltype(&XCloseDisplay)> display(XOpenDisplay(nullptr), XCloseDisplay);
  if (display == nullptr) throw std::runtime_error("cannot reach Xvfb");
  const Window window = std::stoul(window_);
  XWindowAttributes attributes{};
  XGetWindowAttributes(display.get(), window, &attributes);
  Picture picture(attributes.width, attributes.height);
  XImage* image = XGetImage(display.get(), window, 0, 0, picture.width, picture.height, AllPlanes, ZPixmap);
  for (int y = 0; y < attributes.height; ++y) {
    for (int x = 0; x < attributes.width; ++x) {
      const unsigned long rgb = XGetPixel(image, x, y);
      picture.at(x, y) = {static_cast<uint8_t>(rgb >> 16), static_cast<uint8_t>(rgb >> 8), static_cast<uint8_t>(rgb),
                          255};
    }
  }
  XDestroyImage(image);
  return picture;
}

Outcome PlayerWindow::wait_for_exit() {
  if (outcome_.wait_for(patience) != std::future_status::ready) throw std::runtime_error("the player did not quit");
  return outcome_.get();
}

}  // namespace holon::test
